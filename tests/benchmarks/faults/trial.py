"""One command under kills and full disks. It must leave the old or the new, and then succeed."""

import multiprocessing
import os
import random
import signal
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from time import monotonic
from typing import NamedTuple
from zipfile import BadZipFile

from streamer import cli
from streamer.errors import REFUSALS
from tests.benchmarks.faults.disk import PAGE
from tests.moments import before_each_write

_forked = multiprocessing.get_context("fork")  # so that few kills fall among the imports


class Case(NamedTuple):
    start: Path  # the home before; it is also the working folder
    command: Sequence[object] | Callable[[], object]
    read: Callable[[], Sequence[object]]  # each part that must be whole, as a user would open it
    rounds: int = 8


class Trial:
    def __init__(self, case, disk):
        self._case, self._disk = case, disk
        self._writes = _forked.Value("i", lock=False)
        self._faults, self._left = [], 0

    def run(self):
        self._restore()
        self._old, used, began = self._case.read(), self._disk.used(), monotonic()
        status, said = self._attempt()
        assert status == 0, said
        seconds, writes, self._new = monotonic() - began, self._writes.value, self._case.read()
        assert self._new != self._old
        enough = 5 * max(self._disk.used() - used, 0) + 32 * PAGE
        kills = self._kill(seconds, writes)
        return kills, self._fill(enough), self._left, self._faults

    def _kill(self, seconds, writes):
        """Most of the time nothing is written, so every other kill is before a random write."""
        kills = 0
        for number in range(self._case.rounds):
            self._restore()
            if number % 2:
                status, _ = self._attempt(seconds=random.uniform(0, seconds))
            else:
                status, _ = self._attempt(write=random.randint(1, writes))
            kills += status == -signal.SIGKILL
            self._recover("a kill")
        return kills

    def _fill(self, enough):
        """Halving finds the disk on which only the very last write fails."""
        failures, too_little, room = 0, 0, 0
        for _ in range(self._case.rounds):
            self._restore()
            self._disk.leave(room)
            status, said = self._attempt()
            self._disk.leave()
            if status == 0:
                enough = room
                if self._read("a full disk") != self._new:
                    self._faults.append("it claimed success on a full disk")
            else:
                failures, too_little = failures + 1, room
                self._check_message(said)
                self._recover("a full disk")
            room = (too_little + enough) // 2 // PAGE * PAGE
            if room == too_little:
                break
        return failures

    def _check_message(self, said):
        last = said.strip().rpartition("\n")[2]
        gives_cause = "No space left" in last or "free" in last
        names_place = str(self._disk.home) in last or ".zip" in last
        is_plain = "Traceback" not in said and ".handcast-" not in last
        if not (gives_cause and names_place and is_plain):
            self._faults.append(f"on a full disk it said: {last}")

    def _recover(self, fault):
        parts = self._read(fault)
        if any(
            part not in whole for part, *whole in zip(parts, self._old, self._new, strict=False)
        ):
            self._faults.append(f"after {fault}: neither the old nor the new")
        status, said = self._attempt()
        if self._read(fault) != self._new or (status and parts != self._new):
            self._faults.append(f"after {fault}, the next run did not finish: {said[-200:]}")
        self._left = max(self._left, self._disk.scratch_bytes())

    def _read(self, fault):
        try:
            return self._case.read()
        except (*REFUSALS, OSError, ValueError, BadZipFile) as error:
            self._faults.append(f"after {fault}: {error}")
            return []

    def _restore(self):
        self._disk.restore(self._case.start)
        os.chdir(self._disk.home)

    def _attempt(self, seconds=None, write=None):
        self._writes.value = 0
        with tempfile.TemporaryFile("w+") as log:
            child = _forked.Process(target=self._as_child, args=(log, write))
            child.start()
            child.join(seconds)
            child.kill()
            child.join()
            log.seek(0)
            return child.exitcode, log.read()

    def _as_child(self, log, fatal_write):
        def count(_):
            self._writes.value += 1
            if self._writes.value == fatal_write:
                os.kill(os.getpid(), signal.SIGKILL)

        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.dup2(log.fileno(), 2)
        if callable(self._case.command):
            cli.app = self._case.command
        else:
            sys.argv[1:] = map(str, self._case.command)
        with before_each_write(count):
            cli.main()
