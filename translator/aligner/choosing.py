"""From the beads' chances to links."""

import numpy as np
from scipy.sparse import coo_array
from scipy.special import expit, logit

from translator.aligner.band import spread
from translator.aligner.compiled import Floats, Integers
from translator.aligner.lattice import GAPS, Lattice, best_path
from translator.aligner.links import Link

_WORTH_TAKING = 0.3  # for the greatest expected F1, a link pays if its chance passes about this
_GAP_WORTH = 0.4  # beside a match
_CAUTION = 0.6  # scales the log odds, which count each word as if it were independent


def choose(lattice: Lattice, chances: Floats) -> tuple[Integers, Floats]:
    """The path with the most links that are expected to be right, and each one's chance."""
    chances = chances.copy()
    for side in range(GAPS):
        # That a sentence has no counterpart is one fact, wherever the other text stands.
        gaps = np.flatnonzero(lattice.shapes == side)
        sentences = lattice.beads[gaps, side]
        chances[gaps] = np.bincount(sentences, chances[gaps])[sentences]
    gains = (chances - _WORTH_TAKING) * np.where(lattice.shapes < GAPS, _GAP_WORTH, 1)
    path = best_path(lattice, gains)
    return path, chances[path]


def links_along(lattice: Lattice, chances: Floats, path: Integers, chosen: Floats) -> list[Link]:
    beads = lattice.beads[path]
    return as_links(beads, _calibrated(chosen), _reciprocal(lattice, chances, beads))


def as_links(beads: Integers, confidences: Floats, reciprocal: Integers) -> list[Link]:
    return [
        Link(tuple(range(i, i_end)), tuple(range(j, j_end)), confidence, bool(both))
        for (i, j, i_end, j_end), confidence, both in zip(
            beads.tolist(), confidences.tolist(), reciprocal.tolist(), strict=True
        )
    ]


def _calibrated(chances: Floats) -> Floats:
    return np.asarray(expit(_CAUTION * logit(chances.clip(0, 1))))


def _reciprocal(lattice: Lattice, chances: Floats, path: Integers) -> Integers:
    """Whether every sentence of a link has its likeliest counterpart in that link."""
    agreed = np.array((path[:, 2:] > path[:, :2]).all(axis=1), np.int64)
    if not agreed.any():
        return agreed
    likely = np.flatnonzero((chances > 0.001) & (lattice.shapes >= GAPS))
    beads, path = (some - np.tile(path[0, :2], 2) for some in (lattice.beads[likely], path))
    owners, rows = spread(beads[:, 0], beads[:, 2])
    pairs, columns = spread(beads[owners, 1], beads[owners, 3])
    together = coo_array((chances[likely][owners[pairs]], (rows[pairs], columns)), path[-1, 2:])
    links = [spread(path[:, side], path[:, side + 2])[0] for side in (0, 1)]
    for side in 0, 1:
        best = together.argmax(axis=1 - side)
        agreed[links[side][links[1 - side][best] != links[side]]] = 0
    return agreed
