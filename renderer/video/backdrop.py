"""A plain backdrop, found in a clip, and how much of each pixel belongs to it.

Nothing is cut out. A colour near the backdrop's is shifted with it and a far one is left alone, so
that a mistake tints a sleeve but never removes a finger.
"""

import cv2
import numpy as np
from numba import njit

from renderer.video.scene import Colours, Map, Mask

kernel = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
f = np.float32  # a plain literal would make a kernel's arithmetic double

_COARSENESS = 4
_SMOOTHNESS = 2.5  # coarse pixels
_MARK_EDGE = 45  # levels; cloth and glare change more gently
_LEAST_SEEN_SHARE = 0.05
_LEAST_PLAIN_SHARE = 0.88
# Unlikeness is counted in what a crease or a shadow may change: 1 is the most.
_FLATTENED = (0.55, 1.1)  # below the first a pixel is backdrop; above the second it keeps its shade
_KEPT = (1.0, 1.8)  # above the second it keeps its colour as well
_LEAST_SKIN_UNLIKENESS = 2.2
CERTAIN_WEIGHT = 5.0  # beyond it, a pixel is kept even if it is just like the backdrop
_EASILY_SEEN = 3.2
_CAUTION = (0.9, 2.4)
_SATURATED = 18  # a backdrop more colourful than this tints the signer's edges
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def find_backdrop(still: Colours, clear: Mask, covered: Mask, skin: Map) -> Map | None:
    """The backdrop's smooth colours, also behind the signer. None unless it is plain.

    `clear` is surely not the signer, and `covered` surely is.
    """
    size = (still.shape[1] // _COARSENESS, still.shape[0] // _COARSENESS)
    coarse = np.asarray(cv2.resize(still, size, interpolation=cv2.INTER_AREA), np.uint8)
    outside, inside = (
        cv2.resize(mask.view(np.uint8), size, interpolation=cv2.INTER_NEAREST) > 0
        for mask in (clear, covered)
    )
    is_soft = cv2.morphologyEx(coarse, cv2.MORPH_GRADIENT, _NEIGHBOURS).max(axis=2) < _MARK_EDGE
    if (outside & is_soft).mean() < _LEAST_SEEN_SHARE:
        return None
    surface = _smoothed(coarse, outside & is_soft)
    for allowed, limit in ((outside, 1.0), (~inside, 0.6), (~inside, 0.6)):
        alike = allowed & (unlikeness(coarse, surface) < limit)
        if not alike.any():
            return None
        surface = _smoothed(coarse, alike)
    surface = np.asarray(cv2.resize(surface, still.shape[1::-1]), np.float32)
    is_plain = np.mean(unlikeness(still, surface)[clear] < 1) >= _LEAST_PLAIN_SHARE
    return surface if is_plain and _contrast(skin, surface) >= _LEAST_SKIN_UNLIKENESS else None


def caution(backdrop: Map, skin: Map, clothes: Map) -> float:
    """How much more readily a pixel near the signer is kept, as skin or clothes are hard to see."""
    least = min(_contrast(skin, backdrop), _contrast(clothes, backdrop))
    return float(np.clip(_EASILY_SEEN / max(least, 0.1), *_CAUTION))


def matte(planar: Map, backdrop: Map, weights: Map) -> tuple[Map, Map]:
    """How far each pixel keeps its difference from the backdrop, and how far its own colour.

    The first two have Y, U and V along the first axis, so that the kernels can use vectors.
    """
    unlike = _unlikeness(*planar, *backdrop) * weights + np.maximum(weights - CERTAIN_WEIGHT, 0)
    least, most = (np.asarray(of(unlike, _NEIGHBOURS), f) for of in (cv2.erode, cv2.dilate))
    return _shades(unlike, least, most)


def spill(backdrop: Map, skin: Map) -> Map:
    """The direction, in U and V, of a coloured backdrop's tint. Zero if skin shares it."""
    tint = backdrop[::8, ::8, 1:].mean(axis=(0, 1)) - 128
    strength = float(np.linalg.norm(tint))
    is_foreign = strength >= _SATURATED and tint @ (skin[1:] - 128) <= 0
    return np.asarray(tint * is_foreign / max(strength, 1), np.float32)


def unlikeness(colours: Colours, backdrop: Map) -> Map:
    return _unlikeness(
        *(np.array(image[..., n], f) for image in (colours, backdrop) for n in range(3))
    )


def _contrast(colour: Map, backdrop: Map) -> float:
    """With the tenth of the backdrop that is most like `colour`."""
    sample = np.ascontiguousarray(backdrop[::4, ::4])
    everywhere = np.full(sample.shape, colour, np.uint8)
    return float(np.percentile(unlikeness(everywhere, sample), 10))


def _smoothed(colours: Colours, known: Mask) -> Map:
    """A blur of the known pixels, which reaches further wherever few are near."""
    weighted = np.dstack([colours, np.ones(known.shape)]).astype(np.float32) * known[..., None]
    near, far = (cv2.GaussianBlur(weighted, (0, 0), _SMOOTHNESS * reach) for reach in (1, 3))
    total = near + 0.02 * far + 1e-5 * weighted.mean(axis=(0, 1))
    return np.asarray(total[..., :3] / total[..., 3:], np.float32)


@kernel
def _unlikeness(y: Map, u: Map, v: Map, back_y: Map, back_u: Map, back_v: Map) -> Map:
    out = np.empty_like(y)
    for row in range(y.shape[0]):
        for x in range(y.shape[1]):
            light, lighter = max(back_y[row, x] - f(16), f(8)), y[row, x] - back_y[row, x]
            shade = lighter / (f(9) + light * (f(0.12) if lighter > 0 else f(0.24)))
            # A shadow takes colour away with the light.
            dimming = min(max(f(1) + lighter / light, f(0.6)), f(1.1))
            blue, red = (back_u[row, x] - f(128)) * dimming, (back_v[row, x] - f(128)) * dimming
            bluer, redder = u[row, x] - f(128) - blue, v[row, x] - f(128) - red
            tint = (bluer * bluer + redder * redder) / (f(30) + f(0.05) * (blue * blue + red * red))
            out[row, x] = np.sqrt(shade * shade + tint)
    return out


@kernel
def _ramp(value: f, limits: tuple[float, float]) -> f:
    return min(max((value - f(limits[0])) * f(1 / (limits[1] - limits[0])), f(0)), f(1))


@kernel
def _shades(unlike: Map, least: Map, most: Map) -> tuple[Map, Map]:
    shaded, kept = np.empty_like(unlike), np.empty_like(unlike)
    for row in range(unlike.shape[0]):
        for x in range(unlike.shape[1]):
            # A pixel on the outline is partly backdrop, however unlike it is.
            here, inside = unlike[row, x], _ramp(least[row, x], _KEPT)
            share = inside + (f(1) - inside) * here / (most[row, x] + f(1e-6))
            shaded[row, x], kept[row, x] = _ramp(here, _FLATTENED), _ramp(here, _KEPT) * share
    return shaded, kept
