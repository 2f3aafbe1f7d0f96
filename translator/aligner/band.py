"""The part of the grid that is searched. Cell (i, j) lies after i source and j target sentences.

A bead is a row of four: its first source sentence, its first target sentence, and their ends.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from translator.aligner.compiled import Integers

SWAPPED = [1, 0, 3, 2]  # a bead's columns, seen from the target


class Band(NamedTuple):
    lows: Integers  # each row's first column
    highs: Integers  # and its last
    offsets: Integers  # the number of each row's first cell, and how many there are in all

    def cells(self, rows: Integers, columns: Integers) -> Integers:
        return self.offsets[rows] + columns - self.lows[rows]

    def holds(self, rows: Integers, columns: Integers) -> NDArray[np.bool_]:
        return (self.lows[rows] <= columns) & (columns <= self.highs[rows])


def band_around(beads: Integers, rows: int, columns: int, margin: int) -> Band:
    """All that the beads cover between the grid's corners, and `margin` more on every side."""
    lows, highs = np.full(rows + 1, columns), np.zeros(rows + 1, np.int64)
    np.minimum.at(lows, np.minimum(beads[:, 2] + margin, rows), beads[:, 1])
    np.maximum.at(highs, np.maximum(beads[:, 0] - margin, 0), beads[:, 3])
    lows = np.maximum(np.minimum.accumulate(lows[::-1])[::-1] - margin, 0)
    highs = np.minimum(np.maximum.accumulate(highs) + margin, columns)
    return Band(lows, highs, np.append(0, np.cumsum(highs - lows + 1)))


def matches_in(beads: Integers) -> Integers:
    """The beads that have both sides."""
    return beads.compress((beads[:, :2] < beads[:, 2:]).all(axis=1), axis=0)


def spread(firsts: Integers, ends: Integers) -> tuple[Integers, Integers]:
    """Every member of every range: the range's number, and the member."""
    sizes = ends - firsts
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (ends - np.cumsum(sizes))[owners]
