"""A right-handed signer made left-handed, and the reverse."""

import numpy as np
from numpy.typing import NDArray

from renderer.poses.skeleton import FACE, FACE_POINTS, HANDS, POINTS, Landmarks

_FLIP = np.array([-1, 1, 1], np.float32)


def _opposites() -> NDArray[np.intp]:
    numbers = np.arange(POINTS)
    opposite = numbers.copy()
    opposite[: FACE.start] ^= 1
    pairs = [
        (FACE_POINTS[f"right {part}"], FACE_POINTS[f"left {part}"]) for part in ("brow", "eye")
    ]
    for right, left in [*pairs, (numbers[HANDS[0]], numbers[HANDS[1]])]:
        opposite[right], opposite[left] = left, right
    # The oval starts on the middle line, and the lips at a corner.
    for name, shift in (("oval", 1), ("lips", 11), ("mouth", 11)):
        opposite[FACE_POINTS[name]] = np.roll(FACE_POINTS[name][::-1], shift)
    return opposite


OPPOSITE = _opposites()


def mirrored(landmarks: Landmarks) -> Landmarks:
    return landmarks.take(OPPOSITE, axis=-2) * _FLIP
