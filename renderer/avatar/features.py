"""Brows, eyes, nose and mouth. Their movements are grammar, so they are drawn bold."""

import numpy as np

from renderer.avatar import palette
from renderer.avatar.head import Head
from renderer.avatar.pen import CIRCLE, Path, Pen, curve, unit
from renderer.poses.skeleton import FACE_POINTS

_EYE_GROWTH = 1.22
# An eye's height as a share of its width. Tracked lids never quite meet, so the least is a blink.
_SHUT, _OPEN = 0.12, 0.24
_CORNERED_EYE = [0, *range(9), *range(8, 16)]
_CORNERED_LIPS = [0, *range(11), *range(10, 20)]

# In the head's frame, from the base of the nose.
_NOSTRILS = np.array(
    [(-0.2, -0.06, -0.1), (-0.13, 0.01, 0), (0, 0.05, 0.14), (0.13, 0.01, 0), (0.2, -0.06, -0.1)]
)
_NOSE_SHADE = np.array(
    [(0.05, -0.6, 0), (0.12, -0.3, 0), (0.22, -0.04, -0.08), (0, 0.07, 0.1), (0.07, -0.12, 0.2)]
)


def draw_features(pen: Pen, head: Head) -> None:
    eyes = [head.points[FACE_POINTS[f"{side} eye"]] for side in ("right", "left")]
    lips = head.points[FACE_POINTS["lips"]]
    nose = 0.22 * (eyes[0][8] + eyes[1][8]) / 2 + 0.78 * lips[5] + head.offset((0, 0, 0.06))
    pen.fill(curve(nose + head.offset(_NOSE_SHADE)), palette.FACE_SHADE)
    pen.stroke(curve(nose + head.offset(_NOSTRILS), closed=False), palette.FACE_LINE, 1.0)
    for side, eye in zip(("right", "left"), eyes, strict=True):
        _draw_eye(pen, head, eye)
        _draw_brow(pen, head, head.points[FACE_POINTS[f"{side} brow"]])
    _draw_mouth(pen, head, lips, head.points[FACE_POINTS["mouth"]])


def _draw_brow(pen: Pen, head: Head, brow: Path) -> None:
    middle = (brow[:5] + brow[:4:-1]) / 2
    pen.stroke(curve(middle, closed=False), palette.HAIR, 0.095 * head.size)


def _draw_eye(pen: Pen, head: Head, eye: Path) -> None:
    centre, span = (eye[0] + eye[8]) / 2, eye[8] - eye[0]
    eye = centre + (eye - centre) * _EYE_GROWTH
    down = unit(head.axes[1])
    opening = ((eye[12] - eye[4]) * down.conj()).real / (_EYE_GROWTH * abs(span) + 1e-6)
    awake = min(max((opening - _SHUT) / (_OPEN - _SHUT), 0), 1)
    lower = eye[[0, *range(15, 7, -1)]]
    upper = lower + (eye[:9] - lower) * 1.15 * awake
    if awake:
        white = np.concatenate([upper, lower[-2:0:-1]])
        with pen.within(white) as inside:
            inside.image[:] = palette.EYE_WHITE
            # The eyes stay on the viewer when the head turns.
            iris = centre + head.offset((0, -0.025, -0.04))
            inside.fill(iris + 0.098 * head.size * CIRCLE, palette.IRIS)
            inside.fill(iris + head.size * (0.03 - 0.03j + 0.012 * CIRCLE[::4]), palette.EYE_WHITE)
        pen.stroke(lower + 0.3 * down, palette.FACE_LINE, 0.2)
    pen.stroke(upper - 0.4 * down, palette.HAIR, 0.04 * head.size)


def _draw_mouth(pen: Pen, head: Head, lips: Path, mouth: Path) -> None:
    pen.fill(lips, palette.LIPS)
    gap = abs(mouth[15] - mouth[5])
    if gap > 0.5:
        with pen.within(mouth) as inside:
            inside.image[:] = palette.MOUTH
            tongue = 0.2 * CIRCLE.real * head.axes[0] + 0.3j * gap * CIRCLE.imag
            inside.fill(mouth[15] + tongue, palette.TONGUE)
            teeth = min(0.07 * head.size, 0.6 * (gap - 0.5))
            inside.stroke(mouth[1:10], palette.EYE_WHITE, 2 * teeth)
    pen.stroke(np.concatenate([lips[:1], mouth[1:10], lips[10:11]]), palette.MOUTH, 0.7)
