"""The shirt: trunk, shoulders and upper arms, and the neck in its collar."""

import numpy as np

from renderer.avatar import palette
from renderer.avatar.hands import ELBOW_RADIUS
from renderer.avatar.pen import Path, Pen, curve, unit
from renderer.space import SHOULDER_PIXELS

# Shapes are in shoulder widths from between the shoulders, and given for the picture's right.
_TRUNK = np.array(
    [0.13 - 0.2j, 0.24 - 0.135j, 0.47 - 0.085j, 0.56 + 0.02j, 0.47 + 0.3j, 0.45 + 0.55j]
)
_WAIST = np.array([0.4 + 1.0j, 0.45 + 1.45j, 0.46 + 2.2j])  # hardly follows the shoulders' tilt
_NECKLINE = np.array([0.15 - 0.2j, 0.155 - 0.11j, 0.085 + 0.0j])
_COLLAR = np.array([0.14 - 0.235j, 0.225 - 0.16j, 0.2 - 0.04j, 0.09 + 0.055j])
_SHOULDER_RADIUS = 0.135 * SHOULDER_PIXELS
_HALF_TURN = np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 11))


def _both_sides(half: Path) -> Path:
    return np.concatenate([half, -half[::-1].conj()])


def _placed(shape: Path, shoulders: Path) -> Path:
    return np.asarray((shoulders[0] + shoulders[1]) / 2 + shape * (shoulders[1] - shoulders[0]))


def draw_trunk(pen: Pen, shoulders: Path) -> None:
    chest = _placed(_both_sides(_TRUNK), shoulders)
    centre = (shoulders[0] + shoulders[1]) / 2
    waist = _both_sides(_WAIST) * SHOULDER_PIXELS + centre
    outline = np.concatenate([chest[: len(_TRUNK)], waist, chest[len(_TRUNK) :]])
    pen.outlined(curve(outline), palette.SHIRT, palette.SEAM, 1.3)


def draw_upper_arms(pen: Pen, shoulders: Path, elbows: Path) -> None:
    joints = _placed(np.array([-0.46 + 0.045j, 0.46 + 0.045j]), shoulders)
    for joint, elbow, down in zip(joints, elbows, unit(elbows - joints), strict=True):
        cap = joint - _HALF_TURN * down * _SHOULDER_RADIUS
        sleeve = np.concatenate([cap, elbow + _HALF_TURN * down * (ELBOW_RADIUS - 0.4)])
        pen.outlined(sleeve, palette.SLEEVE, palette.SEAM, 1.3)


def neck_box(shoulders: Path) -> Path:
    return _placed(_both_sides(_COLLAR), shoulders)


def draw_neck(pen: Pen, shoulders: Path, nape: Path, jaw: Path) -> None:
    """`nape` is where the neck's sides meet the head, the picture's left first."""
    pen.outlined(curve(neck_box(shoulders)), palette.TRIM, palette.SEAM, 1.0)
    base = _placed(_both_sides(_NECKLINE), shoulders)
    neck = curve(np.concatenate([nape[[0, 0, 1, 1]], base]))
    pen.outlined(neck, palette.FACE, palette.INK, 1.0)
    with pen.within(neck) as inside:
        inside.fill(jaw + 0.05j * SHOULDER_PIXELS, palette.FACE_SHADE)
