"""Small pictures for the network, cut from the canvas."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from renderer.tracking.network import STRIDE, View

_BLACK = (16, 128, 128)

Halved = NDArray[np.uint8]  # a picture at the size of its chroma, of shape (height, width, YUV)
Points = NDArray[np.float32]  # x and y in the last axis


@dataclass(frozen=True, slots=True)
class Window:
    """A part of the canvas, which is black wherever it reaches beyond it."""

    left: float  # canvas pixels
    top: float
    step: float  # canvas pixels to one of the view's
    size: tuple[int, int]  # the view's width and height

    def view(self, picture: Halved) -> View:
        # Warping does not average, so it samples finely and the result is reduced.
        fineness = 1 if self.step < 2.5 else 2
        step = self.step / 2 / fineness
        x, y = ((edge + step - 1) / 2 for edge in (self.left, self.top))
        fine = cv2.warpAffine(
            picture,
            np.array([(step, 0, x), (0, step, y)]),
            (self.size[0] * fineness, self.size[1] * fineness),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderValue=_BLACK,
        )
        return np.asarray(cv2.resize(fine, self.size, interpolation=cv2.INTER_AREA), np.uint8)

    def row_at(self, y: float) -> int:
        """The row of a heat map that covers the canvas's row `y`."""
        return max(0, int((y - self.top) / (STRIDE * self.step)))

    def to_canvas(self, cells: Points) -> Points:
        """Canvas pixels for places in a heat map."""
        return np.asarray((cells + 0.5) * STRIDE * self.step + (self.left, self.top), np.float32)
