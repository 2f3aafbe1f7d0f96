"""How much each stretch of an arm track looks like a sign, or like the way between two.

Scores are logarithms of odds. They are indexed by the edges between frames, so that `[i, j]` is the
stretch of frames i to j - 1. The weights were set on two of three recordings in a sample of the
Public DGS Corpus, and on sentences joined from every third dictionary clip.
"""

import re

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from renderer.canvas import FPS
from renderer.glosses import exact_key
from renderer.space import WRIST, Arms
from renderer.splitting.resting import readiness

Scores = NDArray[np.float64]

# A stroke's share of the time that each sign takes is 0.4 at two signs a second. It grows with the
# root of that time, because a slow signer draws out the signs more than the transitions.
_ALL_STROKE_SECONDS, _LARGEST_SHARE = 3.0, 0.8
_POINTING_LENGTH = 0.5  # of other signs'
_POINTING = re.compile(r"(\$?index|ix\b.*|i|me|you|he|she|ich|du|[我你妳他她這这那])\d?\W*")
# What counts against a stroke.
_ODD_LENGTH = 2.5  # for the squared logarithm of its length over the usual
_STANDING = 5.0  # for standing still as long as a sign takes
_CLIMBING = 4.0  # for each shoulder width: a hand goes up to prepare a sign, and down to make it
# What counts against a transition.
_HOLDING = 15.0  # for each second with a hand up and still
_PAUSING = 0.6  # between signs: for the logarithm of its frames at rest
_DETOUR = 1.0  # from and to rest: for the root of what its path is longer than a line
# What speaks for a boundary.
_RISING = 3.5  # a stroke starts as a hand ends its way up
_SETTING_OFF = 3.0  # and ends as the hands gather speed for the next
# In shoulder widths a second.
_JITTER, _BRISK = 0.3, 1.5


class Evidence:
    def __init__(self, arms: Arms, signs: int, shortest: int) -> None:
        """`arms` are at the canvas's frame rate, and a stroke has at least `shortest` frames."""
        ready = readiness(arms)
        hands = _at_edges(_smooth(arms[:, :, WRIST:].mean(axis=2, dtype=float), 0.7))
        steps = np.diff(hands, axis=0)
        travel = np.linalg.norm(steps, axis=(1, 2))
        climbs = (-steps[:, :, 1]).max(axis=1).clip(0)
        usual_travel = np.average(travel, weights=ready + 1e-6) + _JITTER / FPS
        stillness = np.exp(-2 * travel / usual_travel)
        rising = np.tanh(_at_edges(climbs) * FPS / _BRISK)
        setting_off = np.gradient(_smooth(np.log(_at_edges(travel) * FPS + _JITTER), 1))
        frames = _sums(np.ones(len(arms)))

        pace = max(float(ready.sum()) / (signs + 0.5), shortest)
        share = min(np.sqrt(pace / FPS / _ALL_STROKE_SECONDS), _LARGEST_SHARE)
        self._length = np.log(frames.clip(1) / (share * pace))
        self._stroke = -_STANDING * _sums(stillness) / pace - _CLIMBING * _sums(climbs)
        self._stroke += _RISING * rising[:, None] + _SETTING_OFF * setting_off
        self._stroke[frames < shortest] = -np.inf

        held = -_HOLDING * _sums(stillness * ready) / FPS
        path = _sums(travel * ready)
        self.before: Scores = held[0] - _DETOUR * _detours(path[0], hands - hands[0])
        self.after: Scores = held[:, -1] - _DETOUR * _detours(path[:, -1], hands - hands[-1])
        self.transition: Scores = held - _PAUSING * np.log1p(_sums(1 - ready).clip(0))
        self.transition[frames < 0] = -np.inf

    def stroke(self, gloss: str) -> Scores:
        usual = _POINTING_LENGTH if _POINTING.fullmatch(exact_key(gloss)) else 1
        return np.asarray(self._stroke - _ODD_LENGTH * (self._length - np.log(usual)) ** 2)


def _detours(paths: Scores, lines: Scores) -> Scores:
    return np.asarray(np.sqrt((paths - np.linalg.norm(lines, axis=(1, 2))).clip(0)))


def _sums(series: NDArray[np.floating]) -> Scores:
    """The sum over every stretch; negative for one that runs backwards."""
    totals = np.concatenate([[0], np.cumsum(series, dtype=float)])
    return np.asarray(totals - totals[:, None])


def _at_edges(series: Scores) -> Scores:
    return np.concatenate([series[:1], (series[1:] + series[:-1]) / 2, series[-1:]])


def _smooth(series: Scores, frames: float) -> Scores:
    return np.asarray(gaussian_filter1d(series, frames, axis=0, mode="nearest"))
