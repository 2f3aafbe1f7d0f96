"""Work that can wait, one job at a time, on threads that give way to the live rooms."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from streamer.errors import BusyError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Not the lowest: a thread that is kept off the processor may be holding Python's lock, for which
# the rooms then wait. Chosen from 0, 5 and 19 with tests.benchmarks.learning, on a busy machine.
NICENESS = 5


class AbandonedError(Exception):
    """Ends a job for which nobody waits any more."""


class Job:
    def __init__(self) -> None:
        self.is_wanted = True

    def steps(self, items: Iterable[Item]) -> Iterator[Item]:
        """`items`, for as long as the job is wanted."""
        for item in items:
            if not self.is_wanted:
                raise AbandonedError
            yield item


class Places:
    """Overflow refuses the newcomer."""

    def __init__(self, count: int) -> None:
        self._free = count

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free:
            raise BusyError("many requests are waiting; try again in a moment")
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


class Lane:
    def __init__(self, name: str, places: int) -> None:
        self._places = Places(places)
        # Jobs wait here, since the thread's own queue would hold on to those that were cancelled.
        self._turn = asyncio.Lock()
        self._thread = ThreadPoolExecutor(1, name, _give_way)

    async def run(self, work: Callable[[Job], Result]) -> Result:
        """Raises BusyError. Cancelling drops a waiting job, and stops a running one at a step."""
        with self._places.taken():
            await self._turn.acquire()
            job = Job()
            running = asyncio.get_running_loop().run_in_executor(self._thread, work, job)
            running.add_done_callback(self._pass_turn)
            try:
                await asyncio.wait([running])
                return running.result()
            finally:
                job.is_wanted = False

    def _pass_turn(self, ended: "asyncio.Future[Result]") -> None:
        ended.exception()  # or asyncio would log that of an abandoned job
        self._turn.release()


def _give_way() -> None:
    if sys.platform == "linux":  # elsewhere, the whole process would be slowed
        with suppress(OSError):
            os.nice(NICENESS)
