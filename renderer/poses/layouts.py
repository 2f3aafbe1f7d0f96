"""Where the points of MediaPipe Holistic and of OpenPose go in our skeleton."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from renderer.poses.hands import Floats
from renderer.poses.skeleton import COMPONENTS, FACE, FACE_POINTS, HANDS, POINTS, WRISTS

if TYPE_CHECKING:
    from pose_format.pose_header import PoseHeaderComponent

# After our own points come the eyes of the body's model, which place a head that has no face.
EYES = slice(POINTS, POINTS + 2)
_BODY = dict(zip(COMPONENTS["POSE_LANDMARKS"], range(FACE.start), strict=True))
_BODY |= {"RIGHT_EYE": EYES.start, "LEFT_EYE": EYES.start + 1}
_BODY |= {name[0] + name.split("_")[1]: point for name, point in _BODY.items()}  # "LShoulder"
_HAND_COMPONENTS = (
    ("RIGHT_HAND_LANDMARKS", "HAND_RIGHT_KEYPOINTS_2D"),
    ("LEFT_HAND_LANDMARKS", "HAND_LEFT_KEYPOINTS_2D"),
)
# For each line of the face: points of the 68-point face, and their places along our line.
_LINES_OF_68: dict[str, tuple[Sequence[int], Sequence[float]]] = {
    "oval": (range(16, -1, -1), np.linspace(8, 28, 17).tolist()),
    "right brow": ((*range(17, 22), *range(21, 16, -1)), range(10)),
    "left brow": ((*range(26, 21, -1), *range(22, 27)), range(10)),
    "right eye": ((*range(36, 42), 36), (0, 3, 5.5, 8, 10.5, 13, 16)),
    "left eye": ((45, 44, 43, 42, 47, 46, 45), (0, 3, 5.5, 8, 10.5, 13, 16)),
    "lips": ((*range(48, 60), 48), (0, 2.5, 4, 5, 6, 7.5, 10, 12.5, 14, 15, 16, 17.5, 20)),
    "mouth": ((*range(60, 68), 60), (0, 3.5, 5, 6.5, 10, 13.5, 15, 16.5, 20)),
}
_FOREHEAD_TO_JAW = 0.65  # in height, from the line between the ears


def sources(components: Sequence["PoseHeaderComponent"]) -> tuple[NDArray[np.intp], Floats]:
    """The file's points that we use, and the weights (ours, those) that make ours from them.

    A point that the file lacks has no weights.
    """
    rows: dict[int, dict[int, float]] = {}
    start = 0
    for component in components:
        found = _placed(component.name.upper(), [name.upper() for name in component.points])
        for point, weights in found.items():
            rows.setdefault(point, {start + source: share for source, share in weights.items()})
        start += len(component.points)
    used = sorted({source for weights in rows.values() for source in weights})
    matrix = np.zeros((EYES.stop, len(used)), np.float32)
    for point, weights in rows.items():
        matrix[point, np.searchsorted(used, list(weights))] = list(weights.values())
    return np.array(used, np.intp), matrix


def _placed(component: str, names: list[str]) -> dict[int, dict[int, float]]:
    if "WORLD" in component:
        return {}
    numbers = {name: number for number, name in enumerate(names)}
    same = {point: numbers[name] for name, point in _BODY.items() if name in numbers}
    for side, hand in enumerate(HANDS):
        thumb = numbers.get("RL"[side] + "THUMB1CMC")  # in OpenPose's one list of 135 points
        if component in _HAND_COMPONENTS[side] and len(names) == 21:
            same |= dict(enumerate(range(21), hand.start))
        elif thumb is not None and WRISTS[side] in same and thumb + 20 <= len(names):
            same |= dict(enumerate([same[WRISTS[side]], *range(thumb, thumb + 20)], hand.start))
    if component == "FACE_LANDMARKS":
        ours = enumerate(COMPONENTS[component], FACE.start)
        same |= {point: numbers[name] for point, name in ours if name in numbers}
    placed = {point: {source: 1.0} for point, source in same.items()}
    jaw = numbers.get("FB_0", numbers.get("FACECONTOUR0"))
    if jaw is not None and jaw + 68 <= len(names):
        for point, row in enumerate(_face_of_68(), FACE.start):
            placed[point] = {jaw + int(source): row[source] for source in np.flatnonzero(row)}
    return placed


def _face_of_68() -> NDArray[np.float64]:
    weights = np.zeros((POINTS, 68))
    for name, (points, places) in _LINES_OF_68.items():
        line = FACE_POINTS[name]
        for point, own in zip(points, np.eye(len(points)), strict=True):
            weights[line, point] += np.interp(range(len(line)), places, own)
    # That face has no forehead: an arch from ear to ear stands in for it.
    oval, (right_ear, chin, left_ear) = FACE_POINTS["oval"], np.eye(68)[[0, 8, 16]]
    middle = (left_ear + right_ear) / 2
    for step in range(-7, 8):
        turn = step * np.pi / 16
        rise = _FOREHEAD_TO_JAW * np.cos(turn) * (middle - chin)
        weights[oval[step]] = middle + np.sin(turn) * (left_ear - middle) + rise
    return weights[FACE]
