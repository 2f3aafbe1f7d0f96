"""One frame of the avatar."""

import cv2
import numpy as np

from renderer.canvas import HEIGHT, WIDTH, Picture
from renderer.poses.skeleton import ELBOWS, FACE_POINTS, HANDS, HIPS, SHOULDERS, WRISTS, Landmarks
from renderer.space import BACKDROP, to_canvas

_EMPTY = np.full((HEIGHT, WIDTH, 3), BACKDROP, np.uint8)
_SKIN, _SHIRT, _INK = (236, 188, 152), (28, 40, 66), (70, 36, 26)


def draw(landmarks: Landmarks) -> Picture:
    """A fresh picture of one frame's landmarks, of shape (POINTS, 3)."""
    image = _EMPTY.copy()
    points = to_canvas(landmarks.clip(-4, 4)).astype(np.int32)
    cv2.fillPoly(image, [points[[*SHOULDERS, *HIPS[::-1]]]], _SHIRT, cv2.LINE_AA)
    cv2.fillPoly(image, [points[FACE_POINTS["oval"]]], _SKIN, cv2.LINE_AA)
    cv2.polylines(image, [points[line] for line in FACE_POINTS.values()], True, _INK)
    for *arm, hand in zip(SHOULDERS, ELBOWS, WRISTS, HANDS, strict=True):
        cv2.polylines(image, [points[arm]], False, _SHIRT, 30, cv2.LINE_AA)
        for base in range(1, 21, 4):
            finger = points[hand][[0, *range(base, base + 4)]]
            cv2.polylines(image, [finger], False, _INK, 11, cv2.LINE_AA)
            cv2.polylines(image, [finger], False, _SKIN, 8, cv2.LINE_AA)
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2YUV_I420), np.uint8)
