"""When a signer is not signing: at rest, waiting, or reaching for the keyboard."""

import numpy as np

from renderer.canvas import frames_in
from renderer.poses.series import runs
from renderer.space import RAISED_DEPTH, RESTING_DEPTH, WRIST, Arms
from renderer.stroke import Series

# Lengths are shoulder widths, and depths are counted down from the shoulders.
_LIFT = 0.3  # this far above its rest, a hand is wholly up
_DESK_DEPTH = 0.5  # a hand above this neither waits nor reaches
_FIDGET = 0.2
_SHORTEST_WAIT, _SHORTEST_REST, _LONGEST_REACH = map(frames_in, (0.6, 0.3, 2.0))


def readiness(arms: Arms) -> Series:
    """For each frame, from 0 if the signer is idle to 1 if a hand is up and may be signing."""
    wrists = arms[:, :, WRIST]
    depths = wrists[..., 1].min(axis=1)
    # Hands may rest on a desk, or clasped at the waist.
    rest = depths.max().clip(RESTING_DEPTH + _LIFT / 2, RAISED_DEPTH + _LIFT / 2)
    ready: Series = ((rest - depths) / _LIFT).clip(0, 1)
    for way in (slice(None, None, -1), slice(None)):
        idle = max(_wait(wrists[way]), _reach(ready[way]))
        if (depths[way][:idle] > _DESK_DEPTH).all():
            ready[way][:idle] = 0
    return ready


def _wait(wrists: Arms) -> int:
    """For how many frames the hands stay where they begin, if that is longer than a hold."""
    moved = np.linalg.norm(wrists - wrists[0], axis=2).max(axis=1) > _FIDGET
    frames = int(moved.argmax())
    return frames if frames >= _SHORTEST_WAIT else 0


def _reach(ready: Series) -> int:
    """The frames of a brief movement under way at the first frame, if a rest follows it."""
    bouts = runs(ready > 0.5)
    if len(bouts) < 2:
        return 0
    (start, stop), (following, _) = bouts[:2]
    is_reach = start == 0 and stop <= _LONGEST_REACH and following - stop >= _SHORTEST_REST
    return (stop + following) // 2 if is_reach else 0
