"""Landmarks as a `.pose` file, in the canvas's pixels."""

from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from renderer.canvas import FPS, HEIGHT, WIDTH
from renderer.poses.hands import PARENTS
from renderer.poses.skeleton import (
    COMPONENTS,
    ELBOWS,
    FACE,
    FACE_POINTS,
    HIPS,
    POINTS,
    SHOULDERS,
    WRISTS,
    Landmarks,
)
from renderer.space import SHOULDER_PIXELS, to_canvas

if TYPE_CHECKING:
    from pose_format import Pose, PoseHeader

_DIGIT_COLOURS = ((214, 60, 50), (230, 150, 20), (40, 160, 70), (30, 130, 210), (150, 70, 200))
# `to_canvas` for a whole frame at once, which is much faster than its pairs. z is scaled alike.
_OFFSETS = np.tile(np.append(to_canvas(np.zeros(2, np.float32)), np.float32(0)), (POINTS, 1))


def to_pose(landmarks: Landmarks) -> "Pose":
    """Every pose shares one header, which is not to be changed."""
    from pose_format import Pose
    from pose_format.numpy import NumPyPoseBody

    pixels = landmarks[:, None] * np.float32(SHOULDER_PIXELS)
    pixels += _OFFSETS
    return Pose(_header(), NumPyPoseBody(FPS, pixels, np.ones(pixels.shape[:-1], np.float32)))


def write_pose(path: Path, landmarks: Landmarks) -> None:
    with path.open("wb") as file:
        to_pose(landmarks).write(file)


@cache
def _header() -> "PoseHeader":
    from pose_format.pose_header import (
        VERSION,
        PoseHeader,
        PoseHeaderComponent,
        PoseHeaderDimensions,
    )

    chains = zip(HIPS, SHOULDERS, ELBOWS, WRISTS, strict=True)
    body = [SHOULDERS, HIPS, *(limb for chain in chains for limb in pairwise(chain))]
    lines = [(line - FACE.start).tolist() for line in FACE_POINTS.values()]
    face = [limb for line in lines for limb in pairwise([*line, line[0]])]
    hand = [(int(parent), bone + 1) for bone, parent in enumerate(PARENTS)]
    hand += pairwise((5, 9, 13, 17))
    hand_colours = [(120, 120, 120), *(colour for colour in _DIGIT_COLOURS for _ in range(4))]
    looks = [(body, [(110, 125, 140)]), (face, [(150, 95, 70)]), *[(hand, hand_colours)] * 2]
    components = [
        PoseHeaderComponent(name, list(points), limbs, colours, "XYZC")
        for (name, points), (limbs, colours) in zip(COMPONENTS.items(), looks, strict=True)
    ]
    return PoseHeader(VERSION, PoseHeaderDimensions(WIDTH, HEIGHT, WIDTH), components)
