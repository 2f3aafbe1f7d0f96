"""Paints tapered capsules as outlined, shaded solids, with the nearest surface at each pixel.

Depth is compared pixel by pixel, so one finger slides behind another and never jumps there. Lines
are centred on edges and computed from distances, which also smooths those edges. Units are pixels.

The image is painted in square blocks. Each step is a loop over a block's pixels, in 32-bit floats
and without branches, which the compiler turns into vector instructions.
"""

from math import sqrt
from typing import Any

import numpy as np
from numba import float32, njit
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]

# A capsule's columns. BACK is the direction of its back. U and V map a point (x, y, z, 1) to 0..1
# across its TILE of skin. Capsules of one PART, or of a part and its PARENT, form one surface: a
# step in depth of up to SLACK is drawn without a line. SHEET is how far it is shaded as if flat,
# and an OPEN capsule has no line around its start.
START, END, RADII, BACK, U, V = 0, 3, 6, 8, 11, 15
TILE, PART, PARENT, SLACK, SHEET, OPEN = range(19, 25)
COLUMNS = 25

_SIDE = 8
_AREA = _SIDE * _SIDE
_ROWS, _COLUMNS = np.indices((_SIDE, _SIDE), np.float32).reshape(2, -1)
# A layer holds planes of one value a pixel: the distance outside a capsule's edge, the depths of
# its surface and of its rim, and its normal. The visible layer has all the others too.
_PLANES = range(0, 17 * _AREA, _AREA)
_OUTSIDE, _DEPTH, _RIM, _NX, _NY, _NZ, _CLOSED, _RANK, _CAPSULE, _PART, _PARENT = _PLANES[:11]
_INK, _EDGE, _SHADOW, _WEIGHT, _BACKNESS, _SHADE = _PLANES[11:]

_0, _1, _HALF, _TINY, _FAR = np.float32([0, 1, 0.5, 1e-3, 1e5])
_LINE_REACH = np.float32(1.15)  # half a line's width, and half a pixel
_SHADOW_REACH = np.float32(4.5)
_JOINT_SLACK = np.float32(3)  # between a part and its parent
_PER_BLEND_DEPTH, _PER_SHADOW_DEPTH, _STEEPEST = np.float32([1 / 4, 1 / 5, 0.3])
# What is left of red, green and blue in a line, and what is lost in shade, where skin reddens.
_INKED = tuple(np.float32([0.3, 0.19, 0.18]))
_SHADED = tuple(np.float32([0.2, 0.3, 0.35]))

_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "_nrt": False}
_inlined = njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)


@_inlined
def _ramp(value: Any) -> Any:
    return min(max(value, _0), _1)


@_inlined
def _reaches(capsule: Floats, left: int, top: int) -> bool:
    px, py = left + _SIDE / 2 - capsule[START], top + _SIDE / 2 - capsule[START + 1]
    dx, dy = capsule[END] - capsule[START], capsule[END + 1] - capsule[START + 1]
    t = _ramp((px * dx + py * dy) / (dx * dx + dy * dy + _TINY))
    reach = max(capsule[RADII], capsule[RADII + 1]) + _SHADOW_REACH + 0.7 * _SIDE
    return bool((px - t * dx) ** 2 + (py - t * dy) ** 2 < reach * reach)


@_inlined
def _measure(capsule: Floats, left: int, top: int, layer: Floats) -> None:
    x, y, z = float32(left) - capsule[START], float32(top) - capsule[START + 1], capsule[START + 2]
    dx, dy = capsule[END] - capsule[START], capsule[END + 1] - capsule[START + 1]
    dz, first, growth = capsule[END + 2] - z, capsule[RADII], capsule[RADII + 1] - capsule[RADII]
    square = dx * dx + dy * dy + _TINY
    per_square, lean = _1 / square, dz / sqrt(square * (square + dz * dz))
    opening, always = sqrt(square) / first, _1 - capsule[OPEN]
    for p in range(_AREA):
        px, py = x + _COLUMNS[p], y + _ROWS[p]
        along, aside = (px * dx + py * dy) * per_square, px * dy - py * dx
        t = _ramp(along)
        radius, ox, oy = first + growth * t, px - t * dx, py - t * dy
        layer[_OUTSIDE + p], layer[_RIM + p] = sqrt(ox * ox + oy * oy) - radius, z + t * dz
        layer[_CLOSED + p] = max(always, _ramp(along * opening + _HALF))
        # Of the spheres that make the capsule, the one seen lies towards its nearer end.
        t = _ramp(along - lean * sqrt(max(radius * radius - aside * aside * per_square, _0)))
        ox, oy = px - t * dx, py - t * dy
        height, scale = sqrt(max(radius * radius - ox * ox - oy * oy, _0)), _1 / radius
        layer[_DEPTH + p] = z + t * dz - height
        layer[_NX + p], layer[_NY + p], layer[_NZ + p] = ox * scale, oy * scale, height * scale


@_inlined
def _keep_nearest(capsule: Floats, number: Any, layer: Floats, seen: Floats) -> None:
    """The surface in front is seen or, where none covers a pixel, the one whose edge is closest."""
    part, parent = capsule[PART], capsule[PARENT]
    for p in range(_AREA):
        outside, depth, rim = layer[_OUTSIDE + p], layer[_DEPTH + p], layer[_RIM + p]
        nx, ny, nz, closed = layer[_NX + p], layer[_NY + p], layer[_NZ + p], layer[_CLOSED + p]
        rank = depth if outside < _0 else _FAR * (_1 + outside)
        if rank < seen[_RANK + p]:
            seen[_RANK + p], seen[_CAPSULE + p], seen[_CLOSED + p] = rank, number, closed
            seen[_OUTSIDE + p], seen[_DEPTH + p], seen[_RIM + p] = outside, depth, rim
            seen[_NX + p], seen[_NY + p], seen[_NZ + p] = nx, ny, nz
            seen[_PART + p], seen[_PARENT + p] = part, parent


@_inlined
def _weigh(capsule: Floats, number: Any, layer: Floats, seen: Floats) -> None:
    """Add the lines, shadow and light that one capsule gives to the surface that is seen."""
    part, parent, own_slack, sheet = capsule[PART], capsule[PARENT], capsule[SLACK], capsule[SHEET]
    bx, by, bz = capsule[BACK], capsule[BACK + 1], capsule[BACK + 2]
    for p in range(_AREA):
        outside, behind = layer[_OUTSIDE + p], layer[_DEPTH + p] - seen[_DEPTH + p]
        nx, ny, nz = layer[_NX + p], layer[_NY + p], layer[_NZ + p]
        kin = (seen[_PART + p] == parent) | (seen[_PARENT + p] == part)
        slack = own_slack if seen[_PART + p] == part else _JOINT_SLACK if kin else _0
        joined, covers = slack > _0, outside < _0

        # A capsule that passes in front casts its outline and its shadow.
        step = (seen[_DEPTH + p] - layer[_RIM + p] - slack) * layer[_CLOSED + p]
        outline = _ramp(step * _HALF + (_0 if joined else _1)) * _ramp(_LINE_REACH - outside)
        shadow = _ramp(step * _PER_SHADOW_DEPTH) * (_1 - outside / _SHADOW_REACH)
        seen[_SHADOW + p] = max(seen[_SHADOW + p], _0 if covers else shadow)
        # Two parts that press together meet in a groove, whose distance follows from their slopes.
        near, far = max(seen[_NZ + p], _STEEPEST), max(nz, _STEEPEST)
        sx, sy = seen[_NX + p] * far - nx * near, seen[_NY + p] * far - ny * near
        groove = _ramp(_LINE_REACH - behind * near * far / sqrt(sx * sx + sy * sy + _TINY))
        seen[_INK + p] = max(seen[_INK + p], (_0 if joined else groove) if covers else outline)
        # The seen capsule has no edge where another carries its surface on.
        carries = covers & joined
        edge = _ramp((layer[_DEPTH + p] - seen[_RIM + p] - slack) * _HALF)
        seen[_EDGE + p] = min(seen[_EDGE + p], edge if carries & (seen[_CAPSULE + p] != number) else _1)

        weight = _ramp(_1 - behind * _PER_BLEND_DEPTH) * (nz + _TINY) if carries else _0
        facing = nx * bx + ny * by - nz * bz
        roundness = _1 - sheet * _ramp(abs(facing) + _HALF * nz)
        seen[_WEIGHT + p] += weight
        seen[_BACKNESS + p] += weight * facing
        seen[_SHADE + p] += weight * roundness * (_1 - nz + _STEEPEST * ny)


@_inlined
def _settle(seen: Floats) -> None:
    """Turn the sums into shares: of ink, of the back's colour, and of shade or shadow."""
    for p in range(_AREA):
        outside, closed, scale = seen[_OUTSIDE + p], seen[_CLOSED + p], _1 / seen[_WEIGHT + p]
        edge = closed * _ramp(_LINE_REACH - abs(outside))
        shade = _ramp(closed * seen[_SHADE + p] * scale + seen[_SHADOW + p])
        halo = closed * _ramp(_1 - outside / _SHADOW_REACH)
        seen[_INK + p] = max(seen[_INK + p], edge * seen[_EDGE + p]) if outside < _0 else edge
        seen[_SHADE + p] = shade if outside < _0 else halo
        seen[_BACKNESS + p] = _ramp(float32(0.7) + float32(1.8) * seen[_BACKNESS + p] * scale)


@_inlined
def _texel(row: Floats, axis: int, x: int, y: int, z: Any, side: int) -> Any:
    place = row[axis] * float32(x) + row[axis + 1] * float32(y) + row[axis + 2] * z + row[axis + 3]
    return np.uint32(_ramp(place) * float32(side - 1) + _HALF)


@njit(cache=True, nogil=True, **_OPTIONS)
def _paint(
    image: Bytes,
    capsules: Floats,
    skins: Bytes,
    screen: Bytes,
    screen_depth: Any,
    blocks: NDArray[np.uint64],
    layers: Floats,
    seen: Floats,
) -> None:
    for n in range(len(capsules)):
        capsule = capsules[n]
        reach = max(capsule[RADII], capsule[RADII + 1]) + _SHADOW_REACH
        x0, y0, x1, y1 = capsule[START], capsule[START + 1], capsule[END], capsule[END + 1]
        for row in _span(y0, y1, reach, blocks.shape[0]):
            for column in _span(x0, x1, reach, blocks.shape[1]):
                if _reaches(capsule, column * _SIDE, row * _SIDE):
                    blocks[row, column] |= np.uint64(1) << np.uint64(n)

    for row in range(blocks.shape[0]):
        for column in range(blocks.shape[1]):
            if not blocks[row, column]:
                continue
            left, top = column * _SIDE, row * _SIDE
            for p in range(_AREA):
                seen[_RANK + p], seen[_EDGE + p], seen[_WEIGHT + p] = _FAR * _FAR, _1, _TINY * _TINY
                seen[_INK + p] = seen[_SHADOW + p] = seen[_BACKNESS + p] = seen[_SHADE + p] = _0
            for n in range(len(capsules)):
                if blocks[row, column] >> np.uint64(n) & np.uint64(1):
                    _measure(capsules[n], left, top, layers[n])
                    _keep_nearest(capsules[n], float32(n), layers[n], seen)
            for n in range(len(capsules)):
                if blocks[row, column] >> np.uint64(n) & np.uint64(1):
                    _weigh(capsules[n], float32(n), layers[n], seen)
            _settle(seen)
            _colour(image, left, top, capsules, skins, screen, screen_depth, seen)


@_inlined
def _span(start: Any, end: Any, reach: Any, blocks: int) -> range:
    first, last = (min(start, end) - reach) / _SIDE, (max(start, end) + reach) / _SIDE
    return range(max(int(first), 0), min(int(last) + 1, blocks))


@_inlined
def _colour(
    image: Bytes,
    left: int,
    top: int,
    capsules: Floats,
    skins: Bytes,
    screen: Bytes,
    screen_depth: Any,
    seen: Floats,
) -> None:
    for p in range(_AREA):
        if seen[_OUTSIDE + p] >= _SHADOW_REACH:
            continue
        x, y = np.uint32(left + p % _SIDE), np.uint32(top + p // _SIDE)
        depth, ink, shade, back = seen[_DEPTH + p], seen[_INK + p], seen[_SHADE + p], seen[_BACKNESS + p]
        shown = _1 - float32(screen[y, x]) / float32(255) * _ramp((depth - screen_depth) * _HALF)
        if seen[_OUTSIDE + p] >= _LINE_REACH:
            kept = _1 - float32(0.3) * shade * shown
            for c in range(3):
                image[y, x, c] = np.int32(float32(image[y, x, c]) * kept + _HALF)
            continue
        capsule, side = capsules[np.uint32(seen[_CAPSULE + p])], skins.shape[1]
        u, v = _texel(capsule, U, x, y, depth, side), _texel(capsule, V, x, y, depth, side)
        skin = skins[np.uint32(capsule[TILE]), v, u]
        inside = seen[_OUTSIDE + p] < _0
        for c in range(3):
            under = float32(image[y, x, c])
            colour = float32(skin[c]) * (_1 - back) + float32(skin[c + 3]) * back
            lit = colour * (_1 - shade * _SHADED[c]) if inside else under * (_1 - float32(0.3) * shade)
            lit += (colour * _INKED[c] - lit) * ink
            image[y, x, c] = np.int32(under + (lit - under) * shown + _HALF)


def paint(image: Bytes, capsules: Floats, skins: Bytes, screen: Bytes, screen_depth: float) -> None:
    """Paint up to 64 capsules, of shape (n, COLUMNS), over an RGB image made of whole blocks.

    `skins` has shape (tiles, side, side, 6): the front's RGB, then the back's. Where the mask
    `screen` is set, it hides whatever lies beyond `screen_depth`.
    """
    blocks = np.zeros((image.shape[0] // _SIDE, image.shape[1] // _SIDE), np.uint64)
    layers = np.empty((len(capsules), _RANK), np.float32)
    seen = np.empty(_PLANES.stop, np.float32)
    _paint(image, capsules, skins, screen, np.float32(screen_depth), blocks, layers, seen)
