"""What the artwork hangs on: the landmarks, then the directions of the head and the upper arms."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from renderer.avatar.sketch import Points, Shape, flat, unit
from renderer.poses.rest import REST
from renderer.poses.skeleton import ELBOWS, FACE_POINTS, POINTS, SHOULDERS, Landmarks
from renderer.space import SHOULDER_PIXELS, to_canvas

# Each anchor as a shape's corner. RIGHT, DOWN and FORWARD are the head's axes as they are seen,
# half a face's width long; TILT is RIGHT without its foreshortening. LEVEL and ARMS are 1 long.
# CHEEKS are the turn of the head to the picture's left and to its right; one of them is 0.
_ANCHORS: Shape = np.eye(POINTS + 9, dtype=np.complex128)
LANDMARKS, CHEEKS, ARMS = _ANCHORS[:POINTS], _ANCHORS[-4:-2], _ANCHORS[-2:]
RIGHT, DOWN, FORWARD, TILT, LEVEL = _ANCHORS[POINTS:-4]

_TOP, _LEFT_CHEEK, _CHIN, _RIGHT_CHEEK = FACE_POINTS["oval"][[0, 8, 18, 28]]
HEAD_CENTRE: Shape = (LANDMARKS[_LEFT_CHEEK] + LANDMARKS[_RIGHT_CHEEK]) / 2
_ELBOWS, _SHOULDERS = np.array(ELBOWS), np.array(SHOULDERS)
_FARTHEST = 6  # shoulder widths: far off the canvas, yet near enough to bound the work


class Head(NamedTuple):
    centre: NDArray[np.float64]  # between the cheeks
    axes: NDArray[np.float64]  # rows of length 1: right, down, forward
    size: float  # half the face's width


def in_pixels(landmarks: Landmarks) -> NDArray[np.float64]:
    near = landmarks.clip(-_FARTHEST, _FARTHEST)
    return np.concatenate([to_canvas(near), near[:, 2:] * SHOULDER_PIXELS], 1, dtype=np.float64)


def locate_head(points: NDArray[np.float64]) -> Head:
    across = (points[_LEFT_CHEEK] - points[_RIGHT_CHEEK]) / 2
    size = float(across @ across) ** 0.5 + 1e-6
    right, down = across / size, points[_CHIN] - points[_TOP]
    down -= right * (down @ right)
    down /= (down @ down) ** 0.5 + 1e-6
    (a, b, c), (x, y, z) = right.tolist(), down.tolist()
    forward = (y * c - z * b, z * a - x * c, x * b - y * a)
    return Head(points[_RIGHT_CHEEK] + across, np.array([right, down, forward]), size)


def anchors_of(points: NDArray[np.float64], head: Head) -> Points:
    seen, axes = flat(points), flat(head.axes) * head.size
    tilt = head.size * axes[0] / (abs(axes[0]) + 1e-9)
    turn = (axes[2] * tilt.conjugate()).real / head.size**2
    others = [tilt, 1, min(turn, 0) * tilt, max(turn, 0) * tilt]
    return np.concatenate([seen, axes, others, unit(seen[_ELBOWS] - seen[_SHOULDERS])])


def on_head(offsets: ArrayLike, origin: Shape = HEAD_CENTRE) -> Shape:
    """Corners that turn with the head, given as right, down and forward in half face widths."""
    right, down, forward = np.asarray(offsets, float).T[..., None]
    return np.asarray(origin + right * RIGHT + down * DOWN + forward * FORWARD)


AT_REST = in_pixels(REST)
USUAL = anchors_of(AT_REST, locate_head(AT_REST))
