"""Which frames of a clip are shown, and when. Holds are shortened before any movement is."""

import numpy as np
from numpy.typing import NDArray

from renderer.canvas import frames_in

# A dictionary's signer holds for up to a second. In a sentence, this is enough to see a handshape.
_USUAL_HOLD = frames_in(0.2)
_BRIEFEST_HOLD = frames_in(0.1)
_BRIEFEST_SIGN = frames_in(0.35)  # with its bridge, two signs a second

Positions = NDArray[np.float64]


def positions(change: NDArray[np.float32], first: int, last: int, tempo: float) -> Positions:
    """The frame of the clip, with its fraction, for each frame that is shown of `first` to `last`.

    `change` is the track's. At tempo 1 movement keeps the speed at which it was recorded.
    """
    steps = np.maximum(change[first:last], change[first + 1 : last + 1]).astype(np.float64)
    usual = _durations(steps, _USUAL_HOLD)
    total = usual.sum()
    wanted = max(total / tempo, min(total, _BRIEFEST_SIGN))
    if tempo > 1:
        spare = usual - _durations(steps, _BRIEFEST_HOLD)
        usual -= spare * min(1.0, (total - wanted) / max(spare.sum(), 1e-9))
    times = np.concatenate([[0], np.cumsum(usual)])
    shown = np.linspace(0, times[-1], max(round(wanted), last > first) + 1)
    return first + np.interp(shown, times, np.arange(len(times)))


def _durations(steps: Positions, longest_hold: int) -> Positions:
    """How long each step from frame to frame lasts, when no hold outlasts `longest_hold`."""
    durations = np.ones(len(steps))
    edges = np.flatnonzero(np.diff(steps < 1, prepend=False, append=False))
    for start, stop in edges.reshape(-1, 2).tolist():
        # A hold that drifts is hurried only so far that it does not look like a movement.
        durations[start:stop] = np.maximum(
            min(1.0, longest_hold / (stop - start)), steps[start:stop] ** 2
        )
    return durations
