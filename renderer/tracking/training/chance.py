"""Random numbers, colours and textures for the drawn signers."""

import colorsys
import random
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

SIDE = 192  # pixels of a drawing, which is halved for the network

Vector = NDArray[np.float64]
Image = NDArray[np.uint8]
Field = NDArray[np.float32]

_TEXTURE_SIDE = 512
_TEXTURES = 24
_SKIN_TONES = np.array(
    [(58, 38, 32), (110, 68, 48), (165, 110, 78), (205, 155, 122), (228, 180, 155), (245, 212, 195)]
)


class Chance(random.Random):
    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def vector(self, *deviations: float) -> Vector:
        return np.array([self.gauss(0, deviation) for deviation in deviations])

    def colour(self, darkest: float = 0.04) -> Vector:
        saturation = self.choice((0.15, 0.6, 1, 1)) * self.random()
        value = darkest + (1 - darkest) * self.random() ** 1.4
        return np.array(colorsys.hsv_to_rgb(self.random(), saturation, value * 255))

    def skin(self) -> Vector:
        tone = self.random() ** 0.55 * (len(_SKIN_TONES) - 1)
        darker, lighter = _SKIN_TONES[int(tone) : int(tone) + 2]
        colour = darker + (lighter - darker) * (tone % 1)
        colour += (colour.mean() - colour) * self.choice((0, 0.2, 0.9)) * self.random()
        colour *= np.exp(self.vector(0.03, 0.03, 0.06))
        return np.asarray(colour)

    def mottling(self) -> Field:
        """Blotches of some size, with a deviation of one."""
        return self._piece(_texture(self.randrange(_TEXTURES), creased=False))

    def creases(self) -> Field:
        return self._piece(_texture(self.randrange(_TEXTURES), creased=True))

    def _piece(self, texture: Field) -> Field:
        top, left = (self.randrange(_TEXTURE_SIDE - SIDE) for _ in range(2))
        return texture[top : top + SIDE, left : left + SIDE]


def filled(colour: Vector) -> Image:
    row = np.full((1, SIDE, 3), colour.clip(0, 255), np.uint8)
    return row.repeat(SIDE, axis=0)


@cache
def _texture(number: int, creased: bool) -> Field:
    generator = np.random.default_rng([number, creased])

    def noise(across: float, down: float) -> Field:
        cells = generator.normal(size=(int(_TEXTURE_SIDE / down), int(_TEXTURE_SIDE / across)))
        smooth = cv2.resize(cells, (_TEXTURE_SIDE,) * 2, interpolation=cv2.INTER_CUBIC)
        return smooth.astype(np.float32)

    if creased:
        width = generator.uniform(5, 18)
        y, x = np.mgrid[:_TEXTURE_SIDE, :_TEXTURE_SIDE].astype(np.float32)
        bent = cv2.remap(
            np.abs(noise(width, width * 5)),
            x + 18 * noise(60, 60),
            y + 18 * noise(60, 60),
            cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_REFLECT,
        )
        field = cv2.Sobel(bent, cv2.CV_32F, 1, 0) * noise(30, 30) * width / 8 + 0.5 * bent
    else:
        size = 2 * 1.13**number
        field = noise(size, size) + 0.4 * noise(size / 2, size / 2)
    return np.asarray((field - field.mean()) / field.std(), np.float32)
