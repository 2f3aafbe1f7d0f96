"""The clock that ends a visit when nothing has happened for a while."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from time import monotonic

WARNING_SECONDS = 20.0  # what WCAG 2.2.1 asks for
_LOOK_EVERY_SECONDS = 0.2


class IdleClock:
    """It stands still until there is something to clear."""

    def __init__(self, seconds: float, warn: Callable[[int | None], None]) -> None:
        """`warn` gets the seconds that are left, and None when the warning is withdrawn."""
        self._seconds, self._warn = seconds, warn
        self._warning_seconds = min(WARNING_SECONDS, seconds / 2)
        self._ends = math.inf
        self._has_warned = False

    @property
    def seconds_left(self) -> int | None:
        """While the warning stands."""
        return max(0, math.ceil(self._ends - monotonic())) if self._has_warned else None

    def restart(self) -> None:
        self._ends = monotonic() + self._seconds
        if self._has_warned:
            self._has_warned = False
            self._warn(None)

    def start(self) -> None:
        """For what leaves a trace but may be only the hall's noise, and so prolongs no visit."""
        if self._ends == math.inf:
            self.restart()

    def stop(self) -> None:
        self._ends, self._has_warned = math.inf, False

    async def run(self, is_busy: Callable[[], bool], end: Callable[[], Awaitable[None]]) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            left = self._ends - monotonic()
            if is_busy() and left < math.inf:
                self.restart()
            elif left <= self._warning_seconds and not self._has_warned:
                # Counted from now, so that a machine that has slept still gives the whole warning.
                self._ends, self._has_warned = monotonic() + self._warning_seconds, True
                self._warn(self.seconds_left)
            elif left <= 0:
                await end()
