"""Which part of a clip is shown: the signing space, widened for whatever must not be cut."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from renderer.canvas import HEIGHT, WIDTH
from renderer.space import ORIGIN, PALM, RAISED_DEPTH, SHOULDER_PIXELS, WRIST, Arms
from renderer.tracking.signer import Signer
from renderer.video.scene import Box

_GREATEST_ZOOM = 4.0
# In shoulder widths.
_HEAD = np.array([(-0.4, -1.05), (0.4, 0)])
_FINGERS = 0.26  # beyond the palm's centre
_TRACKING_SLACK = 0.14
_SIGNING_DEPTH, _LOWEST_SIGN = 0.95, 1.25
_LINGERING = 0.04  # a frame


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
    is_up = depths < np.where(is_higher, RAISED_DEPTH, _SIGNING_DEPTH)
    lingers = np.abs(np.diff(depths, axis=0, prepend=depths[:1])) < _LINGERING
    signing = arms[is_up | (is_up.any(axis=0) & lingers & (depths < _LOWEST_SIGN))]
    pointing = signing[:, PALM] - signing[:, WRIST]
    pointing /= np.linalg.norm(pointing, axis=1, keepdims=True) + 0.02
    points = np.concatenate([_HEAD, signing[:, WRIST], signing[:, PALM] + _FINGERS * pointing])
    box = Box(*points.min(axis=0), *points.max(axis=0)).grown(_TRACKING_SLACK)
    return box.moved(signer.shoulder_width, signer.x, signer.y)


def frame(signer: Signer, kept: Sequence[Box]) -> Framing:
    """The common place and size, moved and then reduced as little as shows all of `kept`."""
    box = reduce(Box.joined, kept)
    fitting = min(WIDTH / max(box.width, 1), HEIGHT / max(box.height, 1))
    zoom = min(SHOULDER_PIXELS / signer.shoulder_width, fitting, _GREATEST_ZOOM)
    x = np.clip(ORIGIN[0] - zoom * signer.x, -zoom * box.left, WIDTH - zoom * box.right)
    y = np.clip(ORIGIN[1] - zoom * signer.y, -zoom * box.top, HEIGHT - zoom * box.bottom)
    return Framing(float(zoom), float(x), float(y))
