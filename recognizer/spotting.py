"""ACDP's spotting: the K best matches of every template that end at each frame (Nakagawa 1983).

    D(i, 1) = d(i, 1)
    D(i, j) = d(i, j) + min(D(i-1, j-1), D(i-2, j-1), D(i-1, j-2) + d(i, j-1))

A path may start at any frame i, and its slope stays within ½ to 2. It adds one distance for each
template frame j, so paths with different starts compare fairly. A path is one integer, its cost D
above its start B: the least of two paths carries its start along at no extra cost.
"""

import numpy as np

from recognizer.compiled import inlined, kernel
from recognizer.lanes import LANES, Lanes, aligned, least, load, spread, store, where_equal
from recognizer.layout import Distances, Integers, Layout

START_BITS = 12
START_MASK = (1 << START_BITS) - 1
# Above any real path, and far enough below overflow to take a template's distances on top.
NO_PATH = 1 << 30


class Spotter:
    def __init__(self, layout: Layout, starts: int, step: int) -> None:
        """Keep `starts` paths a cell (the paper's K), for at most `step` frames a call."""
        self._layout = layout
        # A tuple's length is part of its type, so the kernel is unrolled for this K.
        self._ranks = tuple(range(starts))
        rows = int(layout.first_row[-1]) + len(layout.first_row) - 1
        # For each row, the last two frames' paths. Each block has a row of new paths before it.
        self._paths = aligned((rows, 2, starts, LANES), np.int32)
        self._matches = aligned((step, starts, len(layout.lengths)), np.int32)
        self._rates = np.empty(START_MASK + 1, np.int32)
        self.reset()

    def reset(self) -> None:
        self._paths.fill(NO_PATH)

    def advance(self, ring: Distances, first: int, stop: int) -> Integers:
        """The paths through whole templates that end at these frames: frames × K × templates."""
        _spot(ring, first, stop, self._layout, self._ranks, self._paths, self._matches)
        return self._matches[: stop - first]

    def earliest_live_start(self, frames: int, lead_in: Integers, beam: int) -> int:
        """The first frame at which a word still under way may have begun.

        `lead_in[m]` is the least cost of the first m frames. A path is live while it is within
        `beam` of the best one, with that cost added.
        """
        return _earliest_live_start(self._paths, self._layout, frames, lead_in, beam, self._rates)


@kernel
def _spot(
    ring: Distances,
    first: int,
    stop: int,
    layout: Layout,
    ranks: tuple[int, ...],
    paths: Integers,
    matches: Integers,
) -> None:
    size = len(ranks) * LANES
    row_size = 2 * size
    for block in range(len(layout.first_row) - 1):
        first_row = layout.first_row[block]
        rows = layout.first_row[block + 1] - first_row
        lengths = load(layout.lengths, block * LANES)
        shortest = max(1, layout.lengths[block * LANES + LANES - 1])
        origin = (first_row + block + 1) * row_size
        for frame in range(first, stop):
            cell = (frame & (len(ring) - 1)) * ring.shape[1] + first_row * LANES
            # Frame i overwrites frame i-2, from the last row down so that it is read first.
            now, before = origin + (frame & 1) * size, origin + (~frame & 1) * size
            store(paths, before - row_size, spread(frame))
            distance = load(ring, cell + (rows - 1) * LANES) << START_BITS
            for j in range(rows - 1, 0, -1):
                lower = load(ring, cell + (j - 1) * LANES) << START_BITS
                at = j * row_size
                _extend(paths, now + at, before + at, ranks, distance, lower)
                distance = lower
            store(paths, now, distance + frame)

            for rank in range(len(ranks)):
                whole = spread(NO_PATH)
                for j in range(shortest - 1, rows):
                    path = load(paths, now + j * row_size + rank * LANES)
                    whole = where_equal(lengths, j + 1, path, whole)
                row = (frame - first) * len(ranks) + rank
                store(matches, row * matches.shape[2] + block * LANES, whole)


@inlined
def _extend(
    paths: Integers, now: int, before: int, ranks: tuple[int, ...], distance: Lanes, lower: Lanes
) -> None:
    """One cell of the recursion: its K best paths, no two with the same start."""
    row_size = 2 * len(ranks) * LANES
    for rank in range(len(ranks)):
        diagonal = _unused(paths, before - row_size, now, rank)
        slow = _unused(paths, now - row_size, now, rank)
        fast = _unused(paths, before - 2 * row_size, now, rank) + lower
        store(paths, now + rank * LANES, least(least(diagonal, slow), fast) + distance)


@inlined
def _unused(paths: Integers, theirs: int, ours: int, taken: int) -> Lanes:
    """A predecessor's best path whose start is not among those that a cell has taken."""
    # Its starts all differ, so if its first `taken` paths clash, the next cannot.
    best = load(paths, theirs + taken * LANES)
    for rank in range(taken - 1, -1, -1):
        path = unused = load(paths, theirs + rank * LANES)
        for other in range(taken):
            differs = (path ^ load(paths, ours + other * LANES)) & START_MASK
            unused = where_equal(differs, 0, best, unused)
        best = unused
    return best


@kernel
def _earliest_live_start(
    paths: Integers, layout: Layout, frames: int, lead_in: Integers, beam: int, rates: Integers
) -> int:
    oldest = max(0, frames - 2 * layout.lengths[0])
    rates[oldest:frames] = NO_PATH >> START_BITS
    for block in range(len(layout.first_row) - 1):
        origin = layout.first_row[block] + block + 1
        # Neighbouring rows hold nearly the same paths, so a sample of the rows is enough.
        for j in range(4 + block % 4, layout.lengths[block * LANES], 8):
            row, share = paths[origin + j, (frames - 1) & 1, 0], 1 / (j + 1)
            for lane in range(LANES):
                if row[lane] < NO_PATH and j < layout.lengths[block * LANES + lane]:
                    began = np.uintp(row[lane] & START_MASK)
                    rates[began] = min(rates[began], int((row[lane] >> START_BITS) * share))
    best = lead_in[frames]
    for start in range(oldest, frames):
        best = min(best, lead_in[start] + rates[start] * (frames - start))
    for start in range(oldest, frames):
        if lead_in[start] + rates[start] * (frames - start) <= best + beam:
            return start
    return frames
