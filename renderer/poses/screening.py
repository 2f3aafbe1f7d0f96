"""A tracker's blunders, undone or removed: sides confused, and points that jump.

Distances are in shoulder widths.
"""

import numpy as np

from renderer.poses.hands import Floats, bones_of, length
from renderer.poses.mirroring import OPPOSITE
from renderer.poses.series import Flags, runs, seen_in
from renderer.poses.skeleton import FACE, HANDS, SHOULDERS, WRISTS

_SAME_HAND = 0.05  # mean distance between two findings of one hand
_CLEARLY_NEARER = 0.15
_OVERLAPPING, _OFF_ITS_ARM = 0.16, 0.17
_ASTRAY = 0.55  # of a hand from its arm
_STRAY_SECONDS = 0.2
_REACH = 3
_SIZES = (0.5, 2)  # of a hand, to its usual size
_JUMP, _FACE_JUMP = 0.12, 0.03  # at 30 frames a second


def screened(points: Floats, fps: float) -> tuple[Floats, bool]:
    """The points with blunders made NaN, and whether any hands changed sides."""
    points = points.copy()
    points[length(points[..., :2]) > _REACH] = np.nan
    turned = points[:, SHOULDERS[0], 0] > points[:, SHOULDERS[1], 0]
    points[turned, : FACE.start] = points[turned][:, OPPOSITE[: FACE.start]]
    pace = max(30 / fps, 1)
    for joint in range(FACE.start):
        points[_jumps(points[:, joint, None], 2 * _JUMP * pace), joint] = np.nan
    points[~seen_in(points[:, FACE]) | _jumps(points[:, FACE], _FACE_JUMP * pace), FACE] = np.nan

    hands = np.stack([points[:, hand] for hand in HANDS], axis=1)
    swapped = _sort_sides(hands, points[:, WRISTS, :2])
    hands[_intruders(hands[..., :2], points[:, WRISTS, :2], fps)] = np.nan
    for side, hand in enumerate(hands.swapaxes(0, 1)):
        hand[_misfits(hand, points[:, WRISTS[side], :2], fps)] = np.nan
        hand[_jumps(hand, _JUMP * pace)] = np.nan
        points[:, HANDS[side]] = hand
    return points, swapped


def _sort_sides(hands: Floats, wrists: Floats) -> bool:
    """Give each hand to the arm that it is on or, failing arms, to the hand that was just there."""
    swapped = False
    latest = np.full((2, 2), np.nan, np.float32)
    for pair, arms in zip(hands, wrists, strict=True):
        ends = np.where(np.isnan(arms), latest, arms)
        away = length(pair[:, None, 0, :2] - ends)  # hand by arm
        if length(pair[0, :, :2] - pair[1, :, :2]).mean() < _SAME_HAND:
            pair[np.nan_to_num(away.diagonal(), nan=np.inf).argmax()] = np.nan
        else:
            gains = away.diagonal() - away[:, ::-1].diagonal()
            gains = gains[np.isfinite(gains)]
            if len(gains) and gains.min() > _CLEARLY_NEARER:
                pair[:], swapped = pair[::-1].copy(), True
        latest = pair[:, 0, :2]
    return swapped


def _intruders(hands: Floats, wrists: Floats, fps: float) -> Flags:
    """For each frame and side, whether the hand has briefly left its arm to lie on the other hand.

    The tracker has then fitted this side's hand to the picture of the other.
    """
    middles = hands.mean(axis=2)
    overlapping = length(middles[:, 0] - middles[:, 1]) < _OVERLAPPING
    offsets = hands[:, :, 0] - wrists
    intruders = np.zeros(hands.shape[:2], bool)
    if not (paired := seen_in(offsets)).any():
        return intruders
    away = length(offsets - np.median(offsets[paired], axis=0))
    for side in range(2):
        for start, stop in runs(overlapping & (away[:, side] > 0.7 * _OFF_ITS_ARM)):
            if away[start:stop, side].max() > _OFF_ITS_ARM:
                intruders[start:stop, side] = stop - start < 2 * _STRAY_SECONDS * fps
    return intruders


def _misfits(hand: Floats, wrist: Floats, fps: float) -> Flags:
    """Frames in which the hand has no hand's size, or is briefly found away from its arm."""
    seen = seen_in(hand)
    if not seen.any():
        return ~seen
    sizes = length(bones_of(hand)[..., :2]).sum(axis=1)
    usual = np.median(sizes[seen])
    wrong: Flags = ~((sizes > _SIZES[0] * usual) & (sizes < _SIZES[1] * usual))
    for start, stop in runs(length(hand[:, 0, :2] - wrist) > _ASTRAY):
        # If the hand goes on smoothly from where it was, it is the arm that is astray.
        steps = length(np.diff(hand[max(start - 1, 0) : stop + 1, 0, :2], axis=0))
        if stop - start < _STRAY_SECONDS * fps and not (steps[[0, -1]] < _ASTRAY / 2).any():
            wrong[start:stop] = True
    return wrong


def _jumps(points: Floats, least: float) -> Flags:
    """Single frames far from both neighbours, which agree with each other."""
    flat = points[..., :2]
    steps = length(np.diff(flat, axis=0)).mean(axis=1)
    nearer = np.minimum(steps[:-1], steps[1:])
    skipping = length(flat[2:] - flat[:-2]).mean(axis=1)
    jumps = np.zeros(len(points), bool)
    jumps[1:-1] = (nearer > least) & (skipping < 0.6 * nearer)
    # In a fast shake every frame is like that.
    jumps[1:-1] &= ~(jumps[:-2] & jumps[2:])
    return jumps
