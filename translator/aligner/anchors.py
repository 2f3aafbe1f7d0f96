"""Cells of the grid where two uncommon words of a pair meet."""

from typing import NamedTuple

import numpy as np

from translator.aligner.band import Band, spread
from translator.aligner.cognates import WordPairs
from translator.aligner.compiled import Floats, Integers
from translator.aligner.units import Units

_COMMON = 0.1  # the share of rows or columns past which a word anchors nothing
_RANKS = 6  # a word's nth use meets the other's nth, give or take this many
_WEIGHT = 0.3  # for each end of a bead; words come in clumps, so each counts for little
_MAX_MEETINGS = 400_000  # of pairs' uses; the commonest words are left out first


class Anchors(NamedTuple):
    rows: Integers
    columns: Integers
    weights: Floats

    def rewards(self, band: Band) -> np.typing.NDArray[np.float32]:
        """For each cell, the weight of the anchors that begin or end there."""
        rewards = np.zeros(band.offsets[-1], np.float32)
        for rows, columns in (self.rows, self.columns), (self.rows + 1, self.columns + 1):
            inside = band.holds(rows, columns)
            cells = band.cells(rows[inside], columns[inside])
            np.add.at(rewards, cells, self.weights[inside].astype(np.float32))
        return rewards


def find_anchors(source: Units, target: Units, pairs: WordPairs) -> Anchors:
    rows, row_starts = _uses(source)
    columns, column_starts = _uses(target)
    counts, others = np.diff(row_starts)[pairs.source], np.diff(column_starts)[pairs.target]
    shares = np.maximum(counts / len(source.starts), others / len(target.starts))
    trust = pairs.scores * np.minimum(counts, others) / np.maximum(np.maximum(counts, others), 1)
    useful = np.flatnonzero((shares < _COMMON) & (trust > 0.1))
    useful = useful[np.argsort(shares[useful], kind="stable")]
    useful = useful[np.cumsum(counts[useful]) <= _MAX_MEETINGS]

    owners, ranks = spread(np.zeros_like(useful), counts[useful])
    pair = useful[owners]
    middles = ranks * others[pair] // counts[pair]
    uses, met = spread(
        np.maximum(middles - _RANKS, 0), np.minimum(middles + _RANKS + 1, others[pair])
    )
    return Anchors(
        rows[row_starts[pairs.source[pair]] + ranks][uses],
        columns[column_starts[pairs.target[pair]][uses] + met],
        (_WEIGHT * np.log1p(trust[pair] / shares[pair]))[uses],
    )


def _uses(units: Units) -> tuple[Integers, Integers]:
    """The sentences that hold each word, word after word, and where each word's begin."""
    table = units.table().tocsc()
    return table.indices.astype(np.int64), table.indptr.astype(np.int64)
