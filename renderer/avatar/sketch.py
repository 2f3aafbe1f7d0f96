"""Flat artwork that follows a few moving anchors, filled by OpenCV to a fraction of a pixel.

Every corner of every shape is a fixed weighted sum of the anchors. Curves, outlines and brush
strokes are therefore worked out once, and a frame costs one product and the fills.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from renderer.avatar.palette import Colour

Image = NDArray[np.uint8]
# Points and directions on the canvas as x + iy, so that a product turns and scales them.
Points = NDArray[np.complex128]
# Of shape (corners, anchors): each corner's weights.
Shape = NDArray[np.complex128]

_FRACTION_BITS = 6


class Surface(NamedTuple):
    image: Image
    corner: complex = 0  # where its first pixel lies on the canvas
    zoom: int = 1


def flat(points: NDArray[np.float64]) -> Points:
    """The x and y in the last axis."""
    return points[..., 0] + 1j * points[..., 1]


def unit(vectors: Points) -> Points:
    return vectors / (np.abs(vectors) + 1e-9)


def circle(corners: int) -> Shape:
    """Clockwise, as a column: its product with an anchor is a circle of that radius."""
    return np.exp(2j * np.pi * np.arange(corners) / corners)[:, None]


def curve(shape: Shape, *, closed: bool = True, rounds: int = 2) -> Shape:
    """Corners cut by Chaikin's rule. One that is given twice stays sharp."""
    for _ in range(rounds):
        following = np.roll(shape, -1, axis=0)
        cut = np.hstack([3 * shape + following, shape + 3 * following]).reshape(-1, shape.shape[1])
        shape = cut / 4 if closed else np.vstack([shape[0], cut[1:-3] / 4, shape[-1]])
    return shape


@contextmanager
def finer(image: Image, around: Points) -> Iterator[Surface]:
    """The box around some points, at twice the resolution: OpenCV's lines are coarse."""
    left, top = (max(int(axis.min()), 0) for axis in (around.real, around.imag))
    right, bottom = (max(int(axis.max()), 0) for axis in (around.real, around.imag))
    window = image[top:bottom, left:right]
    if not window.size:
        yield Surface(image)
        return
    doubled = np.asarray(
        cv2.resize(window, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST), np.uint8
    )
    yield Surface(doubled, complex(left - 0.25, top - 0.25), 2)
    window[:] = cv2.resize(doubled, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


class Sketch:
    """Shapes in the order of painting. Line widths are pixels when the anchors are `usual`."""

    def __init__(self, usual: Points) -> None:
        self._usual = usual
        self._shapes: list[Shape] = []
        self._fills: list[tuple[slice, Colour]] = []

    def __len__(self) -> int:
        return len(self._shapes)

    def fill(self, shape: Shape, colour: Colour) -> None:
        first = sum(map(len, self._shapes))
        self._shapes.append(shape)
        self._fills.append((slice(first, first + len(shape)), colour))

    def border(self, shape: Shape, colour: Colour, width: float, turn: Shape) -> None:
        """Fill a clockwise shape grown by `width`. The border turns with the anchor `turn`."""
        around = np.roll(shape, -1, axis=0) - np.roll(shape, 1, axis=0)
        self.fill(shape + width * self._normals(around, turn), colour)

    def stroke(self, line: Shape, colour: Colour, width: float, turn: Shape) -> None:
        """A line that thins towards its ends, as a brush draws it."""
        taper = np.sqrt(np.sin(np.linspace(0.1, np.pi - 0.1, len(line))))[:, None]
        aside = width / 2 * taper * self._normals(np.gradient(line, axis=0), turn)
        self.fill(np.vstack([line + aside, (line - aside)[::-1]]), colour)

    def draw(self, surface: Surface, anchors: Points, colour: Colour | None = None) -> None:
        weights, which, starts = self._terms
        points = np.add.reduceat(weights * anchors[which], starts)
        fixed = (points - surface.corner) * (surface.zoom << _FRACTION_BITS)
        corners = fixed.view(np.float64).astype(np.int32).reshape(-1, 2)
        for span, own in self._fills:
            cv2.fillPoly(surface.image, [corners[span]], colour or own, cv2.LINE_AA, _FRACTION_BITS)

    def _normals(self, tangents: Shape, turn: Shape) -> Shape:
        directions = unit((tangents * self._usual).sum(axis=1, keepdims=True))
        return np.asarray(-1j * directions * turn / (turn * self._usual).sum())

    @cached_property
    def _terms(self) -> tuple[Points, NDArray[np.intp], NDArray[np.intp]]:
        """The weights that are not zero, their anchors, and where each corner's begin."""
        weights = np.vstack(self._shapes)
        corners, which = np.nonzero(weights)
        return weights[corners, which], which, np.searchsorted(corners, range(len(weights)))
