"""Exact costs for the few matches that ACDP proposes.

ACDP sums along the template and rescales. Here the sum runs along the input, one distance a frame,
so that the costs of consecutive words simply add up:

    G(i, j) = d(i, j) + min(G(i-1, j-1), G(i-1, j-2), G(i-2, j-1) + d(i-1, j))

Each vector lane holds one start, so a single sweep scores LANES starts against every end.
"""

import numpy as np

from recognizer.compiled import kernel
from recognizer.lanes import LANES, aligned, least, load, spread, store, where_equal
from recognizer.layout import Distances, Integers, Layout

UNREACHED = 1 << 24
_LANE_NUMBERS = np.arange(LANES, dtype=np.int32)


class Realigner:
    def __init__(self, layout: Layout, most: int, step: int) -> None:
        """For at most `most` proposals and `step` frames a call."""
        self._layout = layout
        self._columns = aligned((int(layout.lengths[0]) + 2, 2, LANES), np.int32)
        self._costs = aligned((most, step, LANES), np.int32)

    def realign(self, ring: Distances, proposals: Integers, first: int, stop: int) -> Integers:
        """A proposal is a template and the first of LANES starts.

        At [p, n, s] is the cost from proposal p's start s to frame `first + n`, inclusive.
        """
        _realign(ring, proposals, first, stop, self._layout, self._columns, self._costs)
        return self._costs


@kernel
def _realign(
    ring: Distances,
    proposals: Integers,
    first: int,
    stop: int,
    layout: Layout,
    columns: Integers,
    costs: Integers,
) -> None:
    unreached, free = spread(UNREACHED), spread(0)
    for proposal in range(len(proposals)):
        template, begin = proposals[proposal, 0], proposals[proposal, 1]
        length = layout.lengths[template]
        cell = layout.first_row[template // LANES] * LANES + template % LANES
        # For each row, `columns` holds the least way into it from the last frame in one step
        # (the row's own G) and in two (the G below it a frame earlier, plus this row's distance).
        for j in range(length):
            store(columns, j * 2 * LANES, unreached)
            store(columns, (j * 2 + 1) * LANES, unreached)
        costs[proposal] = UNREACHED
        for frame in range(begin, stop):
            distances = ring[frame & (len(ring) - 1), cell:]
            # Only rows that a start can have reached, and from which an end can be.
            low = max(0, length - 2 * (stop - frame) - 1)
            high = min(length, 2 * (frame - begin + 1))
            below = where_equal(load(_LANE_NUMBERS, 0), frame - begin, free, unreached)
            below = below if low == 0 else unreached
            two_below = unreached
            for j in range(low, high):
                at, distance = j * 2 * LANES, distances[np.uintp(j * LANES)]
                previous, lingering = load(columns, at), load(columns, at + LANES)
                store(columns, at, least(least(below, two_below), lingering) + distance)
                store(columns, at + LANES, below + distance)
                two_below, below = below, previous
            if frame >= first:
                whole = load(columns, (length - 1) * 2 * LANES)
                store(costs, (proposal * costs.shape[1] + frame - first) * LANES, whole)
