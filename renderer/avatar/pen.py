"""Smooth shapes, drawn with OpenCV to a fraction of a pixel."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from renderer.avatar.palette import Colour

Image = NDArray[np.uint8]
# Points of the canvas as x + iy, so that a quarter turn is a product with 1j.
Path = NDArray[np.complex128]

CIRCLE: Path = np.exp(2j * np.pi * np.arange(24) / 24)
_FRACTION_BITS = 6


def flat(points: NDArray[np.float64]) -> Path:
    """The x and y in the last axis."""
    return points[..., 0] + 1j * points[..., 1]


def unit(vectors: Path) -> Path:
    return vectors / (np.abs(vectors) + 1e-9)


def curve(points: Path, *, closed: bool = True) -> Path:
    """The points with their corners rounded off. A point given twice stays a corner."""
    return _corner_cutting(len(points), closed) @ points


@cache
def _corner_cutting(count: int, closed: bool) -> Path:
    """Two rounds of Chaikin's rule, as a matrix."""
    rows = np.eye(count, dtype=np.complex128)
    for _ in range(2):
        following = np.roll(rows, -1, axis=0)
        cut = np.stack([3 * rows + following, rows + 3 * following], axis=1).reshape(-1, count) / 4
        rows = cut if closed else np.vstack([rows[0], cut[1:-3], rows[-1]])
    return rows


@cache
def _taper(count: int) -> NDArray[np.float64]:
    return np.sqrt(np.sin(np.linspace(0.12, np.pi - 0.12, count)))


@dataclass(frozen=True)
class Pen:
    image: Image
    corner: complex = 0  # where the image's first pixel lies on the canvas
    zoom: int = 1

    def fill(self, outline: Path, colour: Colour) -> None:
        fixed = (outline - self.corner) * (self.zoom << _FRACTION_BITS)
        corners = fixed.view(np.float64).astype(np.int32).reshape(1, -1, 2)
        cv2.fillPoly(self.image, list(corners), colour, cv2.LINE_AA, _FRACTION_BITS)

    def outlined(self, outline: Path, colour: Colour, ink: Colour, width: float) -> None:
        """Fill a clockwise outline, with a line around it."""
        ring = np.concatenate([outline[-1:], outline, outline[:1]])
        self.fill(outline - 1j * width * unit(ring[2:] - ring[:-2]), ink)
        self.fill(outline, colour)

    def stroke(self, line: Path, colour: Colour, width: float) -> None:
        """A line that thins towards its ends, as a brush draws it."""
        padded = np.concatenate([line[:1], line, line[-1:]])
        aside = unit(padded[2:] - padded[:-2]) * (0.5j * width * _taper(len(line)))
        self.fill(np.concatenate([line + aside, (line - aside)[::-1]]), colour)

    @contextmanager
    def within(self, outline: Path) -> Iterator["Pen"]:
        """A pen whose marks show only inside the outline."""
        window, corner = self._window(outline)
        inner = Pen(window.copy(), corner, self.zoom)
        yield inner
        if window.size:
            mask = Pen(np.zeros(window.shape[:2], np.uint8), corner, self.zoom)
            mask.fill(outline, (255, 255, 255))
            window[:] = cv2.copyTo(inner.image, mask.image >> 7, window.copy())

    @contextmanager
    def finer(self, outline: Path) -> Iterator["Pen"]:
        """A pen for the outline's box, at twice the resolution: OpenCV's own edges are coarse."""
        window, corner = self._window(outline)
        if not window.size:
            yield self
            return
        doubled = cv2.resize(window, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
        yield Pen(np.asarray(doubled, np.uint8), corner - (0.25 + 0.25j) / self.zoom, self.zoom * 2)
        window[:] = cv2.resize(doubled, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)

    def _window(self, outline: Path) -> tuple[Image, complex]:
        pixels = (outline - self.corner) * self.zoom
        left, top = (max(int(axis.min()) - 3, 0) for axis in (pixels.real, pixels.imag))
        right, bottom = (max(int(axis.max()) + 5, 0) for axis in (pixels.real, pixels.imag))
        return self.image[top:bottom, left:right], self.corner + complex(left, top) / self.zoom
