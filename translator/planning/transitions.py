"""What a filmed sentence covers: the hand's moves from each sign's end to the next one's start."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from translator.tokens import Glosses

SIDE = 5
CELLS = SIDE * SIDE


class Place(NamedTuple):
    """Cells of the signing space, from 0 to 24 in reading order."""

    initial: int
    final: int


class Transition(NamedTuple):
    sign: str  # the one that is left, or "" for any
    cells: tuple[int, int] | None  # its final and the next initial cell; None: any way into `sign`


Places = Mapping[str, Place]  # by gloss; a sign whose place is unknown is absent


class Counting(NamedTuple):
    """What is taken for one transition."""

    places: Places
    per_sign: bool = False  # the same move is another transition after another sign
    every_sign: bool = False  # the way into each sign that has no place is one too

    def transitions(self, glosses: Glosses) -> list[Transition]:
        """In order, with repeats."""
        places = self.places
        found = [
            Transition(sign * self.per_sign, (places[sign].final, places[after].initial))
            for sign, after in pairwise(glosses)
            if sign in places and after in places
        ]
        if self.every_sign:
            found += [Transition(sign, None) for sign in glosses if sign not in places]
        return found

    def uses(self, sentences: Iterable[Glosses]) -> Counter[Transition]:
        return Counter(each for glosses in sentences for each in self.transitions(glosses))


def transition_matrix(uses: Mapping[Transition, int], sign: str | None = None) -> NDArray[np.int64]:
    """Equation 3: a sign's uses by final cell (row) and next initial cell. Default: all signs'."""
    matrix = np.zeros((CELLS, CELLS), np.int64)
    for transition, count in uses.items():
        if transition.cells and sign in (None, transition.sign):
            matrix[transition.cells] += count
    return matrix


def placed_share(sentences: Iterable[Glosses], places: Places) -> float:
    """Of the joins between neighbouring signs, those with a known place on both sides."""
    joins = Counter(a in places and b in places for each in sentences for a, b in pairwise(each))
    return joins[True] / max(joins.total(), 1)
