"""A picture's colours, changed in one pass: the light corrected and the backdrop replaced."""

from dataclasses import dataclass

import numpy as np

from renderer.canvas import BLACK, Picture, planes
from renderer.imaging import small_luma
from renderer.space import BACKDROP_YUV
from renderer.video.backdrop import f, kernel, matte
from renderer.video.scene import Map

_BLACK = f(BLACK[0])
_TARGET_Y, _TARGET_U, _TARGET_V = np.array(BACKDROP_YUV, np.float32)


@dataclass(frozen=True, slots=True)
class Grade:
    light: Map  # see `light_for`
    backdrop: Map | None  # Y, U and V planes at half size; None leaves it as it was filmed
    spill: Map

    def apply(self, picture: Picture, weights: Map) -> None:
        """Change `picture` in place. The higher its weight, the likelier a pixel is kept."""
        luma, u, v = planes(picture)
        planar = np.array([small_luma(picture), u, v], np.float32)
        if (backdrop := self.backdrop) is None:
            backdrop = planar
            shaded = kept = np.ones(u.shape, np.float32)
        else:
            shaded, kept = matte(planar, backdrop, weights)
        u[:], v[:] = _colours(planar, backdrop, shaded, kept, self.light, self.spill)
        gain, offset = _levels(backdrop[0], shaded, kept, self.light[0, 0])
        _scale(luma, gain, offset)


@kernel
def _colours(
    seen: Map, behind: Map, shaded: Map, kept: Map, light: Map, spill: Map
) -> tuple[Picture, Picture]:
    u, v = np.empty(kept.shape, np.uint8), np.empty(kept.shape, np.uint8)
    blue_spill, red_spill, saturation = spill[0], spill[1], light[1, 1]
    blue_cast, red_cast = light[1, 0], light[2, 0]
    for y in range(kept.shape[0]):
        for x in range(kept.shape[1]):
            shade, own = shaded[y, x], kept[y, x]
            blue = shade * (seen[1, y, x] - f(128)) + (own - shade) * (behind[1, y, x] - f(128))
            red = shade * (seen[2, y, x] - f(128)) + (own - shade) * (behind[2, y, x] - f(128))
            tint = max(blue * blue_spill + red * red_spill, f(0))
            lit = own * (seen[0, y, x] - _BLACK)
            blue = (blue - tint * blue_spill) * saturation + lit * blue_cast + own * f(128)
            red = (red - tint * red_spill) * saturation + lit * red_cast + own * f(128)
            u[y, x] = _level(blue + (f(1) - own) * _TARGET_U)
            v[y, x] = _level(red + (f(1) - own) * _TARGET_V)
    return u, v


@kernel
def _levels(behind: Map, shaded: Map, kept: Map, exposure: f) -> tuple[Map, Map]:
    """The gain and offset for luma, which is twice as fine as they are."""
    brighter = exposure - f(1)
    offset = (f(1) - kept) * _TARGET_Y + (kept - shaded) * behind - kept * brighter * _BLACK
    return shaded + kept * brighter, offset


@kernel
def _scale(luma: Picture, gain: Map, offset: Map) -> None:
    """Enlarging a row at a time keeps the maps in the cache."""
    gains, offsets = np.empty(luma.shape[1], np.float32), np.empty(luma.shape[1], np.float32)
    scratch = np.empty(gain.shape[1] + 2, np.float32)
    for y in range(luma.shape[0]):
        near, far = y // 2, min(max(y // 2 + 2 * (y % 2) - 1, 0), len(gain) - 1)
        _enlarge(gain[near], gain[far], scratch, gains)
        _enlarge(offset[near], offset[far], scratch, offsets)
        for x in range(luma.shape[1]):
            luma[y, x] = _level(f(luma[y, x]) * gains[x] + offsets[x])


@kernel
def _enlarge(near: Map, far: Map, row: Map, out: Map) -> None:
    for x in range(len(near)):
        row[x + 1] = f(0.75) * near[x] + f(0.25) * far[x]
    row[0], row[-1] = row[1], row[-2]
    for x in range(len(near)):
        out[2 * x] = f(0.75) * row[x + 1] + f(0.25) * row[x]
        out[2 * x + 1] = f(0.75) * row[x + 1] + f(0.25) * row[x + 2]


@kernel
def _level(value: f) -> np.int32:
    return np.int32(min(max(value + f(0.5), f(16)), f(235)))
