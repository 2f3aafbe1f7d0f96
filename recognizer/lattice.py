"""The word lattice: what may have been said, when, and how probably."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Arc:
    """One word, from node `source` to the later node `target`."""

    source: int
    target: int
    word: str
    start: float  # seconds from the start of the stream
    end: float
    cost: float  # summed along a path, minus the log of that path's posterior
    posterior: float  # the probability of all the paths through this arc


@dataclass(frozen=True, slots=True)
class Lattice:
    """Arcs sorted by source. Every arc lies on a path from node 0 to node `final`."""

    arcs: tuple[Arc, ...]

    @property
    def final(self) -> int:
        return self.arcs[-1].target

    def best_path(self) -> list[Arc]:
        best: dict[int, tuple[float, Arc]] = {}
        for arc in self.arcs:
            cost = arc.cost + (best[arc.source][0] if arc.source else 0.0)
            if arc.target not in best or cost < best[arc.target][0]:
                best[arc.target] = cost, arc
        path = [best[self.final][1]]
        while path[-1].source:
            path.append(best[path[-1].source][1])
        return path[::-1]

    def confidence(self, arc: Arc) -> float:
        """The probability that this word was being said half way through `arc`."""
        middle = (arc.start + arc.end) / 2
        same = (a for a in self.arcs if a.word == arc.word and a.start <= middle < a.end)
        return min(1.0, sum(a.posterior for a in same))
