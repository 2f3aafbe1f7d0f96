"""Whether the texts say the same at all, stretch by stretch.

The search finds a best path through any two texts, and learns words that bear it out. So the
links' scores are compared with a decoy's: the same texts, with one's sentences in reverse order.
"""

from dataclasses import replace
from math import ceil

import numpy as np
from scipy.special import expit

from translator.aligner.bitext import Bitext, Side
from translator.aligner.compiled import Floats, Integers
from translator.aligner.links import Link
from translator.aligner.refining import PIECE, Refined, effort, refine
from translator.aligner.survey import survey

# Tuned on the first half of de-fr, zh-en's even chapters and a quarter of tsl-ministry.
_PRIOR_LINKS = 6  # that score 0, give or take 1: a short text's decoy has too few of its own
_APART = 1.0, 2.0  # how much higher true links score, in the decoy's standard deviations,
_SENTENCES = 50, 400  # in texts of these sizes: longer ones teach more words
_MOST = 2.5  # nats that one link can say, either way
_GAP = 0.15  # nats that a gap says against, so that a stray match among many is doubted
_CHANGE = 7.0  # nats against a change between related and unrelated
_TRUST = 1.5  # nats for related, at each end of the texts
_RUN, _REPEATED = 3, 0.6  # a repeat has this share of its runs of words from earlier sentences


def discounted(texts: Bitext, found: Refined) -> list[Link]:
    """Each match's confidence, times the chance that the texts are related around it."""
    matches = [n for n, link in enumerate(found.links) if link.source and link.target]
    above = _standardised(found.scores[matches], _decoy_scores(texts, found.links))
    apart = np.interp(min(len(texts.source), len(texts.target)), _SENTENCES, _APART)
    odds = np.full(len(found.links), -_GAP)
    odds[matches] = np.clip(apart * (above - apart / 2), -_MOST, _MOST)
    related = expit(_carried(odds) + odds + _carried(odds[::-1])[::-1])
    links = list(found.links)
    for n, chance in zip(matches, related[matches].tolist(), strict=True):
        links[n] = replace(links[n], confidence=links[n].confidence * chance)
    return links


def _decoy_scores(texts: Bitext, links: list[Link]) -> Floats:
    """Of long texts it takes only the start: half of what is refined in one piece."""
    whole = effort(texts, np.array([[len(texts.source), len(texts.target)]]))[0]
    share = min(PIECE / 2 / whole, 1)
    rows, columns = _distinct(texts.source, share), _distinct(texts.target, share)[::-1]
    decoy = replace(texts, source=texts.source.only(rows), target=texts.target.only(columns))
    found = refine(decoy, survey(decoy))
    # Where the two orders cross, the decoy meets true links.
    partners = {row: link.target for link in links for row in link.source}
    is_false = [
        bool(link.source and link.target)
        and not any(columns[j] in partners[rows[i]] for i in link.source for j in link.target)
        for link in found.links
    ]
    return found.scores[is_false]


def _distinct(side: Side, share: float) -> Integers:
    """The sentences of the text's first `share`, without repeats, which would bear out any link."""
    count = ceil(share * len(side))
    units = side.units.part(0, count)
    owners, places = units.sentences(), np.arange(len(units.tokens))
    runs = units.tokens[np.maximum(places[:, None] - np.arange(_RUN), units.starts[owners, None])]
    _, firsts, numbers = np.unique(runs, axis=0, return_index=True, return_inverse=True)
    repeated = np.bincount(owners, owners[firsts[numbers]] < owners, count)
    return np.flatnonzero(repeated <= _REPEATED * np.diff(units.starts))


def _standardised(scores: Floats, by_chance: Floats) -> Floats:
    count = len(by_chance) + _PRIOR_LINKS
    mean = by_chance.sum() / count
    variance = (((by_chance - mean) ** 2).sum() + _PRIOR_LINKS) / count
    return np.asarray((scores - mean) / np.sqrt(variance))


def _carried(odds: Floats) -> Floats:
    """The log odds of being related that each link has from those before it: a two-state HMM."""
    carried, so_far = np.empty(len(odds)), _TRUST
    for n, own in enumerate(odds.tolist()):
        carried[n] = so_far
        so_far = np.logaddexp(so_far + own, -_CHANGE) - np.logaddexp(0, so_far + own - _CHANGE)
    return carried
