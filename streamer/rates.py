"""How fast something may be done: a burst at once, and then so much a second."""

from time import monotonic


class Rate:
    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._read_at = burst, monotonic()

    def allows(self, amount: float = 1) -> bool:
        """Spend `amount` if it is there."""
        self._refill()
        if is_there := self._left >= amount:
            self._left -= amount
        return is_there

    def delay(self, amount: float = 1) -> float:
        """Spend `amount` in any case, and return the seconds until it has been earned."""
        self._refill()
        self._left -= amount
        return max(0.0, -self._left / self._per_second)

    def _refill(self) -> None:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._read_at) * self._per_second)
        self._read_at = now
