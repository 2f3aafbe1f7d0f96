"""Paints tapered capsules as outlined, shaded solids, with the nearest surface at each pixel.

Depth is compared pixel by pixel, so one finger slides behind another and never jumps there. Lines
are centred on edges and computed from distances, which also smooths those edges. Units are pixels.

The image is painted in square blocks. Each step is a loop over a block's pixels, in 32-bit floats
and without branches, which the compiler turns into vector instructions.
"""

from math import sqrt
from typing import Any

import numpy as np
from numpy import float32, int32, uint32
from numpy.typing import NDArray

from renderer.avatar.compiled import inlined, kernel

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]
Pixels = NDArray[np.int32]  # red in the lowest byte, then green and blue

# A capsule's columns. BACK is the direction of its back. U and V map a point (x, y, z, 1) to 0..1
# across its TILE of skin. Capsules of one PART, or of a part and its PARENT, form one surface: a
# step in depth of up to SLACK is drawn without a line. SHEET is how far it is shaded as if flat,
# and an OPEN capsule has no line around its start.
START, END, RADII, BACK, U, V = 0, 3, 6, 8, 11, 15
TILE, PART, PARENT, SLACK, SHEET, OPEN = range(19, 25)
COLUMNS = 25

BLOCK = 8
_AREA = BLOCK * BLOCK
_ROWS, _COLUMNS = np.indices((BLOCK, BLOCK), np.float32).reshape(2, -1)
# A layer holds planes of one value a pixel: the distance outside a capsule's edge, the depths of
# its surface and of its rim, and its normal. The visible layer has all the others too.
_PLANES = range(0, 18 * _AREA, _AREA)
_OUTSIDE, _DEPTH, _RIM, _NX, _NY, _NZ, _CLOSED, _RANK, _CAPSULE, _PART, _PARENT = _PLANES[:11]
_INK, _EDGE, _SHADOW, _WEIGHT, _BACKNESS, _SHADE, _SHOWN = _PLANES[11:]


def _singles(*values: float) -> tuple[Any, ...]:
    """A plain number in a kernel would widen its sums to 64 bits, and halve their speed."""
    return tuple(map(float32, values))


_0, _1, _HALF, _TINY, _FAR = _singles(0, 1, 0.5, 1e-3, 1e5)
_LINE_REACH = np.float32(1.25)  # half a line's width, and half a pixel
_SHADOW_REACH = np.float32(4.5)
_JOINT_SLACK = np.float32(3)  # between a part and its parent
_RIM_LEAD = np.float32(2.2)  # just inside its rim, a capsule is already well in front of it
_PER_BLEND_DEPTH, _PER_SHADOW_DEPTH = _singles(1 / 4, 1 / 5)
_STEEPEST, _TOP_LIGHT, _HALO = _singles(0.25, 0.3, 0.32)
_BACK_AT_SIDES, _BACK_SHARPNESS = _singles(0.7, 1.8)
_FULL = np.float32(255)
_UNDER, _FRONT_SKIN, _BACK_SKIN = _PLANES[:3]  # planes of colours
# What is left of red, green and blue in a line, and what is lost in shade, where skin reddens.
_INKED = _singles(0.3, 0.19, 0.18)
_SHADED = _singles(0.2, 0.3, 0.35)


@inlined
def _ramp(value: Any) -> Any:
    return min(max(value, _0), _1)


@inlined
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


@inlined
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


@inlined
def _weigh(capsule: Floats, layer: Floats, seen: Floats) -> None:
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
        outline = _ramp(step * _HALF + (_0 if joined else _RIM_LEAD))
        outline *= _ramp(_LINE_REACH - outside)
        shadow = _ramp(step * _PER_SHADOW_DEPTH) * (_1 - outside / _SHADOW_REACH)
        seen[_SHADOW + p] = max(seen[_SHADOW + p], _0 if covers else shadow)
        # Two parts that press together meet in a groove, whose distance follows from their slopes.
        near, far = max(seen[_NZ + p], _STEEPEST), max(nz, _STEEPEST)
        sx, sy = seen[_NX + p] * far - nx * near, seen[_NY + p] * far - ny * near
        groove = _ramp(_LINE_REACH - behind * near * far / sqrt(sx * sx + sy * sy + _TINY))
        seen[_INK + p] = max(seen[_INK + p], (_0 if joined else groove) if covers else outline)
        # The seen capsule has no edge where another carries its surface on.
        carries = covers & joined
        apart = (layer[_DEPTH + p] - seen[_RIM + p] - slack) * _HALF
        edge = _ramp(max(apart, _LINE_REACH + outside)) if carries else _1
        seen[_EDGE + p] = min(seen[_EDGE + p], edge)

        weight = _ramp(_1 - behind * _PER_BLEND_DEPTH) * (nz + _TINY) if carries else _0
        facing = nx * bx + ny * by - nz * bz
        roundness = _1 - sheet * _ramp(abs(facing) + _HALF * nz)
        seen[_WEIGHT + p] += weight
        seen[_BACKNESS + p] += weight * facing
        seen[_SHADE + p] += weight * roundness * (_1 - nz + _TOP_LIGHT * ny)


@inlined
def _settle(seen: Floats, screen_depth: Any) -> None:
    """Turn the sums into shares: of ink, of shade, of the back's colour, and left by the screen."""
    for p in range(_AREA):
        outside, closed, scale = seen[_OUTSIDE + p], seen[_CLOSED + p], _1 / seen[_WEIGHT + p]
        edge = closed * _ramp(_LINE_REACH - abs(outside))
        shade = _ramp(closed * seen[_SHADE + p] * scale + seen[_SHADOW + p])
        halo = closed * _ramp(_1 - outside / _SHADOW_REACH)
        seen[_INK + p] = max(seen[_INK + p], min(edge, seen[_EDGE + p])) if outside < _0 else edge
        seen[_SHOWN + p] = _1 - seen[_SHOWN + p] / _FULL * _ramp(seen[_DEPTH + p] - screen_depth)
        seen[_SHADE + p] = shade if outside < _0 else halo
        seen[_BACKNESS + p] = _ramp(_BACK_AT_SIDES + _BACK_SHARPNESS * seen[_BACKNESS + p] * scale)


@inlined
def _texel(row: Floats, axis: int, x: Any, y: Any, z: Any, last: Any) -> Any:
    place = row[axis] * x + row[axis + 1] * y + row[axis + 2] * z + row[axis + 3]
    return uint32(_ramp(place) * last + _HALF)


@inlined
def _fetch_skin(
    capsules: Floats, skins: Pixels, left: int, top: int, seen: Floats, colours: Pixels
) -> None:
    last = float32(skins.shape[1] - 1)
    for p in range(_AREA):
        if seen[_OUTSIDE + p] < _LINE_REACH:
            capsule = capsules[uint32(seen[_CAPSULE + p])]
            x, y, z = float32(left) + _COLUMNS[p], float32(top) + _ROWS[p], seen[_DEPTH + p]
            u, v = _texel(capsule, U, x, y, z, last), _texel(capsule, V, x, y, z, last)
            skin = skins[uint32(capsule[TILE]), v, u]
            colours[_FRONT_SKIN + p], colours[_BACK_SKIN + p] = skin[0], skin[1]


@inlined
def _channel(seen: Floats, colours: Pixels, p: int, channel: int) -> Any:
    shift = 8 * channel
    under = float32(int32(colours[_UNDER + p] >> shift & 255))
    front = float32(int32(colours[_FRONT_SKIN + p] >> shift & 255))
    back = float32(int32(colours[_BACK_SKIN + p] >> shift & 255))
    skin, shade = front + (back - front) * seen[_BACKNESS + p], seen[_SHADE + p]
    lit, shadowed = skin * (_1 - shade * _SHADED[channel]), under * (_1 - shade * _HALO)
    colour = lit if seen[_OUTSIDE + p] < _0 else shadowed
    colour += (skin * _INKED[channel] - colour) * seen[_INK + p]
    return int32(under + (colour - under) * seen[_SHOWN + p] + _HALF) << shift


@inlined
def _span(start: Any, end: Any, reach: Any, blocks: int) -> range:
    first, last = (min(start, end) - reach) / BLOCK, (max(start, end) + reach) / BLOCK
    return range(max(int(first), 0), min(int(last) + 1, blocks))


@inlined
def _mark_blocks(capsule: Floats, bit: int, blocks: NDArray[np.int64]) -> None:
    x, y = capsule[START], capsule[START + 1]
    dx, dy = capsule[END] - x, capsule[END + 1] - y
    reach = max(capsule[RADII], capsule[RADII + 1]) + _SHADOW_REACH
    for row in _span(y, y + dy, reach, blocks.shape[0]):
        for column in _span(x, x + dx, reach, blocks.shape[1]):
            px, py = (column + 0.5) * BLOCK - 0.5 - x, (row + 0.5) * BLOCK - 0.5 - y
            t = _ramp((px * dx + py * dy) / (dx * dx + dy * dy + _TINY))
            if (px - t * dx) ** 2 + (py - t * dy) ** 2 < (reach + BLOCK / 2) ** 2:
                blocks[row, column] |= bit


@kernel
def _paint(
    image: Pixels,
    capsules: Floats,
    skins: Pixels,
    screen: Bytes,
    screen_depth: Any,
    scratch: tuple[NDArray[np.int64], Floats, Floats, Pixels],
) -> None:
    blocks, layers, seen, colours = scratch
    for n in range(len(capsules)):
        _mark_blocks(capsules[n], 1 << n, blocks)
    for row in range(blocks.shape[0]):
        for column in range(blocks.shape[1]):
            present, left, top = blocks[row, column], column * BLOCK, row * BLOCK
            if not present:
                continue
            for p in range(_AREA):
                seen[_RANK + p], seen[_EDGE + p], seen[_WEIGHT + p] = _FAR * _FAR, _1, _TINY * _TINY
                seen[_INK + p] = seen[_SHADOW + p] = seen[_BACKNESS + p] = seen[_SHADE + p] = _0
            for n in range(len(capsules)):
                if present >> n & 1:
                    _measure(capsules[n], left, top, layers[n])
                    _keep_nearest(capsules[n], float32(n), layers[n], seen)
            for n in range(len(capsules)):
                if present >> n & 1:
                    _weigh(capsules[n], layers[n], seen)
            for y in range(BLOCK):
                for x in range(BLOCK):
                    place = uint32(top + y), uint32(left + x)
                    colours[_UNDER + y * BLOCK + x] = image[place]
                    seen[_SHOWN + y * BLOCK + x] = screen[place]
            _settle(seen, screen_depth)
            _fetch_skin(capsules, skins, left, top, seen, colours)
            for p in range(_AREA):
                red, green = _channel(seen, colours, p, 0), _channel(seen, colours, p, 1)
                colours[_UNDER + p] = red | green | _channel(seen, colours, p, 2)
            for y in range(BLOCK):
                for x in range(BLOCK):
                    image[uint32(top + y), uint32(left + x)] = colours[_UNDER + y * BLOCK + x]


def paint(image: Bytes, capsules: Floats, skins: Bytes, screen: Bytes, screen_depth: float) -> None:
    """Paint up to 63 capsules, of shape (n, COLUMNS), over an RGBA image made of whole blocks.

    `skins` has shape (tiles, side, side, 8): the front's RGBA, then the back's. Where the mask
    `screen` is set, it hides whatever lies beyond `screen_depth`.
    """
    scratch = (
        np.zeros((image.shape[0] // BLOCK, image.shape[1] // BLOCK), np.int64),
        np.empty((len(capsules), _RANK), np.float32),
        np.empty(_PLANES.stop, np.float32),
        np.zeros(_BACK_SKIN + _AREA, np.int32),
    )
    pixels = image.view(np.int32)[..., 0]
    _paint(pixels, capsules, skins.view(np.int32), screen, np.float32(screen_depth), scratch)
