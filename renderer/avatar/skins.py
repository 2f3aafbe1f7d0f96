"""What is printed on each part of an arm: creases, knuckles, nails and the cuff."""

from enum import IntEnum

import cv2
import numpy as np

from renderer.avatar import palette
from renderer.avatar.pen import CIRCLE, Image, Path, Pen, curve

_SIDE = 96


class Tile(IntEnum):
    """A tile's x runs towards the fingertips, from 0 to 1, and its y towards the little finger."""

    PALM = 0  # the wrist is at (0.1, 0.5), the knuckles at (0.9, 0.25) to (0.8, 0.75)
    PLAIN = 1
    MIDDLE = 2  # a finger's middle bone, between joints at 0.25 and 0.75
    TIP = 3  # the centre of the fingertip is at 0.7, and the finger's radius is 0.25
    FOREARM = 4  # the wrist is at 1


def _line(*points: complex) -> Path:
    return curve(np.array(points) * _SIDE, closed=False)


def _tile(tile: Tile) -> Image:
    front, back = (
        Pen(np.full((_SIDE, _SIDE, 3), colour, np.uint8))
        for colour in (palette.PALM, palette.HAND_BACK)
    )
    softness = 1.6
    if tile is Tile.PALM:
        softness = 0.6
        for crease in (
            _line(0.72 + 0.2j, 0.6 + 0.42j, 0.35 + 0.5j, 0.18 + 0.46j),
            _line(0.82 + 0.36j, 0.7 + 0.52j, 0.66 + 0.84j),
        ):
            front.stroke(crease, palette.PALM_CREASE, 1.2)
        for knuckle in (0.88 + 0.25j, 0.9 + 0.43j, 0.86 + 0.6j, 0.8 + 0.76j):
            arch = _line(knuckle - 0.03 - 0.05j, knuckle + 0.03, knuckle - 0.03 + 0.05j)
            back.stroke(arch, palette.KNUCKLE, 1.4)
            tendon = knuckle + (0.1 + 0.5j - knuckle) * np.array([0.16, 0.3, 0.48])
            back.stroke(_line(*tendon), palette.TENDON, 1.0)
    elif tile is Tile.MIDDLE:
        for joint in (0.3, 0.72):
            front.stroke(_line(joint + 0.3j, joint + 0.5j, joint + 0.7j), palette.PALM_CREASE, 2)
        back.stroke(_line(0.29 + 0.35j, 0.35 + 0.5j, 0.29 + 0.65j), palette.KNUCKLE, 2.5)
    elif tile is Tile.TIP:
        nail = (0.68 + 0.5j + 0.2 * CIRCLE.real + 0.14j * CIRCLE.imag) * _SIDE
        back.outlined(nail, palette.NAIL, palette.KNUCKLE, 3)
    elif tile is Tile.FOREARM:
        softness = 0.8
        for pen in (front, back):
            for end, colour in ((0.66, palette.SEAM), (0.63, palette.TRIM), (0.4, palette.SLEEVE)):
                pen.image[:, : round(end * _SIDE)] = colour
    # Blurred to about a pixel of the canvas, so that the nearest texel is a smooth sample.
    return np.dstack([cv2.GaussianBlur(pen.image, (0, 0), softness) for pen in (front, back)])


SKINS: Image = np.stack([_tile(tile) for tile in Tile])
