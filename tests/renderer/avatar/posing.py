"""Hands and faces of our own making, set on the resting signer."""

import numpy as np
from scipy.spatial.transform import Rotation

from renderer.poses.rest import REST
from renderer.poses.skeleton import ELBOWS, FACE, FACE_POINTS, HANDS, WRISTS

# A right hand, upright, with its palm to the viewer: its thumb is on the picture's right.
_KNUCKLES = np.array([(0.065, -0.275, 0), (0, -0.28, 0), (-0.057, -0.26, 0), (-0.108, -0.228, 0)])
_BONES = np.array(
    [(0.125, 0.075, 0.06), (0.135, 0.082, 0.063), (0.125, 0.075, 0.06), (0.097, 0.058, 0.052)]
)
# Degrees at each joint.
STRAIGHT, CLOSED, DRAPED, CLAWED = (0, 0, 0), (80, 100, 55), (58, 100, 30), (15, 105, 70)
# The thumb's last three points.
OUT = ((0.14, -0.15, -0.03), (0.22, -0.19, -0.04), (0.29, -0.21, -0.04))
BESIDE = ((0.115, -0.17, -0.05), (0.13, -0.26, -0.06), (0.125, -0.33, -0.06))
ON_PALM = ((0.09, -0.15, -0.07), (0.02, -0.19, -0.08), (-0.05, -0.19, -0.08))
OVER_FINGERS = ((0.1, -0.15, -0.1), (0.06, -0.21, -0.18), (-0.01, -0.22, -0.19))


def between(x, y):
    """The thumb passes under the fingers, and its tip comes up between two of them."""
    return (0.08, -0.16, -0.06), (x + 0.025, y + 0.06, -0.08), (x, y, -0.115)


def handshape(fingers, thumb, leans=(0, 0, 0, 0)):
    points = [(0, 0, 0), (0.07, -0.07, -0.03), *thumb]
    for knuckle, bones, bends, lean in zip(_KNUCKLES, _BONES, fingers, leans, strict=True):
        curl, lean = np.radians(np.cumsum(bends)), np.radians(lean)
        steps = bones * [np.cos(curl) * np.sin(lean), -np.cos(curl) * np.cos(lean), -np.sin(curl)]
        points += [knuckle, *(knuckle + steps.T.cumsum(axis=0))]
    return np.array(points)


OPEN = handshape([STRAIGHT] * 4, OUT, (12, 0, -12, -26))
POINTING = handshape([STRAIGHT, *[CLOSED] * 3], OVER_FINGERS)
FISTS = {
    "A": handshape([(80, 100, 15)] * 4, BESIDE),
    "E": handshape([CLAWED] * 4, ON_PALM),
    "M": handshape([DRAPED] * 3 + [CLOSED], between(-0.092, -0.285)),
    "N": handshape([DRAPED] * 2 + [CLOSED] * 2, between(-0.04, -0.315)),
    "S": handshape([CLOSED] * 4, OVER_FINGERS),
    "T": handshape([DRAPED] + [CLOSED] * 3, between(0.022, -0.335)),
}


def turned(points, axis, degrees):
    return Rotation.from_euler(axis, degrees, degrees=True).apply(points)


def holding(hand, wrist=(-0.3, 0.75, -0.6), side=0, signer=REST):
    """The signer with a right hand's shape on either arm."""
    landmarks = signer.copy()
    landmarks[HANDS[side]] = hand * (1 - 2 * side, 1, 1) + wrist
    landmarks[WRISTS[side]] = wrist
    landmarks[ELBOWS[side]] = 1.3 * side - 0.65, max(wrist[1] + 0.4, 0.3), -0.2
    return landmarks


def moving(lines, by, signer=REST):
    """The signer with some points of the face moved; `lines` maps a line to which of its points."""
    landmarks = signer.copy()
    for name, which in lines.items():
        landmarks[FACE_POINTS[name][which], :2] += by
    return landmarks


def head_turned(axis, degrees, signer=REST):
    landmarks, pivot = signer.copy(), np.array([0, -0.5, 0])
    landmarks[FACE] = turned(signer[FACE] - pivot, axis, degrees) + pivot
    return landmarks


def _blink():
    landmarks = REST.copy()
    for eye in (FACE_POINTS["right eye"], FACE_POINTS["left eye"]):
        landmarks[eye[1:8]] = landmarks[eye[:8:-1]] - (0, 0.005, 0)
    return landmarks


_ALL, _LOWER = slice(None), slice(11, 20)
FACES = {
    "raised": moving({"right brow": _ALL, "left brow": _ALL}, (0, -0.025)),
    "knitted": moving(
        {"right brow": slice(3, 7)},
        (0.012, 0.014),
        moving({"left brow": slice(3, 7)}, (-0.012, 0.014)),
    ),
    "blink": _blink(),
    "open": moving({"lips": _LOWER, "mouth": _LOWER, "oval": slice(13, 24)}, (0, 0.045)),
    "turn": head_turned("y", 30),
    "nod": head_turned("x", 20),
    "tilt": head_turned("z", 15),
}
