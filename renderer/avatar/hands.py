"""Hands and forearms as solids: capsules around the bones, with a palm and a web between them.

Arrays hold both arms, right then left, in pixels. A hand's points are MediaPipe's 21.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from renderer.avatar import raster
from renderer.avatar.pen import Path, flat
from renderer.avatar.raster import Floats
from renderer.avatar.skins import Tile
from renderer.space import SHOULDER_PIXELS

ENLARGEMENT = 1.2
ELBOW_RADIUS = 0.112 * SHOULDER_PIXELS
_TIPS = [4, 8, 12, 16, 20]
_DIGITS = np.arange(1, 21).reshape(5, 4)
_ELBOW = 21
_HANDEDNESS = np.array([[1.0], [-1.0]])
_USUAL_PALM = 0.26 * SHOULDER_PIXELS * ENLARGEMENT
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
        _Part({1: 0.5, 2: 0.5}, {5: 0.6, 0: 0.4}, (0.13, 0.13), Tile.PALM),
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


def _slack(a: _Part, b: _Part) -> float:
    """The step in depth, in pixels, that two parts of an arm show without a line between them."""
    a, b = sorted((a, b), key=lambda part: part.bone)
    if b.bone < 0:
        return 7.0
    if a.bone < 0:
        return 3.0 if b.bone == 0 else 0.0
    return 1.5 if a.digit == b.digit else 0.0


_PARTS = _parts()
_BLENDS = np.array(
    [[end.get(point, 0) for point in range(22)] for part in _PARTS for end in part[:2]]  # type: ignore[attr-defined]
)
_RADII = np.array([part.radii for part in _PARTS])
_TILES = np.array([part.tile for part in _PARTS])
_OF_PALM = np.flatnonzero(_TILES == Tile.PALM)
_OF_DIGITS = slice(int(_OF_PALM[-1]) + 1, None)
SLACK = np.kron(np.eye(2), [[_slack(a, b) for a in _PARTS] for b in _PARTS])


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.vecdot(a, b))[..., None]


def _length(vectors: Floats) -> Floats:
    return np.sqrt(_dot(vectors, vectors) + 1e-6)


def _unit(vectors: Floats) -> Floats:
    return vectors / _length(vectors)


def _cross(a: Floats, b: Floats) -> Floats:
    """Several times quicker than numpy's on so few vectors."""
    following, last = [1, 2, 0], [2, 0, 1]
    return a.take(following, -1) * b.take(last, -1) - a.take(last, -1) * b.take(following, -1)


def enlarged(hands: Floats, face: Path) -> Floats:
    """Each hand, grown about the fingertips that touch something, or else that reach farthest."""
    points = flat(hands)
    targets = np.hstack([points[::-1], np.broadcast_to(face, (2, len(face)))])
    gaps = np.abs(points[:, _TIPS, None] - targets[:, None]).min(axis=-1)
    reach = _length(hands[:, _TIPS] - hands[:, :1])
    weights = (reach + 1) ** 4 * (1 + 60 * np.exp(-gaps[..., None] / 5))
    pivots = (weights * hands[:, _TIPS]).sum(1, keepdims=True) / weights.sum(1, keepdims=True)
    return np.asarray(pivots + (hands - pivots) * ENLARGEMENT)


def _backs(hands: Floats, back: Floats, forward: Floats, across: Floats) -> Floats:
    """Where the back of each finger bone faces: the palm's, carried round each joint in turn."""
    bones = _unit(np.diff(hands[:, _DIGITS], axis=2))
    facing = np.repeat(back[:, None], 5, axis=1)
    facing[:, 0] = 0.45 * back - 0.89 * across  # the thumb is turned outwards
    before = forward[:, None]
    backs = np.empty_like(bones)
    for joint in range(3):
        bone = bones[:, :, joint]
        facing = facing - _dot(facing, bone) / (1.001 + _dot(before, bone)) * (before + bone)
        backs[:, :, joint], before = facing, bone
    return _unit(backs.reshape(2, 15, 3)[:, 1:])


def capsules(hands: Floats, elbows: Floats) -> Floats:
    """The rows that `raster.paint` takes, for hands of shape (2, 21, 3)."""
    wrists = hands[:, 0]
    lengthwise, crosswise = (hands[:, 5] + hands[:, 13]) / 2 - wrists, hands[:, 17] - hands[:, 5]
    forward = _unit(lengthwise)
    back = _unit(_cross(forward, crosswise)) * -_HANDEDNESS
    across = _cross(forward, back) * _HANDEDNESS
    size = 0.6 * _length(lengthwise) + 0.68 * _length(crosswise)
    size = size.clip(0.6 * _USUAL_PALM, 1.4 * _USUAL_PALM)

    rows = np.zeros((2, len(_PARTS), raster.COLUMNS))
    ends = (_BLENDS @ np.hstack([hands, elbows[:, None]])).reshape(2, -1, 6)
    starts, stops = ends[..., :3], ends[..., 3:]
    radii = _RADII * size[:, None]
    radii[:, 0, 0] = ELBOW_RADIUS
    backs = np.repeat(back[:, None], len(_PARTS), axis=1)
    backs[:, _OF_DIGITS] = _backs(hands, back, forward, across)

    # Each tile lies along its bone, anchored at the bone's end. The palm's parts share one.
    lengths, girths = _length(stops - starts), 4 * radii[..., 1:]
    bones = (stops - starts) / lengths
    spans = np.where(_TILES[:, None] == Tile.MIDDLE, 2 * lengths, girths)
    spans[:, 0] = _CUFF_TILE_PIXELS
    axes = np.stack([bones / spans, _cross(bones, backs) / girths], axis=2)
    anchors = stops.copy()
    anchors[:, _OF_PALM] = wrists[:, None]
    palm_axes = [0.8 * forward / _length(lengthwise), 0.5 * across / _length(crosswise)]
    axes[:, _OF_PALM] = np.stack(palm_axes, axis=1)[:, None]
    offsets = _ANCHORS - _dot(axes, anchors[:, :, None])

    rows[..., raster.START : raster.START + 6] = ends
    rows[..., raster.START_RADIUS : raster.END_RADIUS + 1] = radii
    rows[..., raster.BACK : raster.BACK + 3] = backs
    rows[..., raster.TILE] = _TILES
    rows[..., raster.U : raster.V + 4] = np.concatenate([axes, offsets], -1).reshape(2, -1, 8)
    rows[:, _OF_PALM, raster.SHEET] = 0.9
    rows[:, 0, raster.OPEN] = 1
    return rows.reshape(-1, raster.COLUMNS)


_ANCHORS = np.array([[[(0.1, 0.5, 0.75, 0.7, 1.0)[tile]], [0.5]] for tile in _TILES])
