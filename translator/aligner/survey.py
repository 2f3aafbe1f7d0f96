"""A rough path through the whole grid, from lengths and anchors, coarse first and then fine."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from translator.aligner import lengths
from translator.aligner.anchors import Anchors, find_anchors
from translator.aligner.association import associated, bead_tables
from translator.aligner.band import Band, band_around, matches_in
from translator.aligner.bitext import ENDINGS, Bitext, Side
from translator.aligner.cognates import WordPairs, together
from translator.aligner.compiled import Integers
from translator.aligner.evidence import evidence
from translator.aligner.wide_search import Axis, Scores, search

_CELLS = 2_000_000  # that short texts may search; long ones get the least margin
_LEAST_MARGIN = 60
_BLOCK, _MAX_BLOCKS = 12, 2_000  # sentences in a block of the coarse path, and the most blocks
_SHAPES = 8
_LONG_GAP = (-9.0, -0.25)  # the score of opening one, and of each sentence in it
_SAME_ENDING = 0.6  # the chance that a translation keeps the closing mark
_GRADES = np.geomspace(0.01, 100, 256)  # lengths are rounded to these, so that a table serves
_OTHER_RATIOS = 1.15 ** np.array([1, -1, 2, -2, 3, -3, 4, -4, 5, -5])
_SHORT = 100_000  # tokens; in longer texts, lengths alone choose the ratio well enough
_REPEATS = 5
_LEAST_EVIDENCE = 10.0  # nats, for two words to become anchors
_SETTLED = 3  # sentences


class Survey(NamedTuple):
    beads: Integers  # a path from corner to corner
    ratio: float  # target sentences that are as long as one of the source


def survey(texts: Bitext) -> Survey:
    """Words learnt where the path is right become anchors, which mend it where it is wrong."""
    source, target = texts.source, texts.target
    whole = target.ruler.edges[-1] / source.ruler.edges[-1]
    # Where part of a text is missing, the texts' sizes mislead, so several ratios are tried.
    ratios = np.clip([whole, 1, *whole * _OTHER_RATIOS], 1 / lengths.MAX_SIDE, lengths.MAX_SIDE)
    found = _best(texts, texts.cognates, ratios.tolist(), _diagonal(texts))
    for number in range(_REPEATS):
        tables = bead_tables(source.units, target.units, matches_in(found.beads))
        learnt = associated(*tables, _LEAST_EVIDENCE)
        if not len(learnt.scores):
            break
        # A path that keeps moving may have begun from the wrong ratio.
        again = [found.ratio, *ratios[:number].tolist()]
        before, found = found, _best(texts, together(texts.cognates, learnt), again, found.beads)
        near = band_around(before.beads, len(source), len(target), _SETTLED)
        if near.holds(found.beads[:, 0], found.beads[:, 1]).mean() > 0.98:
            break
    return found


def _best(texts: Bitext, pairs: WordPairs, ratios: list[float], rival: Integers) -> Survey:
    """Near the coarse path, or near its `rival`: where a text repeats itself, anchors mislead."""
    rows, columns = len(texts.source), len(texts.target)
    margin = max(_CELLS // (rows + columns) // 2, _LEAST_MARGIN)
    bands = [band_around(_coarse_path(texts, pairs), rows, columns, margin)]
    if not bands[0].holds(rival[:, 0], rival[:, 1]).all():
        bands.append(band_around(rival, rows, columns, margin))
    anchors = find_anchors(texts.source.units, texts.target.units, pairs)
    found = (one for band in bands for one in _searches(texts, band, anchors, ratios))
    return max(found, key=lambda one: one[0])[1]


def _searches(
    texts: Bitext, band: Band, anchors: Anchors, ratios: list[float]
) -> Iterator[tuple[float, Survey]]:
    """A path and its score for as many of the ratios as the band's size allows."""
    source, target = texts.source, texts.target
    rewards, axes = anchors.rewards(band), (_axis(source), _axis(target))
    for ratio in ratios[: max(6 * _CELLS // len(rewards), 2)]:
        total, beads = search(band, rewards, *axes, _scores(texts, ratio))
        matches = matches_in(beads)
        sure = np.ones(len(matches))
        if len(source.units.tokens) + len(target.units.tokens) < _SHORT:
            total += evidence(texts, matches, sure, matches).sum()
        ratio, _ = lengths.refit(*texts.lengths(matches), sure, ratio, lengths.VARIANCE)
        yield total, Survey(beads, ratio)


def _axis(side: Side) -> Axis:
    grades = np.searchsorted(np.sqrt(_GRADES[1:] * _GRADES[:-1]), side.ruler.spans())
    return Axis(grades, side.ruler.surprises(), side.endings)


def _scores(texts: Bitext, ratio: float) -> Scores:
    shapes, shares = lengths.likely_shapes(ratio, _SHAPES)
    agreement = lengths.agreement(_GRADES[:, None], _GRADES, ratio, lengths.VARIANCE)
    source, target = (
        np.bincount(side.endings[1:], minlength=ENDINGS) / len(side)
        for side in (texts.source, texts.target)
    )
    lifts = np.diag(1 / np.maximum(source, target).clip(0.02))
    endings = np.log(1 - _SAME_ENDING + _SAME_ENDING * lifts)
    return Scores(shapes, np.log(shares), agreement, endings, _LONG_GAP)


def _diagonal(texts: Bitext) -> Integers:
    """Beads that cut both texts into blocks of equal length."""
    count = min(max(len(texts.source), len(texts.target)) // _BLOCK + 1, _MAX_BLOCKS)
    edges = texts.source.ruler.edges, texts.target.ruler.edges
    cuts = np.column_stack([np.searchsorted(e, np.linspace(0, e[-1], count + 1)) for e in edges])
    return np.hstack([cuts[:-1], cuts[1:]])


def _coarse_path(texts: Bitext, pairs: WordPairs) -> Integers:
    """Through the blocks: the diagonal, except where anchors draw it away."""
    diagonal = _diagonal(texts)
    count, cuts = len(diagonal), np.vstack([diagonal[:, :2], diagonal[-1, 2:]]).T
    blocks = [
        side.units._replace(starts=side.units.starts[cut])
        for side, cut in zip((texts.source, texts.target), cuts, strict=True)
    ]
    band = band_around(np.array([[0, 0, count, count]]), count, count, 0)
    rewards = find_anchors(blocks[0], blocks[1], pairs).rewards(band)
    nothing = np.zeros((count + 1, 2))
    axis = Axis(nothing.astype(np.int64), nothing, np.zeros(count + 1, np.int64))
    shapes, priors = np.array([(1, 0), (0, 1), (1, 1)]), np.array([-2.0, -2.0, -0.3])
    _, beads = search(
        band, rewards, axis, axis, Scores(shapes, priors, nothing, nothing, _LONG_GAP)
    )
    return np.column_stack([cuts[column % 2][beads[:, column]] for column in range(4)])
