"""Which part of a clip is shown: the signing space, widened for whatever must not be cut."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from renderer.canvas import HEIGHT, WIDTH
from renderer.space import ORIGIN, PALM, RAISED_DEPTH, SHOULDER_PIXELS, WRIST, Arms
from renderer.tracking.signer import Signer
from renderer.video.scene import Box

CANVAS = Box(0, 0, WIDTH, HEIGHT)
_GREATEST_ZOOM = 4.0
# In shoulder widths.
_HEAD = np.array([(-0.4, -1.05), (0.4, 0)])
_FINGERS = 0.2  # beyond the palm's centre
_TRACKING_SLACK = 0.14
_SIGNING_DEPTH = 0.95


@dataclass(frozen=True, slots=True)
class Framing:
    """A point of the uncalibrated canvas is shown at `zoom * point + (x, y)`."""

    zoom: float
    x: float
    y: float

    def of(self, box: Box) -> Box:
        return box.moved(self.zoom, self.x, self.y)

    def of_signer(self, signer: Signer) -> Signer:
        x, y = signer.x * self.zoom + self.x, signer.y * self.zoom + self.y
        return Signer(x, y, signer.shoulder_width * self.zoom)


def reach(signer: Signer, arms: Arms) -> Box:
    """The head, and every place at which a hand signs. One that only hangs may be cut off."""
    depths = arms[:, :, WRIST, 1]
    is_higher = depths <= depths.min(axis=1, keepdims=True)
    signing = arms[depths < np.where(is_higher, RAISED_DEPTH, _SIGNING_DEPTH)]
    pointing = signing[:, PALM] - signing[:, WRIST]
    pointing /= np.linalg.norm(pointing, axis=1, keepdims=True) + 0.02
    points = np.concatenate([_HEAD, signing[:, WRIST], signing[:, PALM] + _FINGERS * pointing])
    box = Box(*points.min(axis=0), *points.max(axis=0)).grown(_TRACKING_SLACK)
    return box.moved(signer.shoulder_width, signer.x, signer.y)


def frame(signer: Signer, kept: Sequence[Box]) -> Framing:
    """The common place and size, moved and then reduced as little as shows all of `kept`."""
    left, top = min(box.left for box in kept), min(box.top for box in kept)
    right, bottom = max(box.right for box in kept), max(box.bottom for box in kept)
    fitting = min(WIDTH / max(right - left, 1), HEIGHT / max(bottom - top, 1))
    zoom = min(SHOULDER_PIXELS / signer.shoulder_width, fitting, _GREATEST_ZOOM)
    x = np.clip(ORIGIN[0] - zoom * signer.x, -zoom * left, WIDTH - zoom * right)
    y = np.clip(ORIGIN[1] - zoom * signer.y, -zoom * top, HEIGHT - zoom * bottom)
    return Framing(float(zoom), float(x), float(y))
