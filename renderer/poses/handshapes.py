"""A recorded hand rebuilt with our signer's bones, so that it looks the same from the front."""

import numpy as np

from renderer.poses.hands import HANDEDNESS, TIPS, Floats, Hand, bones_of, from_bones, length, unit
from renderer.poses.rest import REST
from renderer.poses.series import blurred, seen_in
from renderer.poses.skeleton import HANDS

_BONES = length(bones_of(REST[HANDS[0]]))
_KNUCKLES = np.array([5, 9, 13, 17])
_PALM_BONES = _KNUCKLES - 1
_LONG_BONES = np.r_[_PALM_BONES, _KNUCKLES]
_PALMS = [REST[hand][_KNUCKLES] - REST[hand.start] for hand in HANDS]
_PALM_WIDTH = length(_PALMS[0][0] - _PALMS[0][-1])
_DEPTH_DOUBT = 2  # trackers flatten hands: a bone may be this many times deeper than recorded
_FLAT_ENOUGH = 0.88  # with no depth, a bone that shows this much of its length is not tilted


def depth_unit(hands: Hand) -> float:
    """What z is to be multiplied by: that which keeps the bones' lengths most constant.

    Files have z in pixels, in picture widths, or in widths of a picture that is long gone.
    """
    bones = bones_of(hands[seen_in(hands)])
    flat, deep = length(bones[..., :2]) ** 2, bones[..., 2] ** 2
    if deep.mean() < 1e-14:
        return 0
    units = np.r_[1, np.geomspace(0.15, 1.5, 24) * np.sqrt(flat.mean() / deep.mean())]
    spreads = []
    for candidate in units:
        sizes = np.sqrt(flat + deep * candidate**2) / _BONES
        spreads.append((sizes / sizes.mean(axis=1, keepdims=True)).var())
    return float(units[np.argmin(spreads)])


def rebuilt(hand: Hand, side: int) -> Hand:
    """`hand` has its wrist at the origin, and z in the unit of x and y or all zero."""
    seen = seen_in(hand)
    shapes = np.full_like(hand, np.nan)
    if not seen.any():
        return shapes
    if not hand[seen, :, 2].any():
        hand = _with_guessed_depth(hand, side)
    # A hand nearer the camera is larger. One that seems smaller than usual only points at it.
    sizes = blurred(length(bones_of(hand)).sum(axis=1) / _BONES.sum(), 3)[seen]
    hand = hand[seen] / np.maximum(sizes, np.median(sizes))[:, None, None]

    bones = bones_of(hand)
    hidden = np.sqrt((_BONES**2 - length(bones[..., :2]) ** 2).clip(0))
    bones[..., 2] = (_DEPTH_DOUBT * bones[..., 2]).clip(-hidden, hidden)
    bones = unit(bones) * _BONES[:, None]
    bones[:, _PALM_BONES] = _rigid(_PALMS[side], bones[:, _PALM_BONES])
    # Other bones put the fingertips elsewhere. Lead them back, so that those that touch still do.
    digits, full = bones.reshape(-1, 5, 4, 3), _BONES.reshape(5, 4, 1)
    for _ in range(6):
        misses = hand[:, TIPS, :2] - digits[..., :2].sum(axis=2)
        digits[:, :, 1:, :2] += misses[:, :, None] * (full[:, 1:] / full[:, 1:].sum(1)[:, None])
        digits[:] = unit(digits) * full
    shapes[seen] = from_bones(bones)
    return shapes


def _rigid(model: Floats, found: Floats) -> Floats:
    """`model` turned to lie as near each of `found` as it can (Kabsch's method)."""
    # The knuckles' line is short, and would count for little against the palm's length.
    spread = [points - 0.6 * points.mean(axis=-2, keepdims=True) for points in (model, found)]
    left, _, right = np.linalg.svd(spread[0].T @ spread[1])
    left[..., 2] *= np.sign(np.linalg.det(left @ right))[:, None]
    turned: Floats = model @ left @ right
    return turned


def _with_guessed_depth(hand: Hand, side: int) -> Hand:
    """Short bones are tilted: the palm towards the viewer, and fingers to the palm's side."""
    bones = bones_of(hand)
    shown = length(bones) / _BONES
    palm = np.percentile(shown[seen_in(hand)][:, _LONG_BONES], 80, axis=1)
    size = max(float(np.median(palm)), 1e-3)

    def tilt(share: Floats) -> Floats:
        sines: Floats = np.sqrt(1 - (share / size / _FLAT_ENOUGH).clip(max=1) ** 2)
        return sines

    along, across = hand[:, 9], hand[:, 5] - hand[:, 17]
    pitch, roll = tilt(shown[:, 8]), tilt(length(across) / _PALM_WIDTH)
    away = np.cross(along, across)[:, 2] * -HANDEDNESS[side] / (_BONES[8] * _PALM_WIDTH * size**2)
    depths = tilt(shown) * np.tanh(blurred(4 * away - 3 * pitch, 1))[:, None] * _BONES
    # An upright hand seen edge on has its little finger in front.
    edge = np.linspace(0.5, -0.5, 4) * (roll * _PALM_WIDTH)[:, None]
    depths[:, _PALM_BONES] = edge - pitch[:, None] * _BONES[_PALM_BONES]
    bones[..., 2] = depths * size
    return from_bones(bones)
