"""The word lattice: what may have been said, when, and how probably."""

import heapq
from collections import defaultdict
from dataclasses import dataclass

BEAM = 8.0  # paths this many nats behind the best, at odds of 1 in 3,000, are left out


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

    def sentences(self, count: int) -> list[tuple[str, ...]]:
        """The words of the cheapest paths, best first."""
        ways: defaultdict[int, dict[tuple[str, ...], float]] = defaultdict(dict, {0: {(): 0.0}})
        for arc in self.arcs:
            before, after = ways[arc.source], ways[arc.target]
            for words in heapq.nsmallest(count, before, before.__getitem__):
                longer, cost = (*words, arc.word), before[words] + arc.cost
                after[longer] = min(cost, after.get(longer, cost))
        return heapq.nsmallest(count, ways[self.final], ways[self.final].__getitem__)

    def confidence(self, arc: Arc) -> float:
        """The probability that this word was being said half way through `arc`."""
        middle = (arc.start + arc.end) / 2
        same = (a for a in self.arcs if a.word == arc.word and a.start <= middle < a.end)
        return min(1.0, sum(a.posterior for a in same))
