"""A depth buffer into which rounded limbs are drawn, and its lighting."""

from dataclasses import dataclass
from math import hypot, sqrt

import cv2
import numpy as np
from numba import njit

from renderer.tracking.training.chance import SIDE, Chance, Field, Image, Vector

# What a pixel shows. The network learns these beside the joints, which speeds its training.
BACKGROUND, TORSO, HEAD = range(3)
UPPER_ARM, FOREARM, HAND = 3, 5, 7  # on the picture's left; one more for the other side
PARTS = 9


@dataclass(frozen=True, slots=True)
class Relief:
    colours: Image  # RGB, unlit
    depths: Field  # pixels towards the camera
    parts: Image

    def copy(self) -> "Relief":
        return Relief(self.colours.copy(), self.depths.copy(), self.parts.copy())

    def add_limbs(self, limbs: Vector, part: int, texture: Image, cut: bool = False) -> None:
        """`limbs` is (n, 2 ends, x y z radius) in pixels. `cut` ends the last one like a sleeve."""
        _draw_limbs(self.colours, self.depths, self.parts, limbs, part, texture, cut)

    def lit(self, chance: Chance) -> Image:
        light = chance.vector(0.55, 0.35, 0) + np.array([0, -0.35, 1])
        ambient = 1.0 if chance.happens(0.04) else chance.uniform(0.25, 0.88)
        reach = chance.choice((5, 9, 15))
        return _light(
            self.colours,
            self.depths,
            cv2.blur(self.depths, (reach, reach)).astype(np.float32, copy=False),
            self.parts,
            light / hypot(*light),
            ambient,
            chance.uniform(0, 0.9) * (1 - ambient),
            chance.uniform(0, 0.9) * (1 - ambient),
            chance.uniform(0, 70) * chance.random() * (1 - ambient),
        )


@njit(cache=True, fastmath=True)
def _draw_limbs(
    colours: Image, depths: Field, parts: Image, limbs: Vector, part: int, texture: Image, cut: bool
) -> None:
    for number in range(len(limbs)):
        x0, y0, z0, r0 = limbs[number, 0]
        x1, y1, z1, r1 = limbs[number, 1]
        dx, dy, dz, dr = x1 - x0, y1 - y0, z1 - z0, r1 - r0
        flat = dx * dx + dy * dy + 1e-6
        slope = dz / sqrt((flat + dz * dz) * flat)
        margin = r0 + max(dr, 0) + 1
        left, right = int(x0 + min(dx, 0) - margin), int(x0 + max(dx, 0) + margin) + 1
        top, bottom = int(y0 + min(dy, 0) - margin), int(y0 + max(dy, 0) + margin) + 1
        for y in range(max(top, 0), min(bottom, SIDE)):
            for x in range(max(left, 0), min(right, SIDE)):
                # The limb is a row of balls; find the one that comes nearest the camera here.
                along = ((x - x0) * dx + (y - y0) * dy) / flat
                aside = (x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2
                room = (r0 + dr * min(max(along, 0), 1)) ** 2 - aside
                if room <= 0:
                    continue
                along += slope * sqrt(room)
                if cut and along > 1 and number == len(limbs) - 1:
                    continue
                along = min(max(along, 0), 1)
                room = (r0 + dr * along) ** 2
                room -= (x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2
                z = z0 + along * dz + sqrt(max(room, 0.0))
                if room > 0 and z > depths[y, x]:
                    depths[y, x], parts[y, x] = z, part
                    for channel in range(3):
                        colours[y, x, channel] = texture[y, x, channel]


@njit(cache=True, fastmath=True)
def _light(
    colours: Image,
    depths: Field,
    surroundings: Field,
    parts: Image,
    light: Vector,
    ambient: float,
    hollows: float,
    shadows: float,
    gloss: float,
) -> Image:
    picture = np.empty_like(colours)
    for y in range(SIDE):
        for x in range(SIDE):
            z, brightness, shine = depths[y, x], 1.0, 0.0
            if parts[y, x] != BACKGROUND:
                dx = _gentler(z - depths[y, max(x - 1, 0)], depths[y, min(x + 1, SIDE - 1)] - z)
                dy = _gentler(z - depths[max(y - 1, 0), x], depths[min(y + 1, SIDE - 1), x] - z)
                facing = (light[2] - dx * light[0] - dy * light[1]) / sqrt(1 + dx * dx + dy * dy)
                facing = max(facing, 0)
                brightness = ambient + (1 - ambient) * facing * 1.15
                brightness *= 1 - hollows * min(max(surroundings[y, x] - z, 0) / 6, 0.8)
                shine = gloss * facing**8 * (parts[y, x] == HEAD or parts[y, x] >= FOREARM)
            shade = 0.0
            for step in (6, 14, 26):
                row = min(max(int(y + light[1] * step), 0), SIDE - 1)
                column = min(max(int(x + light[0] * step), 0), SIDE - 1)
                shade += min(max(surroundings[row, column] - z - step * 0.7, 0) / 24, 0.33)
            brightness *= 1 - shadows * shade
            for channel in range(3):
                picture[y, x, channel] = min(colours[y, x, channel] * brightness + shine, 255)
    return picture


@njit(cache=True, fastmath=True)
def _gentler(before: float, after: float) -> float:
    """The slope on the side that does not cross an outline."""
    return before if abs(before) < abs(after) else after
