"""Pairs of words that keep turning up in the same beads."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from translator.aligner.cognates import WordPairs
from translator.aligner.compiled import Floats, Integers
from translator.aligner.units import Units

_LEAST_DICE = 0.25
_MAX_MEETINGS = 8_000_000  # of two words in a bead; past it, beads are sampled evenly


def bead_tables(source: Units, target: Units, beads: Integers) -> tuple[csr_array, csr_array]:
    """`[bead, word]` for each text: 1 where that side of the bead holds the word."""
    i, j, i_end, j_end = beads.T
    return source.joining(i, i_end).table(), target.joining(j, j_end).table()


def associated(source: csr_array, target: csr_array, least_evidence: float) -> WordPairs:
    """The pairs in which each word is the other's best, scored by Dice's coefficient.

    Of equally good words, the one with the higher number wins.
    """
    meetings = np.diff(source.indptr).astype(float) @ np.diff(target.indptr)
    step = int(meetings // _MAX_MEETINGS) + 1
    source, target = source[::step], target[::step]
    both = (source.T @ target).tocoo()
    twice = both.data > 1
    rows, columns, counts = both.row[twice], both.col[twice], both.data[twice]
    left, right = source.sum(axis=0)[rows], target.sum(axis=0)[columns]
    dice = 2 * counts / (left + right)
    kept = np.flatnonzero((dice >= _LEAST_DICE) & (counts / left > right / source.shape[0]))
    evidence = log_likelihood_ratio(counts[kept], left[kept], right[kept], source.shape[0])
    order = np.lexsort((columns[kept], rows[kept], evidence))[::-1]
    kept = kept[order[evidence[order] >= least_evidence]]
    return WordPairs(rows.astype(np.int64), columns.astype(np.int64), dice).only(kept).mutual()


def log_likelihood_ratio(both: Integers, left: Integers, right: Integers, total: int) -> Floats:
    """Dunning's (1993), in nats, for words in `left` and `right` of `total` beads."""
    cells = both, left - both, right - both, total - left - right + both, total
    margins = left, right, total - left, total - right
    return np.asarray(sum(xlogy(n, n) for n in cells) - sum(xlogy(n, n) for n in margins))
