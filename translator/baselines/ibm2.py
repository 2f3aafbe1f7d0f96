"""IBM model 2 (equation 6): ε(m | l) · Π_j Σ_i t(s_j | t_i) · a(i | j, l, m)."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from translator.alignment import ROUNDS, Doubles, Expected, Pass, Positions, Progress, Words, singly
from translator.counts import ALL, NO_ROW, Table
from translator.stretches import MAX_STRETCH_TOKENS

# Most pairs of lengths are rare. Each prior is worth so many sentence pairs.
SMOOTHING = 5.0
_LENGTH_SMOOTHING = 20.0
_PULL = 4.0  # toward the diagonal


class Parameters(NamedTuple):
    expected: Expected
    distortions: dict[str, Positions]  # "l m" -> [j][i] is a(i | j, l, m); i = 0 is NULL
    lengths: Table  # l -> how many pairs have each m, and ALL; ALL -> the sums of "l" and "m"


def estimate(
    pairs: Sequence[tuple[Words, Words]],
    progress: Progress,
    rounds: int = ROUNDS,
    smoothing: float = SMOOTHING,
) -> Parameters:
    """Twice `rounds` of model 1 from a uniform start, then `rounds` of model 2."""
    model = Pass([(singly(words), singly(glosses)) for words, glosses in pairs])
    for _ in progress(range(2 * rounds), "Training IBM model 1"):
        model.reestimate()
    shapes = Counter((len(glosses), len(words)) for words, glosses in pairs)
    sizes = np.array([words * (signs + 1) for signs, words in shapes])
    starts = dict(zip(shapes, (sizes.cumsum() - sizes).tolist(), strict=True))
    first = np.array([starts[len(glosses), len(words)] for words, glosses in pairs])
    cell = first[model.pair] + model.j * (model.l + 1) + model.i
    prior = np.concatenate([_diagonal(*shape).ravel() for shape in shapes])
    seen = np.repeat(list(shapes.values()), sizes)
    table = np.ones(len(prior))
    for _ in progress(range(rounds), "Training IBM model 2"):
        counts = np.bincount(cell, model.reestimate(table[cell]))
        table = (counts + smoothing * prior) / (seen + smoothing)
    rows = np.split(table.round(7), sizes.cumsum()[:-1])
    distortions = {
        f"{signs} {words}": row.reshape(words, -1).tolist()
        for (signs, words), row in zip(shapes, rows, strict=True)
        if words <= MAX_STRETCH_TOKENS
    }
    return Parameters(model.expected(), distortions, _lengths(shapes))


def alignment_probabilities(distortions: dict[str, Positions], signs: int, words: int) -> Doubles:
    """[j][i] is a(i | j, l, m), for l signs and m words."""
    known = distortions.get(f"{signs} {words}")
    return np.array(known) if known else _diagonal(signs, words)


def length_log_probability(lengths: Table, signs: int, words: int) -> float:
    """log ε(m | l): the counts, over a Poisson distribution at the corpus's ratio of lengths."""
    mean = signs * lengths[ALL]["m"] / lengths[ALL]["l"]
    poisson = words * math.log(mean) - mean - math.lgamma(words + 1)
    row = lengths.get(str(signs), NO_ROW)
    count = row.get(str(words), 0) + _LENGTH_SMOOTHING * math.exp(max(poisson, -500))
    return math.log(count / (row.get(ALL, 0) + _LENGTH_SMOOTHING))


def _diagonal(signs: int, words: int) -> Doubles:
    """NULL keeps an even share."""
    said, signed = ((np.arange(size) + 0.5) / size for size in (words, signs))
    near = np.exp(-_PULL * abs(said[:, None] - signed))
    return np.hstack([np.ones((words, 1)), near / near.mean(axis=1, keepdims=True)]) / (signs + 1)


def _lengths(shapes: Counter[tuple[int, int]]) -> Table:
    lengths: Table = {ALL: {"l": 0, "m": 0}}
    for (signs, words), count in shapes.items():
        row = lengths.setdefault(str(signs), {ALL: 0})
        row[str(words)] = count
        row[ALL] += count
        lengths[ALL]["l"] += signs * count
        lengths[ALL]["m"] += words * count
    return lengths
