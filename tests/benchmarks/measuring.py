"""What a command, or a request to a running server, costs. Linux only."""

import ctypes
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil

# A process starts with its parent's peak, so a small parent measures it.
_PARENT = """
import os, sys, time
began = time.monotonic()
silenced = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silenced)
_, status, usage = os.wait4(child, 0)
print(os.waitstatus_to_exitcode(status), time.monotonic() - began, sum(usage[:2]), usage.ru_maxrss)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    mebibytes: float  # the peak of the largest process


def run_measured(command, **options):
    """Its cost, exit status and standard error."""
    parent = [sys.executable, "-Sc", _PARENT, *map(str, command)]
    result = subprocess.run(parent, capture_output=True, errors="replace", check=True, **options)
    status, wall, cpu, peak = result.stdout.split()
    return Cost(float(wall), float(cpu), int(peak) / 1024), int(status), result.stderr


def call_measured(pid, action):
    """What `action` costs a running process, and what it returns."""
    Path(f"/proc/{pid}/clear_refs").write_text("5")  # the peak starts again
    before, began = _cpu_seconds(pid), time.monotonic()
    result = action()
    so_far = cost_since(began, pid)
    return so_far._replace(cpu=so_far.cpu - before), result


def cost_since(began, pid):
    """Of a running process that was started then."""
    wall = time.monotonic() - began
    peak = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]
    return Cost(wall, _cpu_seconds(pid), int(peak) / 1024)


def _cpu_seconds(pid):
    """By its own clock, since /proc counts in steps of 10 ms."""
    clock, times = ctypes.c_int(), psutil.Process(pid).cpu_times()
    ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value) + times.children_user + times.children_system
