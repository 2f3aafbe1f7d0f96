"""Corpus BLEU-4, from sums that can be taken over any choice of translations."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from translator.tokens import Glosses

ORDERS = range(1, 5)


def tally(output: Glosses, reference: Glosses) -> list[int]:
    """The n-grams that match, for n = 1 to 4; those that there are; the reference's length."""
    matched = [(_grams(output, n) & _grams(reference, n)).total() for n in ORDERS]
    return [*matched, *(max(0, len(output) - n + 1) for n in ORDERS), len(reference)]


def from_tallies(sums: NDArray[Any]) -> NDArray[np.float64]:
    """In percent, over the last axis. Orders with no match are smoothed as sacrebleu's are.

    An order that no output is long enough for is left out, so that small sets still rank.
    """
    matched, total, wanted = sums[..., :4], sums[..., 4:8], sums[..., 8]
    smoothed = np.where(matched > 0, matched, 0.5 ** np.cumsum(matched == 0, axis=-1))
    logs = np.log(smoothed / np.maximum(total, 1)) * (total > 0)
    brevity = np.minimum(0, 1 - wanted / np.maximum(total[..., 0], 1))
    mean = logs.sum(axis=-1) / np.maximum(1, (total > 0).sum(axis=-1))
    return np.where(matched[..., 0] > 0, 100 * np.exp(brevity + mean), 0.0)


def bleu(outputs: Sequence[Glosses], references: Sequence[Glosses]) -> float:
    tallies = [tally(*pair) for pair in zip(outputs, references, strict=True)]
    return float(from_tallies(np.sum(tallies, axis=0)))


def _grams(glosses: Glosses, order: int) -> Counter[Glosses]:
    return Counter(glosses[at : at + order] for at in range(len(glosses) - order + 1))
