"""Every bead that a band allows, the chance of each, and the best path through them."""

from typing import NamedTuple

import numpy as np

from translator.aligner.band import Band, spread
from translator.aligner.compiled import Floats, Integers, inlined, kernel

GAPS = 2  # the first shapes: a source sentence alone, and a target sentence
_OPENING, _GOING_ON = -8.0, -0.15  # the score of a long gap, and of each sentence in it
_NEVER = -1e30
_FREE = 2  # the state that is in neither side's long gap


class Lattice(NamedTuple):
    """Beads in the order of the cells that they leave."""

    beads: Integers
    shapes: Integers  # each bead's number in the list of shapes
    tails: Integers  # the cell that it leaves
    heads: Integers  # and the one that it reaches

    def only(self, kept: np.typing.NDArray[np.bool_]) -> "Lattice":
        places = np.flatnonzero(kept)
        return Lattice(*(column.take(places, axis=0) for column in self))


def lattice_in(band: Band, shapes: Integers) -> Lattice:
    rows, columns = spread(band.lows, band.highs + 1)
    past = np.full(shapes.max(), -1)
    lows, highs = np.append(band.lows, past), np.append(band.highs, past)
    ends, other_ends = rows[:, None] + shapes[:, 0], columns[:, None] + shapes[:, 1]
    inside = (lows[ends] <= other_ends) & (other_ends <= highs[ends])
    tails, numbers = map(np.ascontiguousarray, np.nonzero(inside))
    beads = np.column_stack([rows[tails], columns[tails], ends[inside], other_ends[inside]])
    return Lattice(beads, numbers, tails, band.cells(beads[:, 2], beads[:, 3]))


def posteriors(lattice: Lattice, scores: Floats) -> tuple[Floats, Floats]:
    """Forward-backward: each bead's chance as itself, and as a step of a long gap."""
    _, shapes, tails, heads = lattice
    forward, backward = np.full((2, heads.max() + 1, 3), _NEVER)
    forward[0, _FREE] = backward[-1, _FREE] = 0
    _sweep(tails, heads, shapes, scores, forward)
    _sweep(
        heads[::-1].copy(), tails[::-1].copy(), shapes[::-1].copy(), scores[::-1].copy(), backward
    )
    total = forward[-1, _FREE]
    alone = np.exp(forward[tails, _FREE] + scores + backward[heads, _FREE] - total)
    gaps = np.flatnonzero(shapes < GAPS)
    before, after = (
        np.logaddexp(sums[cells, shapes[gaps]], sums[cells, _FREE] + _OPENING)
        for sums, cells in ((forward, tails[gaps]), (backward, heads[gaps]))
    )
    in_gap = np.zeros(len(scores))
    in_gap[gaps] = np.exp(before + _GOING_ON + after - _OPENING - total)
    return alone, in_gap


def best_path(lattice: Lattice, gains: Floats) -> Integers:
    """The numbers of the beads, from corner to corner, whose gains sum highest."""
    cell = int(lattice.heads.max())
    totals, arrivals = np.full(cell + 1, -np.inf), np.zeros(cell + 1, np.int64)
    totals[0] = 0
    _relax(lattice.tails, lattice.heads, gains, totals, arrivals)
    path = []
    while cell:
        path.append(arrivals.item(cell))
        cell = lattice.tails.item(path[-1])
    return np.array(path[::-1], np.int64)


@inlined
def _add(first: float, second: float) -> float:
    high, apart = max(first, second), abs(first - second)
    return high if apart > 20 else high + np.log1p(np.exp(-apart))


@kernel
def _sweep(
    tails: Integers, heads: Integers, shapes: Integers, scores: Floats, sums: Floats
) -> None:
    for n in range(len(tails)):
        tail, head, shape = tails[n], heads[n], shapes[n]
        arriving = sums[tail, _FREE] + scores[n]
        if shape < GAPS:
            sums[head, shape] = _add(sums[tail, shape], sums[tail, _FREE] + _OPENING) + _GOING_ON
            arriving = _add(arriving, sums[head, shape])
        sums[head, _FREE] = _add(sums[head, _FREE], arriving)


@kernel
def _relax(
    tails: Integers, heads: Integers, gains: Floats, totals: Floats, arrivals: Integers
) -> None:
    for n in range(len(tails)):
        if totals[tails[n]] + gains[n] > totals[heads[n]]:
            totals[heads[n]], arrivals[heads[n]] = totals[tails[n]] + gains[n], n
