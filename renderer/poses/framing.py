"""From a recording's picture to the signing space: aspect ratio, origin, level and scale."""

from dataclasses import dataclass

import numpy as np

from renderer.canvas import HEIGHT, WIDTH
from renderer.poses.hands import Floats, bones_of, length
from renderer.poses.recording import Recording
from renderer.poses.rest import REST
from renderer.poses.series import resampled, seen_in
from renderer.poses.skeleton import FACE_POINTS, HANDS, POINTS, SHOULDERS, Landmarks
from renderer.space import SHOULDER_PIXELS, from_canvas

# Faces are 1.1 to 1.3 times as high as wide. One far outside that was stretched with its picture.
_FACE_SHAPE = 1.2
_CLEARLY_STRETCHED = 1.2
_STRETCHES = np.array([9 / 16, 3 / 4, 4 / 3, 16 / 9])
_LEAST_WIDTH = 1e-3
_LEAST_CHEST = 0.4  # a header whose picture ends above this does not describe the points


@dataclass(frozen=True)
class Framed:
    points: Floats  # z is scaled with x and y, but still has the file's unit and origins
    floor: float  # the y of the picture's lower edge
    stretched: bool


def as_written(recording: Recording) -> Landmarks | None:
    """The landmarks of a file that we wrote, which need no cleaning. None for any other."""
    pixels = recording.points[:, :POINTS]
    if recording.size != (WIDTH, HEIGHT) or np.isnan(pixels).any():
        return None
    landmarks = np.dstack([from_canvas(pixels[..., :2]), pixels[..., 2] / SHOULDER_PIXELS])
    bones = np.median(length(bones_of(landmarks[:, HANDS[0]])), axis=0)
    if not np.allclose(bones, length(bones_of(REST[HANDS[0]])), rtol=0.02):
        return None
    return resampled(landmarks, recording.fps)


def framed(recording: Recording) -> Framed | None:
    """None if there are no shoulders to measure by."""
    points = recording.points.copy()
    right, left = points[seen_in(points[:, SHOULDERS])][:, SHOULDERS, :2].swapaxes(0, 1)
    if not len(right) or np.median(length(left - right)) < _LEAST_WIDTH:
        return None
    floor = np.array([0, recording.size[1]], np.float32)
    scales = np.ones(2, np.float32)
    middle = np.median(right + left, axis=0) / 2
    if ((middle > 0.1) & (middle < 1)).all() and np.median(length(left - right)) < 0.9:
        floor[1] = 1
        if all(recording.size):
            scales[1] = recording.size[1] / recording.size[0]
    stretch = _stretch(points[:, FACE_POINTS["oval"], :2] * scales)
    scales[1] /= stretch
    across = np.median(left - right, axis=0)
    if across[0] < -abs(across[1]):  # flipped after tracking, so the sides' names still hold
        scales[0] = -1

    points[..., :2] *= scales
    right, left, across, floor = right * scales, left * scales, across * scales, floor * scales
    origin, width = _usual((right + left) / 2), _usual(length(left - right))
    cosine, sine = across / max(np.hypot(*across), _LEAST_WIDTH)
    level = np.array([[cosine, -sine], [sine, cosine]], np.float32)
    points[..., :2] = (points[..., :2] - origin) @ level
    depth = float((floor[1] - origin[1]) / width)
    return Framed(points / width, depth if depth > _LEAST_CHEST else np.inf, stretch != 1)


def _usual(values: Floats) -> Floats:
    """Trackers move the shoulders by up to 0.15 when the arms rise. A median would then depend on
    how long the signer rests."""
    middle: Floats = np.percentile(values, [15, 85], axis=0).mean(axis=0).astype(np.float32)
    return middle


def _stretch(ovals: Floats) -> float:
    """How many times too high the picture is."""
    ovals = ovals[seen_in(ovals)]
    if not len(ovals):
        return 1
    height, width = (np.median(length(ovals[:, a] - ovals[:, b])) for a, b in ((0, 18), (8, 28)))
    if min(height, width) <= 0:
        return 1
    excess = np.log(height / width / _FACE_SHAPE)
    if abs(excess) < np.log(_CLEARLY_STRETCHED):
        return 1
    return float(_STRETCHES[np.abs(np.log(_STRETCHES) - excess).argmin()])
