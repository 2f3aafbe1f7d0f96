"""Arms and hands in random signing poses.

Lengths are in shoulder widths; x and y are those of the signing space, and z points at the camera.
`side` is -1 for the arm on the picture's left and 1 for the other.
"""

from dataclasses import dataclass
from math import cos, hypot, sin

import numpy as np

from renderer.tracking.training.chance import Chance, Vector

_MIRROR = np.array([-1.0, 1, 1])
# For each finger: its knuckle along and across a hand of length one, and its own length.
_FINGERS = ((0.5, 0.155, 0.44), (0.52, 0.05, 0.48), (0.5, -0.055, 0.45), (0.45, -0.15, 0.36))
_OPEN_FINGERS = ("1111",) * 5 + ("0000",) * 3 + ("1000",) * 3 + ("1100", "1100", "0001", "1001")
_OPEN_FINGERS_RARE = ("0111", "1110", "0100", "1011")


@dataclass(frozen=True, slots=True)
class Build:
    upper_arm: float
    forearm: float
    hand: float
    head: Vector  # its centre


@dataclass(frozen=True, slots=True)
class Arm:
    side: int
    shoulder: Vector
    elbow: Vector
    wrist: Vector
    pointing: Vector  # of the hand


def pose_arms(chance: Chance, build: Build) -> list[Arm]:
    """The arm on the picture's left, then the other."""
    side, kind = chance.choice((-1, 1)), chance.random()
    if kind < 0.05:
        arms = [_resting(chance, build, side), _resting(chance, build, -side)]
    elif kind < 0.36:
        arms = [_signing(chance, build, side), _resting(chance, build, -side)]
    elif kind < 0.56:
        arm = _signing(chance, build, side)
        wrist = arm.wrist * _MIRROR + chance.vector(0.06, 0.06, 0.05)
        arms = [arm, _reaching(chance, build, -side, wrist, arm.pointing * _MIRROR)]
    elif kind < 0.81:
        meeting = np.array([0, 0.35, chance.uniform(0.45, 0.9)]) + chance.vector(0.15, 0.33, 0)
        arms = [
            _touching(chance, build, each, meeting + chance.vector(0.05, 0.09, 0.08))
            for each in (side, -side)
        ]
    elif kind < 0.85:  # one forearm lies on the other
        middle = np.array([0, chance.uniform(0.2, 0.7), 0.6])
        arms = [
            _reaching(
                chance,
                build,
                each,
                middle + chance.vector(0.15, 0.07, 0.08),
                -each * np.eye(3)[0],
                0.4,
            )
            for each in (side, -side)
        ]
    elif kind < 0.91:  # one forearm lies across the body, under the other's elbow or wrist
        wrist = np.array([side * 0.45, -0.1, 0.55]) + chance.vector(0.3, 0.25, 0.08)
        arm = _reaching(chance, build, side, wrist, chance.vector(0.3, 0, 0.3) - np.eye(3)[1])
        spot = arm.elbow + (arm.wrist - arm.elbow) * chance.random() ** 3 + [0, 0.1, 0.15]
        arms = [arm, _touching(chance, build, -side, spot, rising=0)]
    else:
        arms = [_signing(chance, build, side), _signing(chance, build, -side)]
    return sorted(arms, key=lambda arm: arm.side)


def hand_joints(chance: Chance, arm: Arm, length: float) -> Vector:
    """Of shape (4 fingers and the thumb, 5 joints from the heel of the hand to the tip, xyz)."""
    facing = chance.vector(1, 1, 1.5)
    across = _unit(_cross(arm.pointing, facing))
    axes = np.array([arm.pointing, across, _cross(arm.pointing, across) * arm.side])
    shape = chance.choice(_OPEN_FINGERS if chance.happens(0.9) else _OPEN_FINGERS_RARE)
    spread = chance.choice((0, 0, 1, 2)) * chance.uniform(0.6, 1.3)
    knuckle_bend, curl = (chance.choice((0.1, 0.3, most)) * chance.random() for most in (1.4, 1.1))
    joints = []
    for is_open, (along, aside, size) in zip(shape, _FINGERS, strict=True):
        bends = (knuckle_bend, curl, curl * 0.7) if is_open == "1" else (1.35, 1.6, 0.9)
        joints += [(0.1, aside * 0.55, 0.0), (along, aside, 0.0)]
        angle, up = 0.0, 0.0
        for bend, share in zip(bends, (0.45, 0.3, 0.25), strict=True):
            angle += bend
            forward = size * share * cos(angle)
            along, aside = along + forward, aside * (1 + forward * spread)
            up += size * share * sin(angle)
            joints.append((along, aside, up))
    out = chance.uniform(-0.3, 1.3)
    joints += [(0.05, 0.03, 0.0), (0.15, 0.1, 0.04)]
    for reach, turn in ((0.17, 0.45 + out * 0.4), (0.15, out * 0.9), (0.13, out * 1.3 - 0.3)):
        along, aside, up = joints[-1]
        joints.append((along + reach * cos(turn), aside + reach * sin(turn), up + 0.05))
    return np.asarray(arm.wrist + length * np.array(joints) @ axes).reshape(5, 5, 3)


def _resting(chance: Chance, build: Build, side: int) -> Arm:
    if chance.happens(0.15):  # in front of the belly
        wrist = np.array([side * chance.uniform(0.1, 0.5), chance.uniform(1.0, 1.35), 0.45])
        return _reaching(chance, build, side, wrist, np.array([-side, 0.6, 0.2]))
    if chance.happens(0.04):  # on the hip
        wrist = np.array([side * chance.uniform(0.6, 0.8), chance.uniform(1.05, 1.3), 0.1])
        return _reaching(chance, build, side, wrist, np.array([-side, 0.8, 0.3]), swing=1.5)
    shoulder = np.array([side * 0.5, 0, 0])
    upper = _unit(np.array([side * chance.triangular(0.02, 0.45, 0.1), 1, chance.gauss(0, 0.08)]))
    lower = _unit(np.array([side * chance.gauss(-0.02, 0.12), 1, chance.uniform(0, 0.5)]))
    elbow = shoulder + upper * build.upper_arm
    return Arm(side, shoulder, elbow, elbow + lower * build.forearm, lower)


def _signing(chance: Chance, build: Build, side: int) -> Arm:
    kind = chance.random()
    if kind < 0.28:
        spot = build.head + np.array([side * 0.1, 0.16, 0.38]) + chance.vector(0.15, 0.24, 0.04)
        return _touching(chance, build, side, spot, rising=1.3)
    if kind < 0.42:
        chest = np.array([0, 0.2, 0.45]) + chance.vector(0.27, 0.28, 0.03)
        return _touching(chance, build, side, chest)
    if kind < 0.62:  # on its way up or down
        wrist = np.array([side * chance.gauss(0.45, 0.22), chance.uniform(0.55, 1.25), 0.65])
        return _reaching(
            chance, build, side, wrist, chance.vector(0.5, 0.5, 0.3) + np.array([0, 0, 0.6])
        )
    wrist = np.array([side * chance.gauss(0.62, 0.36), chance.gauss(0.15, 0.46), 0])
    wrist[2] = chance.uniform(0.45 if abs(wrist[0]) < 0.7 else 0.15, 0.9)
    return _reaching(
        chance, build, side, wrist, chance.vector(0.6, 0.6, 0.4) + np.array([0, -0.7, 0.2])
    )


def _touching(chance: Chance, build: Build, side: int, spot: Vector, rising: float = 0.5) -> Arm:
    pointing = _unit(np.array([-side * 0.65, -rising, 0.1]) + chance.vector(0.45, 0.55, 0.35))
    wrist = spot - pointing * build.hand * chance.triangular(-0.25, 1.05, 0.7)
    wrist[2] = max(wrist[2], 0.4)
    return _reaching(chance, build, side, wrist, pointing)


def _reaching(
    chance: Chance, build: Build, side: int, wrist: Vector, pointing: Vector, swing: float = 0
) -> Arm:
    """Inverse kinematics, with the elbow swung out by a random angle and clear of the chest."""
    shrug = max(0.0, 0.2 - wrist[1]) * chance.uniform(0, 0.12)
    shoulder = np.array([side * (0.5 - shrug / 3), -shrug, 0.03])
    axis = _unit(wrist - shoulder)
    upper, lower = build.upper_arm, build.forearm
    span = min(max(hypot(*(wrist - shoulder)), 0.35), 0.98 * (upper + lower))
    wrist = shoulder + axis * span
    along = (upper**2 - lower**2 + span**2) / (2 * span)
    swing += chance.uniform(0.05, 0.6) if chance.happens(0.8) else chance.uniform(0.6, 1.5)
    for _ in range(5):
        pole = np.array([side * sin(swing), cos(swing), -0.25])
        outward = _unit(pole - axis * (pole @ axis))
        elbow = shoulder + axis * along + outward * max(upper**2 - along**2, 0) ** 0.5
        if side * elbow[0] > 0.55 or elbow[2] > 0.33:
            break
        swing += 0.15
    forearm = _unit(wrist - elbow)
    pointing = _unit(pointing)
    if wrist[1] > -0.2 and chance.happens(0.16):  # the hand droops, or points at the camera
        pointing = _unit(np.array([-side * 0.15, 0.7, 0.6]) + chance.vector(0.35, 0.45, 0.3))
    stiffness = chance.uniform(0, 0.45) + max(0, 0.05 - float(pointing @ forearm))
    return Arm(side, shoulder, elbow, wrist, _unit(pointing + forearm * stiffness))


def _unit(vector: Vector) -> Vector:
    return vector / (hypot(*vector) + 1e-9)


def _cross(a: Vector, b: Vector) -> Vector:
    # np.cross takes ten times as long on one pair.
    return np.asarray(a[[1, 2, 0]] * b[[2, 0, 1]] - a[[2, 0, 1]] * b[[1, 2, 0]])
