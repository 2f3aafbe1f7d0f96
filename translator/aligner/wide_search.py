"""A quick search of a wide band, with scores that tables can give."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from translator.aligner.band import Band
from translator.aligner.compiled import Floats, Integers, inlined, kernel
from translator.aligner.lengths import MAX_SIDE

_NEVER = -1e30
_RECENT = MAX_SIDE + 1  # rows of sums that are kept
_BY_GAP = 62  # a step's shape if it ends a long gap in the source; plus 1 for the target
_IN_GAP = 64  # its bit for "the source's long gap began earlier"; doubled for the target


class Axis(NamedTuple):
    grades: Integers  # [end, count]: the length of the `count` sentences before `end`
    surprises: Floats  # [end, count]
    endings: Integers  # [end]


class Scores(NamedTuple):
    shapes: Integers  # the two gaps first
    priors: Floats  # by shape
    agreement: Floats  # [source grade, target grade]
    endings: Floats  # [source ending, target ending]
    long_gap: tuple[float, float]  # for opening one, and for each sentence in it


def search(
    band: Band, rewards: NDArray[np.float32], source: Axis, target: Axis, scores: Scores
) -> tuple[float, Integers]:
    """The log of the sum over all paths, and a likely one. A match gains its last cell's reward.

    The best single path's score would be too weak a guide to which scores suit the texts.
    """
    row, column = len(band.lows) - 1, int(band.highs[-1])
    steps, rows = np.zeros(len(rewards), np.uint8), np.full((_RECENT + 2, column + 1), _NEVER)
    total = _forward(band, rewards, source, target, scores, rows, steps)
    shapes, bases = scores.shapes.tolist(), (band.offsets[:-1] - band.lows).tolist()
    cells, gap = [(row, column)], None
    while row or column:
        step = steps.item(bases[row] + column)
        shape = step % _IN_GAP
        if gap is not None or shape >= _BY_GAP:
            shape = shape - _BY_GAP if gap is None else gap
            gap = shape if step & _IN_GAP << shape else None
        row, column = row - shapes[shape][0], column - shapes[shape][1]
        cells.append((row, column))
    path = np.array(cells[::-1])
    return total, np.hstack([path[:-1], path[1:]])


@inlined
def _add(first: float, second: float) -> float:
    """Nearly log(exp(first) + exp(second)), and far quicker."""
    return max(first, second) + 0.693 * max(1 - abs(first - second) / 3.6, 0.0) ** 2


@kernel
def _forward(
    band: Band,
    rewards: NDArray[np.float32],
    source: Axis,
    target: Axis,
    scores: Scores,
    rows: Floats,
    steps: NDArray[np.uint8],
) -> float:
    """`steps` gets the way in that brings each cell most."""
    opening, each = scores.long_gap
    lows, highs, offsets = band
    tops, source_gaps, total = rows[-1], rows[-2], 0.0
    for i in range(len(lows)):
        here, above, base = rows[i % _RECENT], rows[(i - 1) % _RECENT], offsets[i] - lows[i]
        endings = scores.endings[source.endings[i]]
        for j in range(lows[i], highs[i] + 1):
            here[j] = tops[j] = _NEVER if i + j else 0.0
        for shape in range(2, len(scores.shapes)):
            a, b = scores.shapes[shape, 0], scores.shapes[shape, 1]
            if a > i:
                continue
            before, agreement = rows[(i - a) % _RECENT], scores.agreement[source.grades[i, a]]
            fixed = scores.priors[shape] + source.surprises[i, a]
            for j in range(max(lows[i], lows[i - a] + b), min(highs[i], highs[i - a] + b) + 1):
                score = before[j - b] + fixed + rewards[base + j] + endings[target.endings[j]]
                score += agreement[target.grades[j, b]] + target.surprises[j, b]
                here[j] = _add(here[j], score)
                if score > tops[j]:
                    tops[j], steps[base + j] = score, shape
        left = target_gap = _NEVER
        for j in range(lows[i], highs[i] + 1):
            up = above[j] if i and j <= highs[i - 1] else _NEVER
            bits = _IN_GAP * ((source_gaps[j] > up + opening) + 2 * (target_gap > left + opening))
            source_gaps[j] = _add(source_gaps[j], up + opening) + each
            target_gap = _add(target_gap, left + opening) + each
            ways = up + scores.priors[0], left + scores.priors[1], source_gaps[j], target_gap
            top, total, step = tops[j], here[j], np.int64(steps[base + j])
            for way in range(4):
                total = _add(total, ways[way])
                if ways[way] > top:
                    top, step = ways[way], np.int64(way if way < 2 else _BY_GAP + way - 2)
            here[j] = left = total
            steps[base + j] = step + bits
    return total
