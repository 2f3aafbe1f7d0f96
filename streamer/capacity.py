"""How many rooms the machine can carry. Newcomers are refused, so that no room is slowed."""

import os

import psutil

from streamer import metrics
from streamer.errors import BusyError

_ROOMS_A_CORE = 4  # a room that signs without a break takes about a tenth of a core
_SPARE_BYTES = 300 * 2**20  # another language's translator and signs, and a room's encoder


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Capacity:
    """A room that a neural model follows takes half a core, and all of one as a sentence ends."""

    def __init__(self, max_rooms: int | None = None, max_listening: int | None = None) -> None:
        self._max_rooms = max_rooms or _ROOMS_A_CORE * usable_cores()
        self._max_listening = max_listening or usable_cores()
        self._listening: set[object] = set()

    def check_for_another(self, rooms: int) -> None:
        if rooms >= self._max_rooms:
            cause = f"it has {rooms} rooms, which is its limit (--max-rooms)"
            raise BusyError(f"this machine is full: {cause}; close one first")
        self._check_listening("try again when one has turned its microphone off")
        if (free := psutil.virtual_memory().available) < _SPARE_BYTES:
            raise BusyError(f"this machine is full: only {free >> 20} MB of memory is free")

    def start_listening(self, room: object) -> None:
        if room not in self._listening:
            self._check_listening("typed text still works")
            self._listening.add(room)
        metrics.LISTENING.set(len(self._listening))

    def stop_listening(self, room: object) -> None:
        self._listening.discard(room)
        metrics.LISTENING.set(len(self._listening))

    def _check_listening(self, advice: str) -> None:
        if (count := len(self._listening)) >= self._max_listening:
            cause = f"it is following speech in as many rooms as it can, {count} (--max-listening)"
            raise BusyError(f"this machine is full: {cause}; {advice}")
