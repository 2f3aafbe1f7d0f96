"""A row of the table, and how it is measured."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    name: str
    size: str  # of the small input, such as "10 sentences"; empty if nothing can grow
    measure: Callable  # (bench, count) -> Cost; it must bear being called again
    peer: tuple[str, Callable] | None = None
    route: tuple[str, str] | None = None  # the method and path that it asks for

    def counts(self, scales):
        return [int(self.size.split()[0]) * scale for scale in scales] if self.size else [None]

    def costs(self, benches):
        """Handcast's at each size, and the peer's."""
        sized = list(zip(benches, self.counts([each.scale for each in benches]), strict=False))
        ours = [self._warm(bench, count) for bench, count in sized]
        return ours, [self.peer[1](bench, count) for bench, count in sized if self.peer]

    def _warm(self, bench, count):
        """A run that compiled or cached something is repeated. First uses have their own rows."""
        before, cost = bench.cached(), self.measure(bench, count)
        return cost if bench.cached() == before else self.measure(bench, count)
