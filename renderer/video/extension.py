"""The torso, continued where a film ends above the canvas's edge. Arms fade out."""

import cv2
import numpy as np

from renderer.canvas import Picture, planes
from renderer.space import BACKDROP_YUV
from renderer.tracking.signer import Signer

_HALF_A_TORSO = 0.55  # shoulder widths
# In pixels.
_SOFTNESS = 13
_FADING_ROWS = 28


class Extension:
    def __init__(self, plate: Picture, bottom: int, signer: Signer) -> None:
        self._parts = []
        for plane, step, level in zip(planes(plate), (1, 2, 2), BACKDROP_YUV, strict=True):
            top = bottom // step
            y, x = (np.arange(count, dtype=np.float32) * step for count in plane[top:].shape)
            inside = (_HALF_A_TORSO * signer.shoulder_width - np.abs(x - signer.x)) / _SOFTNESS
            # A median keeps the body's edges, and drops buckles and letters, which would streak.
            row = cv2.medianBlur(plane[top - 1][None], 4 * _SOFTNESS // step | 1)
            torso = level + (row - np.float32(level)) * inside.clip(0, 1)
            fresh = (1 - y[:, None] / _FADING_ROWS).clip(0, 1)
            self._parts.append((top, _SOFTNESS // step, fresh, (1 - fresh) * torso + 0.5))

    def draw(self, picture: Picture) -> None:
        for plane, (top, softness, fresh, still) in zip(planes(picture), self._parts, strict=True):
            plane[top:] = still + fresh * cv2.blur(plane[top - 1][None], (softness, 1))
