"""Boxes, and the colours and outline of a signer in pictures of half size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from renderer.canvas import HEIGHT, WIDTH
from renderer.space import Arms
from renderer.tracking.signer import Signer

REDUCTION = 2
Colours = NDArray[np.uint8]  # the last three axes are rows, columns, and Y, U, V
Mask = NDArray[np.bool_]
Map = NDArray[np.float32]

_TORSO = ((-0.1, -0.15), (0.1, -0.15), (0.3, 0.05), (0.22, 4), (-0.22, 4), (-0.3, 0.05))


@dataclass(frozen=True, slots=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    def moved(self, scale: float, x: float = 0, y: float = 0) -> "Box":
        return Box(
            self.left * scale + x,
            self.top * scale + y,
            self.right * scale + x,
            self.bottom * scale + y,
        )

    def grown(self, margin: float) -> "Box":
        return self.inset(-margin, -margin)

    def inset(self, x: float, y: float) -> "Box":
        return Box(self.left + x, self.top + y, self.right - x, self.bottom - y)

    def joined(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )

    def even(self) -> "Box":
        """On the grid of the colour planes."""
        return Box(*(2 * edge for edge in self.moved(1 / 2).edges))

    def holds(self, other: "Box") -> bool:
        return self.shared_with(other) == other

    def shared_with(self, other: "Box") -> "Box":
        return Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.height, 0)

    @property
    def edges(self) -> tuple[int, int, int, int]:
        return round(self.left), round(self.top), round(self.right), round(self.bottom)

    @property
    def slices(self) -> tuple[slice, slice]:
        left, top, right, bottom = (max(edge, 0) for edge in self.edges)
        return slice(top, bottom), slice(left, right)


CANVAS = Box(0, 0, WIDTH, HEIGHT)


def ranked(images: Iterable[NDArray[Any]], rank: int) -> NDArray[np.uint8]:
    """Each pixel's `rank`-th least value. NumPy's sort is slow across a few large images."""
    least: list[NDArray[np.uint8]] = []
    for image in images:
        for place, kept in enumerate(least):
            least[place], image = np.minimum(kept, image), np.maximum(kept, image)
        if len(least) <= rank:
            least.append(image)
    return least[-1]


def figure(shape: Sequence[int], signer: Signer, arms: Arms | None, margin: float) -> Mask:
    """Where the face, the torso and any arms surely are, grown by `margin` shoulder widths."""
    unit = signer.shoulder_width / REDUCTION
    origin = np.array([signer.x, signer.y]) / REDUCTION
    mask = np.zeros(shape[:2], np.uint8)

    def stroke(points: Sequence[Sequence[float]] | Arms, radius: float) -> NDArray[np.int32]:
        pixels = np.array(np.rint(np.array(points) * unit + origin), np.int32)
        cv2.polylines(mask, [pixels], False, (1,), max(1, round(2 * (radius + margin) * unit)))
        return pixels

    cv2.fillPoly(mask, [stroke([*_TORSO, _TORSO[0]], 0)], (1,))
    stroke([(0, -0.65), (0, -0.3)], 0.08)
    for side, arm in zip((-1, 1), () if arms is None else arms, strict=False):
        stroke([(side * 0.45, 0), *arm], 0)
    return mask.view(np.bool_)


def typical_colour(stills: Colours, signer: Signer, part: Box) -> Map:
    """The brighter half of a part of the body, which leaves out eyes, beard and folds."""
    box = part.moved(signer.shoulder_width, signer.x, signer.y).moved(1 / REDUCTION)
    left, top, right, bottom = np.clip(box.edges, 0, np.array(stills.shape[2:0:-1] * 2) - 1)
    pixels = stills[:, top : bottom + 1, left : right + 1].reshape(-1, 3)
    return np.asarray(
        np.median(pixels[pixels[:, 0] >= np.median(pixels[:, 0])], axis=0), np.float32
    )
