"""Which frames are the sign itself, and which only carry the hands from rest and back.

A sign that loses part of its stroke is a wrong sign, and a few frames too many only cost time. So
the wrist track says where the rise ends, unless the picture moves long before a wrist is raised.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from renderer.canvas import FPS, frames_in
from renderer.packs.pack import Part, Phases
from renderer.space import RAISED_DEPTH, RESTING_DEPTH, WRIST, Arms

# Depths are shoulder widths below the shoulders: a hanging wrist is at 1.4, the chest at 0.35.
_LIFT = 0.15
# A stroke that goes up, such as that of "grow", starts at the chest, so a rise never goes past it.
_CHEST_DEPTH = 0.35
# In shoulder widths a second.
_CLIMBING_SPEED, _STOPPED_SPEED = 1.8, 0.6
# A hand that has been up this long and then stops has finished its sign, however high it is.
_FINISHED_FRAMES, _STOPPED_FRAMES = 20, 3
_LONGEST_UNSEEN_FRAMES = 9
_SAFETY_FRAMES = 1
# Shares of the clip's brisk motion.
_SIGNING, _SETTING_OFF, _AT_REST = 0.45, 0.3, 0.15
_LEAD_FRAMES = (4, 12)  # the least and most that are kept before a hand is raised

Series = NDArray[np.float32]


def find_phases(arms: Arms, motion: Series) -> Phases | None:
    """From the arms in each frame, and how much the picture changes there.

    None if no hand is raised. An end at which the hands are not at rest is all stroke.
    """
    depths = arms[:, :, WRIST, 1].min(axis=1)
    last = len(depths) - 1
    # Some signers rest with their hands clasped at the waist.
    clasped = min(depths[0], depths[-1]) > RESTING_DEPTH
    raised = min(RAISED_DEPTH, min(depths[0], depths[-1]) - _LIFT) if clasped else RAISED_DEPTH
    if depths.min() >= raised:
        return None
    backwards = depths[::-1]
    rise, first = _rise(depths, motion, raised, _CHEST_DEPTH)
    ceiling = -np.inf if _ends_in_a_stop(arms[::-1], raised, last - first) else _CHEST_DEPTH
    rest, final = (last - frame for frame in _rise(backwards, motion[::-1], raised, ceiling))
    first, final = sorted((first, final))
    return Phases(rise=rise, stroke_first=first, stroke_last=final, rest=rest)


def annotated_phases(part: Part, frames: int) -> Phases:
    """The stroke is what a person marked, and the margins are the transition regions."""
    first, last = (
        min(max(frames_in(time) - frames_in(part.start), 0), frames - 1)
        for time in part.stroke or (part.start, part.end)
    )
    return Phases(rise=0, stroke_first=first, stroke_last=max(first, last), rest=frames - 1)


def _ends_in_a_stop(backwards: Arms, raised: float, stroke_first: int) -> bool:
    """Whether the hands stop before they fall, and so late that the fall cannot be the sign."""
    top = _climb(backwards[:, :, WRIST, 1].min(axis=1), raised, -np.inf)
    if stroke_first - top < _FINISHED_FRAMES:
        return False
    wrists = backwards[top : top + 3 * _STOPPED_FRAMES, :, WRIST]
    speeds = np.linalg.norm(np.diff(wrists, axis=0), axis=2).max(axis=1) * FPS
    return bool(np.count_nonzero(speeds < _STOPPED_SPEED) >= _STOPPED_FRAMES)


def _climb(depths: Series, raised_depth: float, ceiling: float) -> int:
    """The frame at which a raised wrist slows, or reaches `ceiling`."""
    raised = _first(depths < raised_depth)
    smooth = gaussian_filter1d(depths, 1.0, mode="nearest")
    slowed = _first(-np.gradient(smooth)[raised:] * FPS <= _CLIMBING_SPEED) - _SAFETY_FRAMES
    return max(raised + min(slowed, _first(smooth[raised:] <= ceiling)), 0)


def _rise(depths: Series, motion: Series, raised_depth: float, ceiling: float) -> tuple[int, int]:
    """The last frame at rest and the first of the stroke. Played backwards, a fall is a rise."""
    raised = _first(depths < raised_depth)
    if raised == 0:
        return 0, 0
    stroke = _climb(depths, raised_depth, ceiling)
    lifted = _first(depths < depths[0] - _LIFT)
    if raised - lifted > _LONGEST_UNSEEN_FRAMES:
        stroke = lifted  # the hand lingers low down, and may be signing there
    motion = gaussian_filter1d(motion, 1.0, mode="nearest")
    brisk = np.percentile(motion, 95)
    onset = _first(motion >= _SETTING_OFF * brisk)
    unseen = np.count_nonzero(motion[:raised] >= _SIGNING * brisk)
    if unseen > _LONGEST_UNSEEN_FRAMES:
        stroke = min(stroke, onset)  # something moved that was not tracked, and it may be the sign
    moving = min(raised, stroke)
    stirring = _first(motion[moving::-1] < _AT_REST * brisk)
    return max(moving - int(np.clip(stirring, *_LEAD_FRAMES)), 0), stroke


def _first(flags: NDArray[np.bool_]) -> int:
    """The position of the first true flag, or the length if there is none."""
    return int(flags.argmax()) if flags.any() else len(flags)
