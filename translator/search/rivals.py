"""Beam search for the likeliest rivals of a part of a lattice's best path."""

import heapq
import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from recognizer.lattice import Arc, Lattice
from translator.counts import EDGE
from translator.languages.plain import Language
from translator.model import Model
from translator.search.hearing import content_of, may_enter
from translator.spoken_model import Items, items, support

# Both were tuned on half of the sentences of tests.benchmarks.lattices.
MARGIN = math.log(20)  # a word competes if its best path is within these odds of the best of all
_CONTEXT = 0.75  # the weight of the spoken language model against the ear
_BEAM = 6


class Rival(NamedTuple):
    score: float  # log odds against the best path, by ear and context, of all that say the same
    arcs: tuple[Arc, ...]  # the one of those paths that sounds best


class _Way(NamedTuple):
    pooled: float  # the cost of all the paths
    cost: float  # of `arcs`
    context: float  # the weighted support of each arc by the one before
    content: int  # arcs that hold a content word
    arcs: tuple[Arc, ...]


class RivalSearch:
    """An arc is the twin of a best arc if it says the same word at the same time.

    Rival paths are matched with the best one by their twins, since they need share no nodes.
    """

    def __init__(
        self,
        lattice: Lattice,
        best: list[Arc],
        pinned: Collection[Arc],
        model: Model,
        language: Language,
    ) -> None:
        """No rival replaces a `pinned` arc of the `best` path."""
        self._best, self._table, self._language = best, model.counts.spoken, language
        self._before, self._after = _least_costs(lattice)
        self._content = [0, *accumulate(bool(content_of(arc.word, language)) for arc in best)]
        # Each arc that competes, the place of the best arc beside it, and whether it is its twin.
        self._leaving: defaultdict[int, list[tuple[Arc, int, bool]]] = defaultdict(list)
        # The nodes that stand for each one of the best path.
        self._borders: list[set[int]] = [set() for _ in range(len(best) + 1)]
        places, starts = {arc: at for at, arc in enumerate(best)}, [arc.start for arc in best]
        for arc in lattice.arcs:
            through = self._before[arc.source] + arc.cost + self._after[arc.target]
            if through > self._after[0] + MARGIN:
                continue
            at = places.get(arc, max(0, bisect_right(starts, (arc.start + arc.end) / 2) - 1))
            if is_twin := items(arc.word, language) == items(best[at].word, language):
                self._borders[at].add(arc.source)
                self._borders[at + 1].add(arc.target)
            elif best[at] in pinned or not may_enter(arc.word, model, language):
                continue
            self._leaving[arc.source].append((arc, at, is_twin))
        self._borders[0], self._borders[-1] = {0}, {lattice.final}

    def rivals(self, first: int, end: int, opens: bool, closes: bool) -> list[Rival]:
        """Those of the best path's arcs from `first` to `end`, likeliest first.

        The flags say whether a clause begins and ends there.
        """
        opening: Items = (EDGE if opens else "",)
        arcs, heard = self._best[first:end], opening
        own = self._start(first, self._before[arcs[0].source] + self._after[arcs[-1].target])
        for arc in arcs:
            heard, own = self._extended(heard, own, arc)
        ways: dict[Items, _Way] = {}
        for said, way in self._search(first, end, opening):
            _pool(ways, said, way)
        own = own._replace(pooled=min(own.pooled, ways.pop(heard, own).pooled))

        def score(said: Items, way: _Way) -> float:
            closing = support(self._table, said[-1], EDGE) if closes else 0.0
            return way.context + _CONTEXT * closing - way.pooled

        bar = score(heard, own)
        found = (Rival(score(said, way) - bar, way.arcs) for said, way in ways.items())
        return sorted(found, key=lambda rival: -rival.score)

    def _search(self, first: int, end: int, opening: Items) -> Iterator[tuple[Items, _Way]]:
        waiting = sorted(self._borders[first])
        reached = {node: {opening: self._start(first, self._before[node])} for node in waiting}
        while waiting:
            node = heapq.heappop(waiting)
            ways = sorted(reached.pop(node).items(), key=lambda w: w[1].pooled - w[1].context)
            if node in self._borders[end]:
                rest = self._after[node]
                for said, way in ways:
                    if way.arcs and way.content == self._content[end]:
                        yield said, way._replace(pooled=way.pooled + rest, cost=way.cost + rest)
            for arc, at, is_twin in self._leaving[node]:
                if not first - (not is_twin) <= at < end + (not is_twin):
                    continue
                # A content word may not be dropped here and made up for further on.
                fit = [w for w in ways if not is_twin or w[1].content == self._content[at]]
                for said, way in fit[:_BEAM]:
                    if arc.target not in reached:
                        heapq.heappush(waiting, arc.target)
                    _pool(reached.setdefault(arc.target, {}), *self._extended(said, way, arc))

    def _start(self, first: int, cost: float) -> _Way:
        return _Way(cost, cost, 0.0, self._content[first], ())

    def _extended(self, said: Items, way: _Way, arc: Arc) -> tuple[Items, _Way]:
        word = items(arc.word, self._language)
        # Only the join counts, or a word of many characters would support itself.
        fit = support(self._table, said[-1], word[0]) if word else 0.0
        return said + word, _Way(
            way.pooled + arc.cost,
            way.cost + arc.cost,
            way.context + _CONTEXT * fit,
            way.content + bool(content_of(arc.word, self._language)),
            (*way.arcs, arc),
        )


def _pool(ways: dict[Items, _Way], said: Items, way: _Way) -> None:
    if other := ways.get(said):
        pooled = -float(np.logaddexp(-way.pooled, -other.pooled))
        way = (way if way.cost < other.cost else other)._replace(pooled=pooled)
    ways[said] = way


def _least_costs(lattice: Lattice) -> tuple[dict[int, float], dict[int, float]]:
    """Of reaching each node, and of going on from it to the end."""
    before, after = {0: 0.0}, {lattice.final: 0.0}
    for arc in lattice.arcs:
        before[arc.target] = min(before.get(arc.target, math.inf), before[arc.source] + arc.cost)
    for arc in reversed(lattice.arcs):
        after[arc.source] = min(after.get(arc.source, math.inf), after[arc.target] + arc.cost)
    return before, after
