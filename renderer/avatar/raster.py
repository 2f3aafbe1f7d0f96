"""Paints tapered capsules as outlined, shaded solids, with the nearest surface at each pixel.

Depth is compared pixel by pixel, so one finger slides behind another and never jumps there. Lines
are centred on edges and computed from distances, which also smooths those edges. Units are pixels.
"""

from math import sqrt

import numpy as np
from numba import njit
from numpy.typing import NDArray

from renderer.avatar.palette import INK

# A capsule's columns. BACK is the direction of its back, and SHEET how far it is shaded as a part
# of a flat surface. U and V map a point (x, y, z, 1) to 0..1 across its TILE of skin.
START, END, START_RADIUS, END_RADIUS, BACK, SHEET, TILE, U, V, OPEN = 0, 3, 6, 7, 8, 11, 12, 13, 17, 21
COLUMNS = 22

# What a capsule shows at a pixel: the distance outside its edge, its depth, and its normal.
_CAPSULE, _OUTSIDE, _DEPTH, _RIM_DEPTH, _NX, _NY, _NZ, _ALONG = range(8)
_LINE_REACH = 1.2  # half a line's width, and half a pixel
_SHADOW_REACH = 4.5
_BLEND_DEPTH = 3.0
_FAR = 1e9

Floats = NDArray[np.float64]
_inlined = njit(forceinline=True, fastmath=True, error_model="numpy", _nrt=False)


@_inlined
def _ramp(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@_inlined
def _scan(capsules: Floats, n: int, y: int, hits: Floats, counts: NDArray[np.int64]) -> None:
    """Add capsule `n` to the hits of the pixels that it or its shadow reaches in row `y`."""
    ax, ay, az = capsules[n, START], capsules[n, START + 1], capsules[n, START + 2]
    dx, dy, dz = capsules[n, END] - ax, capsules[n, END + 1] - ay, capsules[n, END + 2] - az
    first, growth = capsules[n, START_RADIUS], capsules[n, END_RADIUS] - capsules[n, START_RADIUS]
    reach = first + max(growth, 0.0) + _SHADOW_REACH
    py = y - ay
    if not min(dy, 0.0) - reach < py < max(dy, 0.0) + reach:
        return
    rise = dy if abs(dy) > 1e-3 else 1e-3
    x0, x1 = ax + dx * _ramp((py - reach) / rise), ax + dx * _ramp((py + reach) / rise)
    per_square = 1 / (dx * dx + dy * dy + 1e-3)
    lean = dz * sqrt(per_square / (dx * dx + dy * dy + dz * dz + 1e-3))
    for x in range(max(int(min(x0, x1) - reach), 0), min(int(max(x0, x1) + reach) + 1, len(counts))):
        px = x - ax
        along = (px * dx + py * dy) * per_square
        t = _ramp(along)
        radius = first + growth * t
        ox, oy = px - t * dx, py - t * dy
        square = ox * ox + oy * oy
        if square > (radius + _SHADOW_REACH) ** 2:
            continue
        hit = hits[x, counts[x]]
        counts[x] += 1
        outside = sqrt(square) - radius
        hit[_CAPSULE], hit[_OUTSIDE], hit[_RIM_DEPTH], hit[_ALONG] = n, outside, az + t * dz, along
        height = 0.0
        if outside < 0:
            # Of the spheres that make the capsule, the one seen lies towards its nearer end.
            aside = (px * dy - py * dx) ** 2 * per_square
            t = _ramp(along - lean * sqrt(max(radius * radius - aside, 0.0)))
            ox, oy = px - t * dx, py - t * dy
            height = sqrt(max(radius * radius - ox * ox - oy * oy, 0.0))
        scale = 1 / max(radius, radius + outside)
        hit[_DEPTH] = az + t * dz - height
        hit[_NX], hit[_NY], hit[_NZ] = ox * scale, oy * scale, -height * scale


@_inlined
def _nearest(hits: Floats, count: int) -> int:
    """The hit in front or, where none covers the pixel, the closest."""
    best, least = 0, 1e30
    for k in range(count):
        rank = hits[k, _DEPTH] if hits[k, _OUTSIDE] < 0 else _FAR * (1 + hits[k, _OUTSIDE])
        if rank < least:
            best, least = k, rank
    return best


@_inlined
def _lines(hits: Floats, count: int, seen: int, slack: Floats) -> tuple[float, float]:
    """How much ink and how much shadow lie on the hit that is seen."""
    front = hits[seen]
    ink, shadow, own_edge = 0.0, 0.0, 1.0
    for k in range(count):
        if k == seen:
            continue
        other = hits[k]
        allowed = slack[int(other[_CAPSULE])]
        if other[_OUTSIDE] >= 0:
            step = front[_DEPTH] - other[_RIM_DEPTH] - allowed
            edge = _ramp(step / 2) if allowed else _ramp(step / 2 + 1)
            ink = max(ink, edge * _ramp(_LINE_REACH - other[_OUTSIDE]))
            shadow = max(shadow, _ramp(step / 5) * (1 - other[_OUTSIDE] / _SHADOW_REACH))
        elif allowed:
            own_edge = min(own_edge, _ramp((other[_DEPTH] - front[_RIM_DEPTH] - allowed) / 2))
        elif other[_DEPTH] - front[_DEPTH] < 5:
            # Two parts that press together meet in a groove, whose distance follows from slopes.
            near, far = 1 / max(-front[_NZ], 0.3), 1 / max(-other[_NZ], 0.3)
            sx, sy = front[_NX] * near - other[_NX] * far, front[_NY] * near - other[_NY] * far
            groove = (other[_DEPTH] - front[_DEPTH]) / sqrt(sx * sx + sy * sy + 1e-3)
            ink = max(ink, _ramp(_LINE_REACH - groove))
    return max(ink, own_edge * _ramp(_LINE_REACH + front[_OUTSIDE])), shadow


@_inlined
def _lighting(
    capsules: Floats, hits: Floats, count: int, seen: int, slack: Floats
) -> tuple[float, float]:
    """How far the surface is a back, and how far in shade, blended over parts that are joined."""
    total, back, shade = 1e-9, 0.0, 0.0
    for k in range(count):
        hit, n = hits[k], int(hits[k, _CAPSULE])
        weight = _ramp(1 - (hit[_DEPTH] - hits[seen, _DEPTH]) / _BLEND_DEPTH)
        if k != seen and (hit[_OUTSIDE] >= 0 or not slack[n] or not weight):
            continue
        weight *= 0.01 - hit[_NZ]
        bx, by, bz = capsules[n, BACK], capsules[n, BACK + 1], capsules[n, BACK + 2]
        facing = hit[_NX] * bx + hit[_NY] * by + hit[_NZ] * bz
        flatness = capsules[n, SHEET] * _ramp(abs(facing) * 1.6)
        total += weight
        back += weight * facing
        shade += weight * (1 - flatness) * (1 + hit[_NZ] + 0.3 * hit[_NY])
    return _ramp(0.7 + 1.8 * back / total), _ramp(1.5 * shade / total - 0.1)


@_inlined
def _texel(capsule: Floats, axis: int, x: int, y: int, z: float, side: int) -> int:
    place = capsule[axis] * x + capsule[axis + 1] * y + capsule[axis + 2] * z + capsule[axis + 3]
    return int(_ramp(place) * (side - 1) + 0.5)


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy", _nrt=False)
def _paint(
    image: NDArray[np.uint8],
    capsules: Floats,
    slack: Floats,
    skins: NDArray[np.uint8],
    screen: NDArray[np.uint8],
    screen_depth: float,
    hits: Floats,
    counts: NDArray[np.int64],
) -> None:
    for y in range(len(image)):
        for n in range(len(capsules)):
            _scan(capsules, n, y, hits, counts)
        for x in range(len(counts)):
            count = counts[x]
            if not count:
                continue
            counts[x] = 0
            seen = _nearest(hits[x], count)
            front = hits[x, seen]
            n, outside, depth = int(front[_CAPSULE]), front[_OUTSIDE], front[_DEPTH]
            capsule = capsules[n]
            shown = 1 - screen[y, x] / 255 * _ramp((depth - screen_depth) / 4)
            closed = _ramp(1 + capsule[OPEN] * (front[_ALONG] * 8 - 0.6)) if capsule[OPEN] else 1.0
            if outside >= 0:
                ink = shown * closed * _ramp(_LINE_REACH + 0.2 - outside)
                kept = 1 - 0.36 * shown * closed * (1 - outside / _SHADOW_REACH)
                for c in range(3):
                    image[y, x, c] = image[y, x, c] * kept * (1 - ink) + _INK[c] * ink + 0.5
                continue
            ink, shadow = _lines(hits[x], count, seen, slack[n])
            back, shade = _lighting(capsules, hits[x], count, seen, slack[n])
            ink *= closed
            dark = min(0.55 * shade * closed + shadow, 1.0)
            side = skins.shape[1]
            u, v = _texel(capsule, U, x, y, depth, side), _texel(capsule, V, x, y, depth, side)
            skin = skins[int(capsule[TILE]), v, u]
            for c in range(3):
                colour = (skin[c] * (1 - back) + skin[c + 3] * back) * (1 - dark * _SHADE[c])
                colour += (_INK[c] - colour) * ink
                image[y, x, c] = image[y, x, c] * (1 - shown) + colour * shown + 0.5


_INK = INK
_SHADE = (0.2, 0.3, 0.35)  # skin reddens in shade


def paint(
    image: NDArray[np.uint8],
    capsules: Floats,
    slack: Floats,
    skins: NDArray[np.uint8],
    screen: NDArray[np.uint8],
    screen_depth: float,
) -> None:
    """Paint `capsules`, of shape (n, COLUMNS), over an RGB image.

    `slack[i, j]` is 0 for separate parts. For parts of one surface it is the step in depth that is
    drawn without a line. `skins` has shape (tiles, side, side, 6): the front's RGB, then the
    back's. Where the mask `screen` is set, it hides whatever lies beyond `screen_depth`.
    """
    hits = np.empty((image.shape[1], len(capsules), _ALONG + 1))
    counts = np.zeros(image.shape[1], np.int64)
    _paint(image, capsules, slack, skins, screen, screen_depth, hits, counts)
