"""The silence model: what a frame costs when no word covers it.

That is what the nearest template frame costs, plus a margin that grows with loudness. So it keeps
in step with the words when a new room or microphone moves them all further away.
"""

import numpy as np

from recognizer.compiled import kernel
from recognizer.features import Frames
from recognizer.layout import Distances, Integers

_MARGIN_AT_FLOOR, _MARGIN_A_DB = 46.0, 3.4
_MIN_MARGIN, _MAX_MARGIN = 25.0, 120.0
# A soft word that matches this well is a word, however near the floor it is.
_MIN_COST = 90
# However unlike the templates a quiet frame is, it needs no word to explain it.
_QUIET_COST, _CEILING_A_DB = 100.0, 6.0


@kernel
def score_silence(
    ring: Distances, loudness: Frames, first: int, stop: int, most: int, costs: Integers
) -> None:
    """Fill in `costs` from frame `first` to `stop`, none above `most`."""
    for frame in range(first, stop):
        distances, nearest = ring[frame & (len(ring) - 1)], np.uint8(255)
        for cell in range(len(distances)):
            nearest = min(nearest, distances[cell])
        margin = _MARGIN_AT_FLOOR + _MARGIN_A_DB * loudness[frame]
        cost = nearest + round(min(max(margin, _MIN_MARGIN), _MAX_MARGIN))
        ceiling = round(_QUIET_COST + _CEILING_A_DB * max(0.0, loudness[frame]))
        costs[frame] = min(max(cost, _MIN_COST), ceiling, most)
