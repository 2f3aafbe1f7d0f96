"""The path and the time that a hand takes between two signs.

The constants were set on every second sentence of a sample of the Public DGS Corpus.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from renderer.canvas import FPS
from renderer.space import WRIST, Arms

CONTEXT_FRAMES = 2  # that a bridge needs on either side
# A real transition lasts 0.12 s on the spot, and 0.32 s across the whole signing space.
_SECONDS_ON_THE_SPOT = 0.12
_SECONDS_PER_SHOULDER_WIDTH = 0.16
_VELOCITY_SECONDS = 0.027  # over which it is measured
# A hand does not coast: it keeps part of its velocity, and is already being steered to its goal.
_MOMENTUM = 0.65
_STEERING = 0.25
_NEARBY = 0.05  # shoulder widths; a goal nearer than this gives no clear direction

Points = NDArray[np.float32]


def transition_frames(before: Arms, after: Arms, speed: float = 1.0) -> int:
    """How many frames a signer takes between two postures, by the hand that has farther to go."""
    distance = math.sqrt(np.square(after[:, WRIST] - before[:, WRIST]).sum(axis=1).max())
    seconds = _SECONDS_ON_THE_SPOT + _SECONDS_PER_SHOULDER_WIDTH * distance
    return round(seconds * FPS / speed) - 1


def glide(before: Points, after: Points, steps: int, rate: float = FPS) -> Points:
    """The `steps` frames between `before[-1]` and `after[0]`, on a cubic that meets their motion.

    Both have frames along the first axis and coordinates along the last.
    """
    chord = after[0] - before[-1]
    heading = chord / np.sqrt((chord * chord).sum(-1, keepdims=True) + _NEARBY**2)
    ends = np.array([-_velocity(before[::-1], rate), _velocity(after, rate)]) * (steps + 1)
    along = np.abs((ends * heading).sum(-1, keepdims=True))
    leaving, arriving = _MOMENTUM * ends + _STEERING * along * heading
    controls = np.array([before[-1], after[0], leaving, arriving], np.float32)
    return (_hermite(steps) @ controls.reshape(4, -1)).reshape(steps, *chord.shape)


def _velocity(frames: Points, rate: float) -> Points:
    """Each frame's displacement at the start of `frames`; zero if there is only one."""
    span = min(_VELOCITY_SECONDS * rate, len(frames) - 1)
    if span <= 1:
        return np.asarray(frames[min(1, len(frames) - 1)] - frames[0])
    whole = math.ceil(span)
    reached = frames[whole] + (frames[whole - 1] - frames[whole]) * (whole - span)
    return np.asarray((reached - frames[0]) / span)


@cache
def _hermite(steps: int) -> Points:
    t = np.arange(1, steps + 1, dtype=np.float32) / (steps + 1)
    eased = t * t * (3 - 2 * t)
    return np.stack([1 - eased, eased, t * (1 - t) ** 2, t * t * (t - 1)], axis=1)
