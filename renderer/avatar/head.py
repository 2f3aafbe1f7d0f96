"""The head: hair, ears and nose placed by its turn, nod and tilt, around the face's landmarks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from renderer.avatar import palette
from renderer.avatar.pen import CIRCLE, Path, Pen, curve, flat
from renderer.avatar.raster import Floats
from renderer.poses.skeleton import FACE_POINTS

_OVAL = FACE_POINTS["oval"]
_TOP, _LEFT_CHEEK, _CHIN, _RIGHT_CHEEK = _OVAL[[0, 8, 18, 28]]
_JAW = _OVAL[7:30]

# Shapes are in half face widths from between the cheeks: to the picture's right, down, forward.
_SKULL_CENTRE, _SKULL_RADII = (0, -0.56, -0.08), np.array([1.13, 1.12, 1.2])
_HAIRLINE = np.array(
    [
        *((-0.93, -0.45, 0.2), (-0.88, -0.85, 0.42), (-0.6, -1.12, 0.7), (-0.42, -1.27, 0.72)),
        *((-0.42, -1.27, 0.72), (-0.05, -1.1, 0.88), (0.5, -1.04, 0.78), (0.86, -0.84, 0.42)),
        (0.93, -0.45, 0.2),
    ]
)
_QUIFF = np.array(
    [
        *((-0.55, -1.3, 0.6), (-0.5, -1.66, 0.3), (0.1, -1.84, 0.3), (0.85, -1.6, 0.2)),
        *((1.2, -0.95, 0.1), (0.6, -0.9, 0.6)),
    ]
)
_SHINE = np.array([(-0.3, -1.4, 0.62), (0.1, -1.55, 0.55), (0.6, -1.42, 0.45), (0.88, -1.1, 0.35)])
_EAR = np.array(
    [(0.9, -0.15, 0), (1.08, -0.36, -0.2), (1.22, -0.18, -0.3), (1.14, 0.2, -0.2), (0.92, 0.42, 0)]
)
_EAR_FOLD = np.array([(1.03, -0.15, -0.1), (1.13, -0.16, -0.2), (1.05, 0.16, -0.1)])
_MIRROR = np.array([-1, 1, 1])


@dataclass(frozen=True)
class Head:
    points: Path  # every landmark
    centre: complex
    depth: float
    axes: Path  # right, down and forward as they are seen, each half a face wide
    size: float  # half the face's width

    def offset(self, shape: ArrayLike) -> Path:
        return np.asarray(np.asarray(shape) @ self.axes)

    def place(self, shape: ArrayLike) -> Path:
        return self.centre + self.offset(shape)

    def jaw(self) -> Path:
        return self.points[_JAW]

    def nape(self) -> Path:
        return self.place([(-0.66, 0.55, -0.1), (0.66, 0.55, -0.1)])

    def bounds(self) -> Path:
        return np.append(self.jaw(), self.centre + 2 * self.size * CIRCLE)


def locate(points: Floats) -> Head:
    across = (points[_LEFT_CHEEK] - points[_RIGHT_CHEEK]) / 2
    size = float(np.sqrt(across @ across)) + 1e-6
    down = points[_CHIN] - points[_TOP]
    down -= across * (down @ across) / size**2
    down *= size / (np.sqrt(down @ down) + 1e-6)
    forward = (down[[1, 2]] * across[[2, 0]] - down[[2, 0]] * across[[1, 2]]) / size
    x, y, depth = points[_RIGHT_CHEEK] + across
    axes = flat(np.array([across[:2], down[:2], forward]))
    return Head(flat(points), complex(x, y), float(depth), axes, size)


def _skull(head: Head) -> Path:
    """The outline of an ellipsoid: in each direction, its farthest point."""
    axes = head.axes * _SKULL_RADII
    pull = (CIRCLE[:, None].conj() * axes).real
    pull /= np.sqrt(np.vecdot(pull, pull))[:, None] + 1e-9
    return np.asarray(head.place(_SKULL_CENTRE) + pull @ axes)


def draw_head(pen: Pen, head: Head) -> list[Path]:
    """Draw all but the features, and return the outlines that were filled."""
    skull = _skull(head)
    face = curve(np.concatenate([head.place(_HAIRLINE), head.jaw()]))
    pen.fill(skull, palette.HAIR)
    pen.fill(curve(head.place(_QUIFF)), palette.HAIR)
    pen.stroke(curve(head.place(_SHINE), closed=False), palette.HAIR_SHINE, 0.1 * head.size)
    for ear, fold in ((_EAR, _EAR_FOLD), (_EAR[::-1] * _MIRROR, _EAR_FOLD * _MIRROR)):
        pen.outlined(curve(head.place(ear)), palette.FACE, palette.INK, 1.0)
        pen.stroke(curve(head.place(fold), closed=False), palette.FACE_LINE, 0.7)
    pen.outlined(face, palette.FACE, palette.INK, 1.1)
    return [skull, face]
