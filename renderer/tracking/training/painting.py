"""A random camera, and flat shapes painted in the signer's own lengths."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, degrees, sin

import cv2
import numpy as np

from renderer.tracking.training.chance import SIDE, Chance, Field, Image, Vector

Points = Sequence[tuple[float, float]] | Vector
Paint = Vector | int
_FRACTION_BITS = 3
_FINE = 1 << _FRACTION_BITS


@dataclass(frozen=True, slots=True)
class Pen:
    """Paints in lengths of `unit` pixels from `origin`, turned clockwise by `roll`."""

    origin: Vector
    unit: float
    roll: float

    def place(self, points: Points) -> Vector:
        c, s = cos(self.roll) * self.unit, sin(self.roll) * self.unit
        return np.asarray(np.asarray(points) @ np.array([[c, s], [-s, c]]) + self.origin)

    def polygon(self, image: Image, points: Points, paint: Paint) -> None:
        cv2.fillPoly(image, [self._fine(points)], _scalar(paint), shift=_FRACTION_BITS)

    def line(self, image: Image, points: Points, paint: Paint, width: float) -> None:
        thickness = max(1, round(width * self.unit))
        cv2.polylines(
            image, [self._fine(points)], False, _scalar(paint), thickness, shift=_FRACTION_BITS
        )

    def oval(
        self, image: Image, x: float, y: float, radii: Sequence[float], paint: Paint, line: int = -1
    ) -> None:
        size = [2 * radius * self.unit for radius in radii]
        box = (self.place([(x, y)])[0].tolist(), size, degrees(self.roll))
        cv2.ellipse(image, box, _scalar(paint), line)

    def _fine(self, points: Points) -> cv2.typing.MatLike:
        return (self.place(points) * _FINE).astype(np.int32)


@dataclass(frozen=True, slots=True)
class Camera:
    pen: Pen
    yaw: float
    pitch: float
    distance: float  # shoulder widths

    def project(self, points: Vector, radii: Vector | float = 0.0) -> Vector:
        """x, y, z and radius in pixels, for balls whose x, y and z are in the last axis."""
        x, y, z = points[..., 0], points[..., 1], points[..., 2]
        nearness = self.distance / (self.distance - z)
        balls = np.empty((*x.shape, 4))
        balls[..., 0] = (x + z * self.yaw) * nearness
        balls[..., 1] = (y - 0.2 + z * self.pitch) * nearness + 0.2
        balls[..., :2] = self.pen.place(balls[..., :2])
        balls[..., 2] = z * self.pen.unit
        balls[..., 3] = radii * nearness * self.pen.unit
        return balls


def symmetric(half: Points) -> Vector:
    """An outline from its right half, top to bottom."""
    points = np.asarray(half, float)
    return np.concatenate([points, points[::-1] * [-1, 1]])


def varied(image: Image, variation: Field) -> Image:
    """`image`, brighter by the share that `variation` gives for each pixel."""
    gains = cv2.cvtColor(cv2.convertScaleAbs(variation, alpha=128, beta=128), cv2.COLOR_GRAY2RGB)
    return np.asarray(cv2.multiply(image, gains, scale=1 / 128), np.uint8)


def write(chance: Chance, image: Image, x: float, y: float, colour: Vector) -> None:
    """Some letters, such as a publisher's mark or a print on a shirt, centred on `x`."""
    text = "".join(chance.choices("ABCDEGHKLMNOPRSTUW@aeghnrs.24", k=chance.randint(3, 9)))
    size = chance.uniform(0.3, 0.8)
    start = (round(x - len(text) * size * 9), round(y))
    font = cv2.FONT_HERSHEY_SIMPLEX
    cv2.putText(image, text, start, font, size, _scalar(colour), chance.randint(1, 2))


def blank() -> Image:
    return np.zeros((SIDE, SIDE), np.uint8)


def _scalar(paint: Paint) -> list[float]:
    return [paint] if isinstance(paint, int) else list(paint.tolist())
