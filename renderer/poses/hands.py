"""The geometry of a 21-point hand: its bones, its palm's axes, and how it turns into another."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Hand = Floats  # of shape (..., 21, 3)

# Bone n runs from PARENTS[n] to point n + 1: four to a digit, the thumb first.
PARENTS = np.array([0 if bone % 4 == 0 else bone for bone in range(20)])
TIPS = np.array([4, 8, 12, 16, 20])
_TO_BONES = np.eye(21, dtype=np.float32)[1:] - np.eye(21, dtype=np.float32)[PARENTS]
_TO_POINTS = np.vstack([np.zeros(20), np.kron(np.eye(5), np.tri(4))]).astype(np.float32)
_PALM_SPANS = np.zeros((2, 21), np.float32)
_PALM_SPANS[0, [0, 9]] = _PALM_SPANS[1, [17, 5]] = -1, 1
# For the right hand and the left, which are each other's mirror image.
HANDEDNESS = np.array([1, -1], np.float32)
# A bone's angle to the palm is counted up from here, so that fingers curl and never fold backwards.
_LEAST_CURL = np.radians([-150] * 4 + [-180, -120, -80, -50] * 4, dtype=np.float32)
_AMBIGUOUS_TURN = math.radians(140)
_TINY = 1e-9

_Vector = tuple[float, float, float]


def bones_of(hand: Hand) -> Floats:
    bones: Floats = _TO_BONES @ hand
    return bones


def from_bones(bones: Floats) -> Hand:
    """The hand with its wrist at the origin."""
    return _TO_POINTS @ bones


def length(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return lengths


def unit(vectors: Floats) -> Floats:
    return vectors / (length(vectors)[..., None] + np.float32(_TINY))


def eased(shares: Floats) -> Floats:
    """From 0 to 1, starting and ending still."""
    shares = np.minimum(np.maximum(shares, 0), 1)
    return shares * shares * (3 - 2 * shares)


def morphed(first: Hand, last: Hand, sides: tuple[int, ...], turns: Floats, curls: Floats) -> Hand:
    """Hands part of the way from `first` to `last`, with their wrists at the origin.

    Both hold one hand for each of `sides`. `turns` are the shares of the palm's rotation and
    `curls` of the change of handshape, one a step. The result is (steps, sides, 21, 3).
    """
    ends = np.array([first, last])
    # Plain floats are several times faster than arrays for a few 3-vectors.
    spans = (_PALM_SPANS @ ends).tolist()
    axes = [[_palm_axes(*hand) for hand in end] for end in spans]
    rotations = list(map(_rotation, *axes))
    palms = np.array(axes, np.float32)
    palms[..., 2, :] *= HANDEDNESS[list(sides), None]

    bones = _curled(bones_of(ends) @ palms.swapaxes(-1, -2), curls)
    # Rodrigues' formula.
    crosses = np.array([[(0, z, -y), (-z, 0, x), (y, -x, 0)] for (x, y, z), _ in rotations], "f")
    angles = (turns[:, None] * np.array([angle for _, angle in rotations], "f"))[..., None, None]
    swung = palms[0] @ crosses
    turned = palms[0] + np.sin(angles) * swung + (1 - np.cos(angles)) * (swung @ crosses)
    hands: Hand = from_bones(bones) @ turned
    return hands


def _curled(ends: Floats, shares: Floats) -> Floats:
    """Bones between two handshapes, given along, across and out of the palm."""
    along, out = ends[..., 0], ends[..., 2]
    curl = (np.arctan2(out, along) - _LEAST_CURL) % np.float32(math.tau) + _LEAST_CURL
    first, last = np.array([curl, np.hypot(along, out), ends[..., 1], length(ends)]).swapaxes(0, 1)
    curl, radius, across, size = first[:, None] + (last - first)[:, None] * shares[:, None, None]
    size /= np.hypot(radius, across) + np.float32(_TINY)
    radius *= size
    bones = np.empty((*curl.shape, 3), np.float32)
    bones[..., 0], bones[..., 2] = radius * np.cos(curl), radius * np.sin(curl)
    bones[..., 1] = across * size
    return bones


def _palm_axes(along: _Vector, across: _Vector) -> tuple[_Vector, _Vector, _Vector]:
    """Towards the knuckles, towards the thumb, and out of a right palm (into a left one)."""
    along = _unit(along)
    out = _unit(_cross(across, along))
    return along, _cross(along, out), out


def _rotation(first: tuple[_Vector, ...], last: tuple[_Vector, ...]) -> tuple[_Vector, float]:
    """The axis and angle that turn one palm into the other."""
    # Each of the palm's axes moves at right angles to the axis of rotation.
    a, b, c = ((q[0] - p[0], q[1] - p[1], q[2] - p[2]) for p, q in zip(first, last, strict=True))
    axis = _unit(max(_cross(a, b), _cross(b, c), _cross(c, a), key=lambda v: _dot(v, v)))
    sine = sum(_dot(axis, _cross(p, q)) for p, q in zip(first, last, strict=True))
    angle = math.atan2(sine, sum(map(_dot, first, last)) - 1)
    if abs(angle) > _AMBIGUOUS_TURN:
        # Either way round is about as far. An arm takes the one on which the fingers point
        # forwards and the palm faces the other hand.
        ease = _cross(axis, first[2])[0] - _cross(axis, first[0])[2]
        if ease * angle < -0.5 * abs(angle):
            angle -= math.copysign(math.tau, angle)
    return axis, angle


def _cross(a: _Vector, b: _Vector) -> _Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _dot(a: _Vector, b: _Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _unit(a: _Vector) -> _Vector:
    size = math.hypot(*a) or 1.0
    return a[0] / size, a[1] / size, a[2] / size
