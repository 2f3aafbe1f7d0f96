"""Brows, eyes, nose and mouth. Their movements are grammar, so they are drawn bold."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from renderer.avatar import palette
from renderer.avatar.anchors import (
    AT_REST,
    DOWN,
    LANDMARKS,
    RIGHT,
    TILT,
    USUAL,
    Head,
    locate_head,
    on_head,
)
from renderer.avatar.sketch import Points, Shape, Sketch, Surface, circle, curve
from renderer.poses.skeleton import FACE_POINTS

_EYES = np.array([FACE_POINTS["right eye"], FACE_POINTS["left eye"]])
_BROWS = np.array([FACE_POINTS["right brow"], FACE_POINTS["left brow"]])
_LIPS, _MOUTH = LANDMARKS[FACE_POINTS["lips"]], LANDMARKS[FACE_POINTS["mouth"]]
_UPPER_LIDS, _LOWER_LIDS = _EYES[:, 1:8], _EYES[:, :8:-1]

_EYE_GROWTH = 1.2
# An eye's height as a share of its width. Tracked lids never quite meet, so the least is a blink.
_SHUT, _OPEN = 0.12, 0.24
# Brow movements, in half face widths, at which the skin starts to crease and is fully creased.
_RAISED, _KNITTED = (0.05, 0.12), (0.04, 0.1)


def _add_eye(sketch: Sketch, eye: Shape) -> None:
    centre = (eye[0] + eye[8]) / 2
    eye = centre + (eye - centre) * _EYE_GROWTH
    upper, lower = eye[:9], eye[[0, *range(15, 7, -1)]]
    sketch.fill(eye, palette.EYE_WHITE)
    iris = on_head((0, -0.025, -0.04), centre)  # set back, so that the gaze stays on the viewer
    sketch.fill(iris + 0.105 * circle(12) * TILT, palette.IRIS)
    sketch.fill(iris + (0.035 - 0.03j + 0.01 * circle(4)) * TILT, palette.EYE_WHITE)
    for lid, beyond in ((upper, -0.17), (lower + 0.012 * DOWN, 0.13)):
        sketch.fill(np.vstack([lid, lid[[8, 0]] + beyond * DOWN]), palette.FACE)
    sketch.stroke(upper - 0.012 * DOWN, palette.HAIR, 1.4, TILT)


def _add_nose(sketch: Sketch) -> None:
    base = on_head((0, 0, 0.06), 0.27 * LANDMARKS[_EYES[:, 8]].mean(axis=0) + 0.73 * _LIPS[5])
    side = [
        (0.06, -0.5, 0),
        (0.13, -0.25, 0),
        (0.22, -0.03, -0.08),
        (0, 0.07, 0.1),
        (0.1, -0.1, 0.2),
    ]
    sketch.fill(curve(on_head(side, base), rounds=1), palette.NECK)
    tip = [
        (-0.19, -0.05, -0.1),
        (-0.12, 0.01, 0),
        (0, 0.06, 0.14),
        (0.12, 0.01, 0),
        (0.19, -0.05, -0.1),
    ]
    sketch.stroke(curve(on_head(tip, base), closed=False, rounds=1), palette.FACE_LINE, 0.9, TILT)


def _add_mouth(sketch: Sketch) -> None:
    # The corners are drawn a little up and out: a slack mouth looks stern.
    across = -np.cos(np.linspace(0, 2 * np.pi, 20, endpoint=False))[:, None]
    smile = 0.035 * across**3 * RIGHT + (0.015 - 0.055 * across**2) * DOWN
    mouth = _MOUTH + smile
    lips = mouth + 0.8 * (_LIPS - _MOUTH)
    upper, lower = mouth[:11], mouth[[0, *range(19, 9, -1)]]
    sketch.fill(lips, palette.LIPS)
    sketch.fill(mouth, palette.MOUTH)
    for edge, other, share, colour in (
        (lower, upper, 0.25, palette.TONGUE),
        (upper, lower, 0.3, palette.EYE_WHITE),
    ):
        band = np.vstack([edge[2:9], (edge + share * (other - edge))[7:2:-1]])
        sketch.fill(band, colour)
    sketch.stroke(np.vstack([lips[0], upper[1:10], lips[10]]), palette.MOUTH, 0.8, TILT)


def _features() -> Sketch:
    sketch = Sketch(USUAL)
    _add_nose(sketch)
    _add_mouth(sketch)
    for eye in LANDMARKS[_EYES]:
        _add_eye(sketch, eye)
    for brow in LANDMARKS[_BROWS]:
        middle = curve((brow[:5] + brow[:4:-1]) / 2, closed=False, rounds=1)
        sketch.stroke(middle, palette.HAIR, 3.2, TILT)
    return sketch


def _creases(*lines: ArrayLike) -> Sketch:
    """Lines placed from between the brows."""
    sketch = Sketch(USUAL)
    for line in lines:
        placed = on_head(line, LANDMARKS[_BROWS[:, 4:6].ravel()].mean(axis=0))
        sketch.stroke(curve(placed, closed=False, rounds=1), palette.FACE_LINE, 0.6, TILT)
    return sketch


def _brow_lift(points: NDArray[np.float64], head: Head) -> tuple[float, float]:
    """The height of the brows' inner halves above the eyes' corners, and half their distance."""
    (right_x, right_y, _), (left_x, left_y, _) = (
        (points[_BROWS[:, 3:7]].sum(1) / 4 - points[_EYES[:, ::8]].sum(1) / 2) @ head.axes.T
    ).tolist()
    return -(right_y + left_y) / (2 * head.size), (left_x - right_x) / (2 * head.size)


_FEATURES = _features()
_FOREHEAD_LINES = _creases(
    [(-0.5, -0.16, -0.15), (0, -0.23, 0), (0.5, -0.16, -0.15)],
    [(-0.36, -0.29, -0.1), (0, -0.34, 0), (0.36, -0.29, -0.1)],
)
_FROWN_LINES = _creases(
    *([(0.08 * side, -0.16, 0), (0.04 * side, -0.03, 0), (0.07 * side, 0.1, 0)] for side in (-1, 1))
)
_USUAL_LIFT, _USUAL_PARTING = _brow_lift(AT_REST, locate_head(AT_REST))


def draw_features(
    surface: Surface, anchors: Points, points: NDArray[np.float64], head: Head
) -> None:
    lift, parting = _brow_lift(points, head)
    raised = lift - _USUAL_LIFT
    knitted = _USUAL_PARTING - parting - raised
    for lines, amount, (least, most) in (
        (_FOREHEAD_LINES, raised, _RAISED),
        (_FROWN_LINES, knitted, _KNITTED),
    ):
        if amount > least:
            share = min((amount - least) / (most - least), 1)
            lines.draw(surface, anchors, palette.mixed(palette.FACE, palette.FACE_LINE, share))

    lower = anchors[_LOWER_LIDS]
    gaps = anchors[_UPPER_LIDS] - lower
    opening = np.abs(gaps[:, 3:4]) / (np.abs(anchors[_EYES[:, :1]] - anchors[_EYES[:, 8:9]]) + 1e-6)
    blinking = anchors.copy()
    blinking[_UPPER_LIDS] = lower + gaps * np.interp(opening, (_SHUT, _OPEN), (0, 1.15))
    _FEATURES.draw(surface, blinking)
