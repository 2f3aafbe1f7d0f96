"""Words that translate each other recur in the same rhythm (Gerdes 2008)."""

import numpy as np
from scipy.spatial import KDTree

from translator.aligner.cognates import NO_PAIRS, WordPairs
from translator.aligner.compiled import Floats, Integers, kernel
from translator.aligner.terms import Terms

LEAST_USES = 4
MAX_STEP = 0.7  # of the text: a word that is absent for longer is not well spread
_MAX_TERMS = 4_000  # the commonest
_MAX_USES = 1_000  # a word that is everywhere says nothing of where
_CANDIDATES = 24  # for each word, those whose uses lie most like its own
_SLACK = 25  # uses by which warping may stray from the diagonal


def positions(terms: Terms) -> dict[int, Floats]:
    """Where each frequent term is used, as fractions of its text."""
    order = np.argsort(terms.uses, kind="stable")
    fractions = (terms.places[order] + 0.5) / len(terms.text.tokens)
    counts = np.bincount(terms.uses)
    ends = np.cumsum(counts)
    frequent = np.flatnonzero((counts >= LEAST_USES) & (counts <= _MAX_USES))
    frequent = frequent[np.argsort(-counts[frequent], kind="stable")[:_MAX_TERMS]]
    return {term: fractions[ends[term] - counts[term] : ends[term]] for term in frequent.tolist()}


def recency_vector(fractions: Floats) -> Floats:
    """(p1, p2 - p1, ..., 1 - pn)"""
    return np.diff(fractions, prepend=0, append=1)


def significant(terms: Terms) -> dict[int, Floats]:
    """The recency vectors of the terms that are frequent and well spread."""
    vectors = {term: recency_vector(places) for term, places in positions(terms).items()}
    return {term: vector for term, vector in vectors.items() if vector.max() <= MAX_STEP}


def warping_distance(first: Floats, second: Floats) -> float:
    """DTW with the cost |r1 - r2|. Each vector sums to 1, so half the total is taken."""
    return _warp(first, second, np.full((2, len(second) + 1), np.inf)) / 2


def nearest(source: dict[int, Floats], target: dict[int, Floats]) -> WordPairs:
    """The terms that are each other's nearest by warping. A score is 1 less the distance."""
    if not (source and target):
        return NO_PAIRS
    terms, others = list(source), list(target)
    tree = KDTree([_outline(vector) for vector in target.values()])
    ranks = range(1, min(_CANDIDATES, len(others)) + 1)
    _, near = tree.query([_outline(vector) for vector in source.values()], list(ranks))
    first: Integers = np.repeat(terms, len(ranks))
    second: Integers = np.array(others)[near.ravel()]
    pairs = zip(first.tolist(), second.tolist(), strict=True)
    distances = np.array([warping_distance(source[one], target[other]) for one, other in pairs])
    found = WordPairs(first, second, 1 - distances)
    return found.only(np.argsort(distances, kind="stable")).mutual()


def _outline(vector: Floats) -> Floats:
    """How often a term is used, and where its uses' quantiles lie."""
    places = np.cumsum(vector[:-1])
    quantiles = places[np.linspace(0, len(places) - 1, 7).round().astype(int)]
    return np.append(quantiles, np.log(len(places)) / 4)


@kernel
def _warp(first: Floats, second: Floats, rows: Floats) -> float:
    """W[i + 1, j + 1] = |r1 - r2| + min(W[i, j + 1], W[i + 1, j], W[i, j]), in two rows."""
    rows[0, 0] = 0
    for i in range(len(first)):
        above, here = rows[i % 2], rows[1 - i % 2]
        low = max(i * len(second) // len(first) - _SLACK, 0)
        here[low] = np.inf
        for j in range(low, min((i + 1) * len(second) // len(first) + _SLACK, len(second))):
            here[j + 1] = abs(first[i] - second[j]) + min(above[j + 1], here[j], above[j])
    return float(rows[len(first) % 2, len(second)])
