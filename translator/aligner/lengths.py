"""What lengths alone say about a bead: a few sentences of each text that may say the same.

After Gale and Church (1993), but as a likelihood ratio against unrelated sentences, and with
heavy tails. The constants were tuned on the first half of de-fr and zh-en's even chapters.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

from translator.aligner.compiled import Floats, Integers

MAX_SIDE = 12  # sentences on one side of a bead
VARIANCE = 0.05  # of the difference in length, for each mean sentence, until it is measured
GAP_SHARE = 0.04  # of beads, for each side, until it is measured
_GOING_ON = 0.12  # the chance of one more sentence, where both texts are cut equally finely
_CROSSED = 2.0  # how much commoner than by chance it is for both sides to have several
_LARGE = 1.5  # and to have each sentence past the third
_FREEDOM = 9.0  # of Student's t
_PRIOR_BEADS = 2  # what the starting variance is worth
_REGULARITY = 0.7  # the share of the lengths' own gamma shape that is trusted


@dataclass(frozen=True, slots=True)
class Ruler:
    """One text's lengths, in units of its mean sentence."""

    edges: Floats  # where each sentence starts, and the end
    regularity: float  # the shape of a gamma distribution of the lengths

    @classmethod
    def of(cls, lengths: Floats) -> "Ruler":
        # One enormous line must not shrink all the others to nothing.
        mean = np.minimum(lengths, 20 * np.median(lengths)).mean()
        spread = np.minimum(lengths / mean, 20).var()
        return cls(np.append(0, np.cumsum(lengths / mean)), _REGULARITY / max(spread, 1 / 8))

    def part(self, first: int, end: int) -> "Ruler":
        return Ruler(self.edges[first : end + 1], self.regularity)

    def only(self, sentences: Integers) -> "Ruler":
        return Ruler(np.append(0, np.cumsum(np.diff(self.edges)[sentences])), self.regularity)

    def spans(self) -> Floats:
        """`[end, count]`: the length of the `count` sentences before `end`."""
        firsts = np.arange(len(self.edges))[:, None] - np.arange(MAX_SIDE + 1)
        spans: Floats = self.edges[:, None] - self.edges[np.maximum(firsts, 0)]
        return np.maximum(spans, 1e-4)

    def surprises(self) -> Floats:
        """`[end, count]`: half of how unlikely that length is by chance. Each side gives half."""
        shape = self.regularity * np.maximum(np.arange(MAX_SIDE + 1), 1)
        scaled = self.regularity * self.spans()
        density = (shape - 1) * np.log(scaled) - scaled - gammaln(shape) + np.log(self.regularity)
        return np.asarray(np.minimum(-density / 2, 10))


def misfit(source: Floats, target: Floats, ratio: float) -> tuple[Floats, Floats]:
    """The squared difference of two lengths over their size, and that size."""
    size = (source + target / ratio) / 2 + 0.02
    return (source - target / ratio) ** 2 / size, size


def agreement(source: Floats, target: Floats, ratio: float, variance: float) -> Floats:
    """The log density of two lengths' difference, if one text translates the other."""
    squared, size = misfit(source, target, ratio)
    peak = gammaln((_FREEDOM + 1) / 2) - gammaln(_FREEDOM / 2)
    width = np.log(_FREEDOM * np.pi * variance * size * ratio) / 2
    return np.asarray(peak - width - (_FREEDOM + 1) / 2 * np.log1p(squared / variance / _FREEDOM))


def refit(
    source: Floats, target: Floats, weights: Floats, ratio: float, variance: float
) -> tuple[float, float]:
    """One step of EM for the ratio and the variance, from beads' lengths and their chances."""
    squared, _ = misfit(source, target, ratio)
    weights_of_fit = weights * (_FREEDOM + 1) / (_FREEDOM + squared / variance)
    return (
        float((weights_of_fit @ target + ratio) / (weights_of_fit @ source + 1)),
        float(
            (weights_of_fit @ squared + _PRIOR_BEADS * VARIANCE) / (weights.sum() + _PRIOR_BEADS)
        ),
    )


def likely_shapes(ratio: float, count: int) -> tuple[Integers, Floats]:
    """The two gaps and the `count` likeliest other shapes, with their shares.

    `ratio` is how many target sentences are as long as one of the source.
    """
    source_on = (np.sqrt((ratio - 1) ** 2 + 4 * ratio * _GOING_ON**2) - ratio + 1) / 2
    more = np.indices((MAX_SIDE, MAX_SIDE)).reshape(2, -1).T
    shares = np.prod(np.array([source_on, _GOING_ON**2 / source_on]) ** more, axis=1)
    shares *= np.where(more.min(axis=1) > 0, _CROSSED, 1)
    shares *= np.where(more.sum(axis=1) > 1, _LARGE, 1)
    best = np.argsort(-shares, kind="stable")[:count]
    shapes = np.vstack([[(1, 0), (0, 1)], more[best] + 1])
    return shapes, np.append([GAP_SHARE] * 2, shares[best] / shares[best].sum())
