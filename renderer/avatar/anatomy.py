"""The capsules that make a hand and its forearm: one around each bone, and more for palm and web.

An arm's points are MediaPipe's 21 of the hand, then the elbow.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from renderer.avatar import raster
from renderer.avatar.skins import ORIGINS, Tile
from renderer.space import SHOULDER_PIXELS

ELBOW = 21
ELBOW_RADIUS = 0.112 * SHOULDER_PIXELS


class _Part(NamedTuple):
    """A capsule between two blends of points. Radii are in palm lengths."""

    start: dict[int, float]
    end: dict[int, float]
    radii: tuple[float, float]
    tile: Tile
    digit: int = -1
    bone: int = -1  # in its digit, from the base


def _parts() -> list[_Part]:
    parts = [_Part({ELBOW: 1}, {0: 1}, (0, 0.225), Tile.FOREARM)]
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
    row[raster.U + 3], row[raster.V + 3] = ORIGINS[part.tile], 0.5
    row[raster.OPEN] = part.tile is Tile.FOREARM
    return row


_PARTS = _parts()
# The forearm is first, then the palm, then each digit from its base.
ROWS = np.array([[_constant_columns(part, arm) for part in _PARTS] for arm in range(2)])
_ENDS = [end for part in _PARTS for end in (part.start, part.end)]
# Two rows a capsule: the weights of the points in its start and its end.
BLENDS = np.array([[end.get(point, 0.0) for point in range(ELBOW + 1)] for end in _ENDS])
RADII = np.array([part.radii for part in _PARTS])
BONES = np.array([(part.digit, part.bone) for part in _PARTS])
