"""From a rough path to the chance of every bead near it, by EM on the two texts themselves."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from translator.aligner import lengths
from translator.aligner.band import band_around
from translator.aligner.bitext import Bitext
from translator.aligner.choosing import choose, links_along
from translator.aligner.compiled import Floats, Integers
from translator.aligner.evidence import evidence
from translator.aligner.lattice import GAPS, Lattice, lattice_in, posteriors
from translator.aligner.links import Link
from translator.aligner.survey import Survey

# Tuned on the first half of de-fr, zh-en's even chapters and a quarter of tsl-ministry.
_ROUNDS = 8
_SETTLED = 0.01  # the share of beads that may still change
_SHORT = 500  # beads; fewer get every round, as their shares settle later than their path
_SHAPES = 21
_MARGIN = 4  # sentences
_PRIOR_BEADS = 20  # what the shapes' starting shares are worth
_MAX_MISFIT = 1.6  # of a bead larger than one to one
_TEACHES, _POSSIBLE = 0.05, 1e-8  # a bead's least chance, to be learnt from and to be kept
PIECE = 150_000  # tokens; longer texts are refined in pieces, which bounds the memory
_SENTENCE = 15  # what a sentence itself costs, in tokens


class Refined(NamedTuple):
    links: list[Link]
    scores: Floats  # each link's log likelihood ratio, with its shape's share


def refine(texts: Bitext, rough: Survey) -> Refined:
    links, link_scores = [], []
    for beads in _pieces(texts, rough.beads):
        corner = np.tile(beads[0, :2], 2)
        piece = texts.part(beads[0, :2], beads[-1, 2:])
        lattice, chances, scores = _expect(piece, beads - corner, rough.ratio)
        path, chosen = choose(lattice, chances)
        links += links_along(lattice._replace(beads=lattice.beads + corner), chances, path, chosen)
        link_scores.append(scores[path])
    return Refined(links, np.concatenate(link_scores))


def effort(texts: Bitext, cells: Integers) -> Integers:
    """What refining costs up to each cell, in tokens."""
    tokens = texts.source.units.starts[cells[:, 0]] + texts.target.units.starts[cells[:, 1]]
    return np.asarray(tokens + _SENTENCE * cells.sum(axis=1))


def _pieces(texts: Bitext, path: Integers) -> Iterator[Integers]:
    """Cuts fall among one-to-one beads, where the rough path is surest."""
    work = effort(texts, path[:, 2:])
    evenly = np.linspace(0, work[-1], work[-1] // PIECE + 2)[1:-1]
    plain = (path[:, 2:] - path[:, :2] == 1).all(axis=1)
    sureness = np.convolve(plain, np.bartlett(13))[6:]
    cuts = {0, len(path)}
    for place in np.searchsorted(work, evenly).tolist():
        cuts.add(place + int(sureness[place : min(place + 60, len(path))].argmax()))
    return (path[first:end] for first, end in pairwise(sorted(cuts)))


def _expect(texts: Bitext, path: Integers, ratio: float) -> tuple[Lattice, Floats, Floats]:
    """The first round knows only lengths and cognates, so the rough path's errors teach nothing."""
    shapes, expected = lengths.likely_shapes(ratio, _SHAPES)
    shares, variance = expected, lengths.VARIANCE
    lattice = _plausible(texts, path, shapes, ratio)
    surprises = texts.source.ruler.surprises(), texts.target.ruler.surprises()
    likely, weights = path[:0], np.zeros(0)
    for number in range(_ROUNDS):
        matches = np.flatnonzero(lattice.shapes >= GAPS)
        beads = lattice.beads.take(matches, axis=0)
        fit = lengths.agreement(*texts.lengths(beads), ratio, variance)
        for side, table in enumerate(surprises):
            fit += table[beads[:, side + 2], beads[:, side + 2] - beads[:, side]]
        scores = np.log(shares)[lattice.shapes]
        scores[matches] += fit + evidence(texts, likely, weights, beads)
        alone, in_gap = posteriors(lattice, scores)
        chances = alone + in_gap

        teaching = matches[alone[matches] > _TEACHES]
        likely, weights = lattice.beads[teaching], alone[teaching]
        ratio, variance = lengths.refit(*texts.lengths(likely), weights, ratio, variance)
        counts = np.bincount(lattice.shapes, alone, len(shapes)) + _PRIOR_BEADS * expected
        shares = counts / counts.sum()

        chosen, _ = choose(lattice, chances)
        before, path = path, lattice.beads[chosen]
        kept = chances > _POSSIBLE
        kept[chosen] = True
        lattice, chances, scores = lattice.only(kept), chances[kept], scores[kept]
        if number > 1 and len(path) > _SHORT and _changed(before, path) <= _SETTLED:
            break
    return lattice, chances, scores


def _plausible(texts: Bitext, path: Integers, shapes: Integers, ratio: float) -> Lattice:
    band = band_around(path, len(texts.source), len(texts.target), _MARGIN)
    lattice = lattice_in(band, shapes)
    misfits, _ = lengths.misfit(*texts.lengths(lattice.beads), ratio)
    small = shapes.sum(axis=1) <= 2
    return lattice.only(small[lattice.shapes] | (misfits < _MAX_MISFIT))


def _changed(before: Integers, after: Integers) -> float:
    old, new = (beads[:, 0] << 32 | beads[:, 1] for beads in (before, after))
    return len(np.setxor1d(old, new)) / len(new)
