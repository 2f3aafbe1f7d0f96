"""Which frames of a clip are shown, and when. Holds are shortened before any movement is."""

import numpy as np
from numpy.typing import NDArray

from renderer.canvas import frames_in
from renderer.preferences import FASTEST_TEMPO

# A dictionary's signer holds for up to a second. In a sentence, this is enough to see a handshape.
_USUAL_HOLD = frames_in(0.2)
_BRIEFEST_HOLD = frames_in(0.1)
# Signs in a sentence last about half a second. One that is still this long without its holds was
# demonstrated slowly, and its gentler movements are hurried: to this share of their time at least.
_DELIBERATE = frames_in(0.8)
_GENTLE_SHARE = 2 / 3
BRISK_CHANGE = 3.2
_BRIEFEST_SIGN = frames_in(0.35)  # with its bridge, two signs a second

Positions = NDArray[np.float64]


def positions(
    change: NDArray[np.float32], first: int, last: int, tempo: float, trims: bool = False
) -> Positions:
    """The frame of the clip, with its fraction, for each frame shown of `first` to `last`.

    With `trims`, holds are at their briefest unless the tempo is slow.
    """
    steps = np.maximum(change[first:last], change[first + 1 : last + 1]).astype(np.float64)
    moving = steps >= 1
    durations = _with_holds_of(_USUAL_HOLD, steps)
    gentle = np.where(moving, (steps / BRISK_CHANGE).clip(_GENTLE_SHARE, 1), durations)
    durations = _shortened(durations, gentle, _DELIBERATE)
    total = durations.sum()
    if tempo > 1 or (trims and tempo == 1):
        wanted = max(total / tempo, _BRIEFEST_SIGN)
        briefest = np.minimum(durations, _with_holds_of(_BRIEFEST_HOLD, steps))
        durations = _shortened(durations, briefest, _BRIEFEST_SIGN if trims else wanted)
        durations = _shortened(durations, np.where(moving, 1 / FASTEST_TEMPO, durations), wanted)
    times = np.concatenate([[0], np.cumsum(durations)])
    shown = np.linspace(0, times[-1], max(round(times[-1] / min(tempo, 1)), last > first) + 1)
    return first + np.interp(shown, times, np.arange(len(times)))


def stretched(frames: Positions, least: int) -> Positions:
    """The same way through a clip, in at least `least` frames."""
    if len(frames) >= least:
        return frames
    return np.interp(np.linspace(0, len(frames) - 1, least), np.arange(len(frames)), frames)


def _shortened(durations: Positions, least: Positions, wanted: float) -> Positions:
    """As far towards `least` as brings the total down to `wanted`."""
    spare = durations - least
    return durations - spare * min(max((durations.sum() - wanted) / (spare.sum() + 1e-9), 0), 1)


def _with_holds_of(longest: int, steps: Positions) -> Positions:
    """How long each step from frame to frame lasts, when no hold outlasts `longest`."""
    durations = np.ones(len(steps))
    edges = np.flatnonzero(np.diff(steps < 1, prepend=False, append=False))
    for start, stop in edges.reshape(-1, 2).tolist():
        # A hold that drifts is hurried only so far that it does not look like a movement.
        drift = _GENTLE_SHARE * steps[start:stop] ** 2
        durations[start:stop] = np.maximum(min(1.0, longest / (stop - start)), drift)
    return durations
