"""Hands and forearms as solids: capsules around the bones, with a palm and a web between them.

Arrays hold both arms, right then left, in pixels. An arm's points are MediaPipe's 21 of the hand,
then the elbow.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from renderer.avatar import raster
from renderer.avatar.anchors import Head
from renderer.avatar.sketch import flat
from renderer.avatar.skins import ORIGINS, Tile
from renderer.space import SHOULDER_PIXELS

Floats = NDArray[np.float64]

ENLARGEMENT = 1.2
ELBOW_RADIUS = 0.112 * SHOULDER_PIXELS
_TIPS = slice(4, 21, 4)
_LAST_BONES = np.array([3, 4, 7, 8, 11, 12, 15, 16, 19, 20])
_ELBOW = 21
_HANDEDNESS = np.array([[1.0], [-1.0]])
_USUAL_PALM = 0.26 * SHOULDER_PIXELS * ENLARGEMENT
_PALM_EXTENT = np.array([0.58, 0.45])  # from the middle of its tile
_FLESH = 0.27  # palm lengths from the bones of the palm to those of a finger that lies on it
_CUFF_TILE_PIXELS = 44


class _Part(NamedTuple):
    """A capsule between two blends of points. Radii are in palm lengths."""

    start: dict[int, float]
    end: dict[int, float]
    radii: tuple[float, float]
    tile: Tile
    digit: int = -1
    bone: int = -1  # in its digit, from the base


def _parts() -> list[_Part]:
    parts = [_Part({_ELBOW: 1}, {0: 1}, (0, 0.225), Tile.FOREARM)]
    parts += [
        _Part({0: 0.62, 1: 0.28, 5: 0.1}, {5: 1}, (0.17, 0.13), Tile.PALM),
        _Part({0: 0.9, 9: 0.1}, {9: 1}, (0.19, 0.135), Tile.PALM),
        _Part({0: 0.8, 13: 0.2}, {13: 1}, (0.18, 0.13), Tile.PALM),
        _Part({0: 0.87, 17: 0.37, 9: -0.24}, {17: 1}, (0.18, 0.12), Tile.PALM),
        _Part({0: 0.35, 1: 0.65}, {2: 1}, (0.2, 0.145), Tile.PALM),  # the ball of the thumb
        _Part({2: 0.8, 3: 0.2}, {5: 0.8, 0: 0.2}, (0.085, 0.1), Tile.PALM),  # its web
        _Part({1: 0.4, 2: 0.6}, {5: 0.6, 0: 0.4}, (0.135, 0.14), Tile.PALM),
        _Part({1: 0.8, 2: 0.2}, {5: 0.6, 2: 0.25, 0: 0.15}, (0.15, 0.11), Tile.PALM),
    ]
    parts += [
        _Part({a: 0.88, a + 1: 0.12}, {b: 0.88, b + 1: 0.12}, (0.112, 0.112), Tile.PALM)
        for a, b in pairwise((5, 9, 13, 17))
    ]
    parts += [
        _Part({2: 1}, {3: 1}, (0.14, 0.122), Tile.PLAIN, 0, 0),
        _Part({3: 1}, {4: 1}, (0.122, 0.108), Tile.TIP, 0, 1),
    ]
    for digit, girth in enumerate((1.0, 1.02, 0.97, 0.88), start=1):
        radii = pairwise(girth * radius for radius in (0.116, 0.108, 0.098, 0.09))
        tiles = (Tile.PLAIN, Tile.MIDDLE, Tile.TIP)
        for bone, (ends, tile) in enumerate(zip(radii, tiles, strict=True)):
            base = 4 * digit + 1 + bone
            parts.append(_Part({base: 1}, {base + 1: 1}, ends, tile, digit, bone))
    return parts


def _constant_columns(part: _Part, arm: int) -> raster.Floats:
    row = np.zeros(raster.COLUMNS, np.float32)
    palm = 6 * arm
    row[raster.TILE], row[raster.PART] = part.tile, palm + 1 + part.digit
    row[raster.PARENT] = palm if part.bone == 0 else -1
    row[raster.SLACK] = 1.5 if part.digit >= 0 else 8
    row[raster.SHEET] = {Tile.PALM: 0.9, Tile.FOREARM: 0.7}.get(part.tile, 0)
    row[raster.OPEN] = part.tile is Tile.FOREARM
    return row


_PARTS = _parts()
_ROWS = np.array([[_constant_columns(part, arm) for part in _PARTS] for arm in range(2)])
_ENDS = [end for part in _PARTS for end in (part.start, part.end)]
_BLENDS = np.array([[end.get(point, 0.0) for point in range(_ELBOW + 1)] for end in _ENDS])
_RADII = np.array([part.radii for part in _PARTS])
_ORIGINS = np.array([[[ORIGINS[part.tile]], [0.5]] for part in _PARTS])
_IS_MIDDLE = np.array([[part.tile is Tile.MIDDLE] for part in _PARTS])
_OF_PALM = slice(1, sum(part.digit < 0 for part in _PARTS))
_OF_DIGITS = slice(_OF_PALM.stop, None)
_FOLLOWING, _LAST = np.array([[1, 2, 0], [2, 0, 1]])


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.vecdot(a, b))[..., None]


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.vecdot(vectors, vectors) + 1e-6))[..., None]


def _unit(vectors: Floats) -> Floats:
    return vectors / _length(vectors)


def _cross(a: Floats, b: Floats) -> Floats:
    """Several times quicker than numpy's on so few vectors."""
    ahead = a.take(_FOLLOWING, -1) * b.take(_LAST, -1)
    return ahead - a.take(_LAST, -1) * b.take(_FOLLOWING, -1)


def enlarged(arms: Floats, head: Head) -> Floats:
    """Each hand grown about the fingertips that touch something, or else that reach farthest."""
    hands, tips = arms[:, :_ELBOW], arms[:, _TIPS]
    points = flat(hands)
    to_hand = np.abs(points[:, _TIPS, None] - points[::-1, None]).min(axis=-1)
    to_face = np.abs(points[:, _TIPS] - complex(*head.centre[:2])) - 1.2 * head.size
    gaps = np.minimum(to_hand, np.maximum(to_face, 0))[..., None]
    weights = (_length(tips - hands[:, :1]) + 1) ** 4 * (1 + 300 * np.exp(gaps / -5))
    pivots = (weights * tips).sum(1, keepdims=True) / weights.sum(1, keepdims=True)
    return np.concatenate([pivots + (hands - pivots) * ENLARGEMENT, arms[:, _ELBOW:]], axis=1)


def _out_of_the_palm(hands: Floats, palm_axes: Floats, back: Floats, size: Floats) -> Floats:
    """Landmarks have no flesh: a fingertip that they put inside the palm is laid on it.

    Only depth changes, so nothing moves in the picture.
    """
    tips = hands[:, _LAST_BONES] - hands[:, :1]
    on_tile = tips @ palm_axes.mT - (0.5, 0)
    over = ((_PALM_EXTENT - np.abs(on_tile)) * 8).clip(0, 1).prod(axis=-1)
    sunk = np.maximum(_FLESH * size + np.vecdot(tips, back[:, None]), 0)
    hands = hands.copy()
    hands[:, _LAST_BONES, 2] -= over * sunk * (2 * back[:, 2:]).clip(-1, 1)
    return hands


def _backs(hands: Floats, back: Floats, forward: Floats, across: Floats) -> Floats:
    """Where the back of each finger bone faces: the palm's, carried round each joint in turn."""
    joints = hands[:, 1:_ELBOW].reshape(2, 5, 4, 3)
    bones = _unit(joints[:, :, 1:] - joints[:, :, :-1])
    facing = np.repeat(back[:, None], 5, axis=1)
    facing[:, 0] = 0.45 * back - 0.89 * across  # the thumb is turned outwards
    before = forward[:, None]
    backs = np.empty_like(bones)
    for joint in range(3):
        bone = bones[:, :, joint]
        facing = facing - _dot(facing, bone) / (1.001 + _dot(before, bone)) * (before + bone)
        backs[:, :, joint], before = facing, bone
    return _unit(backs.reshape(2, 15, 3)[:, 1:])


def capsules(hands: Floats) -> raster.Floats:
    """The rows that `raster.paint` takes, for arms of shape (2, 22, 3)."""
    wrists = hands[:, 0]
    lengthwise, crosswise = (hands[:, 5] + hands[:, 13]) / 2 - wrists, hands[:, 17] - hands[:, 5]
    length, width = _length(lengthwise), _length(crosswise)
    forward = lengthwise / length
    back = _unit(_cross(forward, crosswise)) * -_HANDEDNESS
    across = _cross(forward, back) * _HANDEDNESS
    size = (0.6 * length + 0.68 * width).clip(0.6 * _USUAL_PALM, 1.4 * _USUAL_PALM)
    palm_axes = np.hstack([0.8 * forward / length, 0.5 * across / width]).reshape(2, 2, 3)
    hands = _out_of_the_palm(hands, palm_axes, back, size)

    rows = _ROWS.copy()
    ends = (_BLENDS @ hands).reshape(2, -1, 6)
    starts, stops = ends[..., :3], ends[..., 3:]
    radii = _RADII * size[:, None]
    radii[:, 0, 0] = ELBOW_RADIUS
    backs = np.repeat(back[:, None], len(_PARTS), axis=1)
    backs[:, _OF_DIGITS] = _backs(hands, back, forward, across)

    # Each tile lies along its bone, anchored at the bone's end. The palm's parts share one.
    lengths, girths = _length(stops - starts), 4 * radii[..., 1:]
    bones = (stops - starts) / lengths
    spans = np.where(_IS_MIDDLE, 2 * lengths, girths)
    spans[:, 0] = _CUFF_TILE_PIXELS
    axes = np.stack([bones / spans, _cross(bones, backs) / girths], axis=2)
    anchors = stops.copy()
    anchors[:, _OF_PALM] = wrists[:, None]
    axes[:, _OF_PALM] = palm_axes[:, None]
    offsets = _ORIGINS - _dot(axes, anchors[:, :, None])

    rows[..., raster.START : raster.START + 6] = ends
    rows[..., raster.RADII : raster.RADII + 2] = radii
    rows[..., raster.BACK : raster.BACK + 3] = backs
    rows[..., raster.U : raster.V + 4] = np.concatenate([axes, offsets], -1).reshape(2, -1, 8)
    return rows.reshape(-1, raster.COLUMNS)
