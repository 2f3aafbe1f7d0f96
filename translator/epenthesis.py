"""How smoothly one recording runs into the next (equation 15), and the smoothest takes."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from translator.takes import Takes
from translator.utterance import Sign

_STEEPNESS = 4.0


def epenthesis_score(distance: float) -> float:
    """IE: a sigmoid that falls as the join's distance D grows from 0 to 1."""
    return 1 / (1 + math.exp(_STEEPNESS * (distance - 0.5)))


class Trail(NamedTuple):
    """A choice of takes for the signs so far, latest first."""

    score: float  # Σ log IE
    take: int | None
    earlier: "Trail | None"

    def takes(self) -> list[int | None]:
        chosen, trail = [], self
        while trail.earlier is not None:
            chosen.append(trail.take)
            trail = trail.earlier
        return chosen[::-1]


START = (Trail(0.0, None, None),)
# A join with no recording on one side scores as a middling one, so that it attracts no order.
_UNKNOWN_JOIN = math.log(epenthesis_score(0.5))


class Joins:
    def __init__(self, takes: Takes | None) -> None:
        self._takes = takes
        self._scores: dict[tuple[int, int], float] = {}

    def extend(self, trails: tuple[Trail, ...], signs: Iterable[Sign]) -> tuple[Trail, ...]:
        """Viterbi steps: the best trail that ends in each take of the last sign."""
        for sign in signs:
            recorded = () if self._takes is None else self._takes.takes(sign.gloss, sign.label)
            takes: Iterable[int | None] = recorded if len(recorded) else [None]
            trails = tuple(self._best_into(take, trails) for take in takes)
        return trails

    def _best_into(self, take: int | None, trails: tuple[Trail, ...]) -> Trail:
        scores = [trail.score + self._join(trail.take, take) for trail in trails]
        best = max(scores)
        return Trail(best, take, trails[scores.index(best)])

    def _join(self, first: int | None, second: int | None) -> float:
        if first is None or second is None or self._takes is None:
            return _UNKNOWN_JOIN
        if (first, second) not in self._scores:
            distance = self._takes.join_distance(first, second)
            self._scores[first, second] = math.log(epenthesis_score(distance))
        return self._scores[first, second]
