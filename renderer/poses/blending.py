"""The frames that lead from one pose to the next."""

from functools import lru_cache

import numpy as np

from renderer.bridging import glide
from renderer.poses.hands import Floats, eased, morphed
from renderer.poses.skeleton import ELBOWS, HANDS, POINTS, WRISTS, Landmarks

_JOINTS = slice(min(ELBOWS), max(WRISTS) + 1)
# Both in the order of the landmarks, left before right, so that slices serve.
_BOTH_WRISTS = slice(min(WRISTS), max(WRISTS) + 1)
_BOTH_HANDS = slice(HANDS[1].start, HANDS[0].stop)
_SHAPED_BY = 0.8  # signers have the next handshape ready before the hand arrives


def between(before: Landmarks, after: Landmarks, steps: int) -> Landmarks:
    """The `steps` frames strictly between `before[-1]` and `after[0]`.

    Further frames of `before` and `after` give the speed at which the arms leave and arrive.
    """
    if steps < 1:
        return np.empty((0, POINTS, 3), np.float32)
    first, last = before[-1], after[0]
    turns, curls = _shares(steps)
    frames: Landmarks = first + (last - first) * turns[:, None, None]
    # Depth only eases: an overshoot would take a hand through the chest.
    frames[:, _JOINTS, :2] = glide(before[:, _JOINTS, :2], after[:, _JOINTS, :2], steps)
    hands = morphed(
        first[_BOTH_HANDS].reshape(2, -1, 3),
        last[_BOTH_HANDS].reshape(2, -1, 3),
        (1, 0),
        turns,
        curls,
    )
    hands += frames[:, _BOTH_WRISTS, None]
    frames[:, _BOTH_HANDS] = hands.reshape(steps, -1, 3)
    return frames


@lru_cache(maxsize=64)
def _shares(steps: int) -> tuple[Floats, Floats]:
    times = np.arange(1, steps + 1, dtype=np.float32) / (steps + 1)
    return eased(times), eased(times / _SHAPED_BY)
