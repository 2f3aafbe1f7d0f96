"""The sign language model: bigrams and long-distance information (equations 13 and 14)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from translator.counts import ALL, EDGE, NO_ROW, Counts, Table

Floats = NDArray[np.floating[Any]]  # 32-bit throughout

REACH = 6  # how many signs apart a pair may be to count as long-distance information
_DISCOUNT = 0.8


class SignPairs(NamedTuple):
    """The model among a few glosses. A row is the earlier gloss and a column the later."""

    frequency: Floats
    unigram: Floats
    adjacent: Floats
    distant: Floats
    bigram: Floats  # P(s_i | s_i-1), with absolute discounting
    long_distance: Floats  # equation 14: LDI(a, b) = P(a, b) / P(a), for b anywhere after a

    @classmethod
    def among(cls, glosses: Sequence[str], counts: Counts) -> "SignPairs":
        adjacent, distant = _square(counts.adjacent, glosses), _square(counts.distant, glosses)
        rows = [counts.adjacent.get(gloss, NO_ROW) for gloss in glosses]
        frequency = np.array([row.get(ALL, 0) for row in rows], np.float32)
        followers = np.array([max(1, len(row) - 1) for row in rows], np.float32)
        unigram = np.maximum(frequency, 0.5) / max(1, counts.signs.get(EDGE, NO_ROW).get(ALL, 0))
        spare = _DISCOUNT * followers[:, None] * unigram
        seen = np.maximum(frequency, _DISCOUNT)[:, None]
        bigram = (np.maximum(adjacent - _DISCOUNT, 0) + spare) / seen
        distant[distant < 2] = 0  # pairs seen once are not stored
        return cls(frequency, unigram, adjacent, distant, bigram, np.maximum(distant - 1, 0) / seen)


def probability(bigram: Floats, strongest: Floats) -> Floats:
    """A factor of equation 13, without IE: sqrt(P(s_i | s_i-1) · max_k LDI(s_k, s_i))."""
    return np.sqrt(bigram * np.maximum(bigram, strongest))


def _square(table: Table, glosses: Sequence[str]) -> Floats:
    rows = (table.get(gloss, NO_ROW).get for gloss in glosses)
    cells = [get(later, 0) for get in rows for later in glosses]
    return np.array(cells, np.float32).reshape(len(glosses), -1)
