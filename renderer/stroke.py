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

# Depths are shoulder widths below the shoulders: a hanging wrist is at 1.4, the chest at 0.4.
_LIFT = 0.15
# A stroke that goes up, such as that of "grow", starts at the chest, so a rise never goes past it.
_CHEST_DEPTH = 0.45
_CLIMBING_SPEED = 1.8  # shoulder widths a second
_LONGEST_UNSEEN_FRAMES = 9
_SAFETY_FRAMES = 1
# Shares of the clip's brisk motion: at which hands may be signing, at which they set off, and below which they are at rest.
_SIGNING = 0.45
_SETTING_OFF = 0.3
_AT_REST = 0.15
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
    rise, first = _rise(depths, motion, raised)
    rest, final = (last - frame for frame in _rise(depths[::-1], motion[::-1], raised))
    return Phases(
        rise=rise, stroke_first=min(first, final), stroke_last=max(first, final), rest=rest
    )


def annotated_phases(part: Part, frames: int) -> Phases:
    """The stroke is what a person marked, and the margins are the transition regions."""
    first, last = (
        min(max(frames_in(time) - frames_in(part.start), 0), frames - 1)
        for time in part.stroke or (part.start, part.end)
    )
    return Phases(rise=0, stroke_first=first, stroke_last=max(first, last), rest=frames - 1)


def _rise(depths: Series, motion: Series, raised_depth: float) -> tuple[int, int]:
    """The last frame at rest and the first of the stroke. Played backwards, a fall is a rise."""
    raised = _first(depths < raised_depth)
    if raised == 0:
        return 0, 0
    smooth = gaussian_filter1d(depths, 1.0, mode="nearest")
    climbing = (-np.gradient(smooth) * FPS > _CLIMBING_SPEED) & (smooth > _CHEST_DEPTH)
    by_wrist = raised + _first(~climbing[raised:])

    motion = gaussian_filter1d(motion, 1.0, mode="nearest")
    brisk = np.percentile(motion, 95)
    onset = _first(motion >= _SETTING_OFF * brisk)
    unseen = np.count_nonzero(motion[:raised] >= _SIGNING * brisk)
    if unseen > _LONGEST_UNSEEN_FRAMES:
        by_wrist = onset  # something moved that was not tracked, and it may be the sign

    stroke = max(by_wrist - _SAFETY_FRAMES, 0)
    moving = min(raised, stroke)
    stirring = _first(motion[moving::-1] < _AT_REST * brisk)
    return max(moving - int(np.clip(stirring, *_LEAD_FRAMES)), 0), stroke


def _first(flags: NDArray[np.bool_]) -> int:
    """The position of the first true flag, or the length if there is none."""
    return int(flags.argmax()) if flags.any() else len(flags)
