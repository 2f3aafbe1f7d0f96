"""Which frames are the sign itself, and which only carry the hands from rest and back.

A sign that loses part of its stroke is a wrong sign, and a few frames too many only cost time. So
the wrist track and the picture's motion each say where the rise ends, and the earlier is believed.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from renderer.canvas import FPS
from renderer.packs.pack import Phases

# Depths are shoulder widths below the shoulders: a hanging wrist is at 1.4, the chest at 0.4.
_RAISED_DEPTH = 1.15
# A stroke that goes up, such as that of "grow", starts at the chest, so a rise never goes past it.
_CHEST_DEPTH = 0.45
_CLIMBING_SPEED = 1.8  # shoulder widths a second
_LONGEST_RISE_FRAMES = 14
_LONGEST_UNSEEN_FRAMES = 6
_SAFETY_FRAMES = 1
# Shares of the clip's brisk motion: at which the hands set off, and below which they are at rest.
_SETTING_OFF = 0.3
_AT_REST = 0.15
_SLOWED = 0.6  # of the rise's own peak
_LEAD_FRAMES = (2, 8)  # the least and most that are kept before the hands set off

Series = NDArray[np.float32]


def find_phases(depths: Series, motion: Series) -> Phases | None:
    """From the higher wrist's depth in each frame, and how much the picture changes there.

    None if no hand is seen to rise from rest. If none is seen to return, the end is all stroke.
    """
    start = _rise(depths, motion)
    if start is None:
        return None
    last = len(depths) - 1
    rest, stroke_last = (last - frame for frame in _rise(depths[::-1], motion[::-1]) or (0, 0))
    if start[1] >= stroke_last:
        return None
    return Phases(rise=start[0], stroke_first=start[1], stroke_last=stroke_last, rest=rest)


def _rise(depths: Series, motion: Series) -> tuple[int, int] | None:
    """The last frame at rest and the first of the stroke. Played backwards, a fall is a rise."""
    raised = _first(depths < _RAISED_DEPTH)
    if raised in {0, len(depths)} or depths[raised] < _CHEST_DEPTH:
        return None
    smooth = gaussian_filter1d(depths, 1.0, mode="nearest")
    climbing = (-np.gradient(smooth) * FPS > _CLIMBING_SPEED) & (smooth > _CHEST_DEPTH)
    by_wrist = raised + _first(~climbing[raised:])

    motion = gaussian_filter1d(motion, 1.0, mode="nearest")
    brisk = np.percentile(motion, 95)
    onset = _first(motion >= _SETTING_OFF * brisk)
    slowing = motion[onset:] < _SLOWED * np.maximum.accumulate(motion[onset:])
    by_motion = onset + min(_first(slowing), _LONGEST_RISE_FRAMES)
    if raised - onset > _LONGEST_UNSEEN_FRAMES:
        by_motion = onset  # something moved that was not tracked, and it may be the sign

    stroke = max(min(by_wrist, by_motion) - _SAFETY_FRAMES, 0)
    moving = min(onset, raised, stroke)
    stirring = _first(motion[moving::-1] < _AT_REST * brisk)
    return max(moving - int(np.clip(stirring, *_LEAD_FRAMES)), 0), stroke


def _first(flags: NDArray[np.bool_]) -> int:
    """The position of the first true flag, or the length if there is none."""
    return int(flags.argmax()) if flags.any() else len(flags)
