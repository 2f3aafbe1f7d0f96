"""A picture's colours, changed in one pass: the light corrected and the backdrop replaced."""

from dataclasses import dataclass

import cv2
import numpy as np
from numba import njit

from renderer.canvas import BLACK, Picture, planes
from renderer.space import BACKDROP_YUV
from renderer.video.backdrop import matte
from renderer.video.scene import Colours, Map, colours_of

_BLACK, _TARGET = np.array([BLACK, BACKDROP_YUV], np.float32)


@dataclass(frozen=True, slots=True)
class Grade:
    light: Map  # see `light_for`
    backdrop: Map | None  # at half the pictures' size; None leaves it as it was filmed
    spill: Map

    def apply(self, picture: Picture, weights: Map) -> None:
        """Change `picture` in place. The higher its weight, the likelier a pixel is kept."""
        colours = colours_of(picture)
        if (backdrop := self.backdrop) is None:
            backdrop = np.zeros(colours.shape, np.float32)
            shaded = kept = np.ones(colours.shape[:2], np.float32)
        else:
            shaded, kept = matte(colours, backdrop, weights)
        luma, u, v = planes(picture)
        gain, offset = np.empty((2, *u.shape), np.float32)
        _mix(colours, backdrop, shaded, kept, self.light, self.spill, gain, offset, u, v)
        size = luma.shape[::-1]
        _scale(luma, cv2.resize(gain, size), cv2.resize(offset, size))


@njit(cache=True, nogil=True, fastmath=True)
def _mix(
    colours: Colours,
    backdrop: Map,
    shaded: Map,
    kept: Map,
    light: Map,
    spill: Map,
    gain: Map,
    offset: Map,
    u: Picture,
    v: Picture,
) -> None:
    """Write the colour planes, and the gain and offset for luma, which is twice as fine."""
    for y in range(u.shape[0]):
        for x in range(u.shape[1]):
            shade, own, seen, behind = shaded[y, x], kept[y, x], colours[y, x], backdrop[y, x]
            brighter = own * (light[0, 0] - 1)
            gain[y, x] = shade + brighter
            offset[y, x] = (1 - own) * _TARGET[0] + (own - shade) * behind[0] - brighter * _BLACK[0]
            blue = shade * (seen[1] - 128.0) + (own - shade) * (behind[1] - 128)
            red = shade * (seen[2] - 128.0) + (own - shade) * (behind[2] - 128)
            tint = max(blue * spill[0] + red * spill[1], 0.0)
            lit = own * (seen[0] - _BLACK[0])
            blue = (blue - tint * spill[0]) * light[1, 1] + lit * light[1, 0]
            red = (red - tint * spill[1]) * light[2, 2] + lit * light[2, 0]
            u[y, x] = min(max(blue + own * 128 + (1 - own) * _TARGET[1] + 0.5, 16), 240)
            v[y, x] = min(max(red + own * 128 + (1 - own) * _TARGET[2] + 0.5, 16), 240)


@njit(cache=True, nogil=True, fastmath=True)
def _scale(luma: Picture, gain: Map, offset: Map) -> None:
    for y in range(luma.shape[0]):
        for x in range(luma.shape[1]):
            level = np.int32(luma[y, x] * gain[y, x] + offset[y, x] + np.float32(0.5))
            luma[y, x] = min(max(level, 16), 235)
