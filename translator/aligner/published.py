"""Gerdes's (2008) method: word links from rhythm and spelling, summed to link the sentences."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from translator.aligner.band import Band, band_around, spread
from translator.aligner.bitext import Bitext
from translator.aligner.choosing import as_links
from translator.aligner.cleaning import Text
from translator.aligner.cognates import WordPairs, cognates, together, variants
from translator.aligner.compiled import Floats, Integers
from translator.aligner.lattice import best_path, lattice_in
from translator.aligner.links import Alignment, Link
from translator.aligner.recency import LEAST_USES, nearest, significant
from translator.aligner.refining import refine
from translator.aligner.survey import survey
from translator.aligner.terms import Terms, words_and_groups
from translator.aligner.word_list import LinkedTerms

SURE_DISTANCE = 0.08
MAX_DISTANCE = 0.1
_MARGIN = 3  # sentences from the first pass
_FIRST_PASS = 1.0  # what its agreement is worth, in word links
_MOST_JOINED = 4  # sentences that may all point to one


def align_as_published(source: Text, target: Text) -> Alignment:
    terms, others = (words_and_groups(merge_variants(t), LEAST_USES) for t in (source, target))
    alike = spelt_alike(terms, others)
    pairs = word_links(nearest(significant(terms), significant(others)), alike)
    first = first_pass(source, target)
    band = band_around(_beads(first), len(source), len(target), _MARGIN)
    links = paragraph_links(band, *best_matches(summed_links(terms, others, pairs, band, first)))

    linked = LinkedTerms(terms, others, links)
    pairs = pairs.only(np.argsort(-pairs.scores, kind="stable"))
    found_by = np.where(np.isin(pairs.keys(), alike.keys()), "cognate", "recency").tolist()
    rows = zip(*pairs, linked.counts(pairs)[0], found_by, strict=True)
    return Alignment(links, [linked.word_link(*row) for row in rows])


def merge_variants(text: Text) -> Text:
    """Each word becomes the commonest that is spelt nearly the same."""
    return replace(text, tokens=variants(text.words)[text.tokens])


def spelt_alike(source: Terms, target: Terms) -> WordPairs:
    """The cognates among the words that are left, each with its best."""
    pairs = cognates(source.text.words, target.text.words)
    pairs = pairs.only(np.isin(pairs.source, source.uses) & np.isin(pairs.target, target.uses))
    return pairs.only(np.argsort(-pairs.scores, kind="stable")).mutual()


def word_links(by_rhythm: WordPairs, alike: WordPairs) -> WordPairs:
    """Errors begin at the sure distance, so past it a word's cognate overrules its rhythm."""
    distances = 1 - by_rhythm.scores
    overruled = np.isin(by_rhythm.source, alike.source) | np.isin(by_rhythm.target, alike.target)
    kept = distances < np.where(overruled, SURE_DISTANCE, MAX_DISTANCE)
    return together(by_rhythm.only(kept), alike)


def first_pass(source: Text, target: Text) -> list[Link]:
    """By lengths alone."""
    texts = Bitext.of_lengths(source, target)
    return refine(texts, survey(texts)).links


def summed_links(
    source: Terms, target: Terms, pairs: WordPairs, band: Band, first: list[Link]
) -> csr_array:
    """`[source sentence, target sentence]` near the first pass: the word links that join them."""
    left = source.units().table()[:, pairs.source]
    right = target.units().table()[:, pairs.target]
    shape = left.shape[0], right.shape[0]
    # A word that is in most sentences joins nothing in particular.
    shares = np.maximum(left.sum(axis=0) / shape[0], right.sum(axis=0) / shape[1])
    weights = pairs.scores * (1 - shares) ** 4
    rows, columns = spread(band.lows[:-1], band.highs[1:])
    sums = np.concatenate(
        [
            (left[rows[part]] * right[columns[part]]) @ weights
            for part in np.array_split(np.arange(len(rows)), len(rows) // 50_000 + 1)
        ]
    )
    numbers = [spread(*_beads(first)[:, side::2].T)[0] for side in (0, 1)]
    sums += _FIRST_PASS * (numbers[0][rows] == numbers[1][columns])
    return csr_array((sums, (rows, columns)), shape)


def best_matches(sums: csr_array) -> tuple[tuple[Integers, Floats], tuple[Integers, Floats]]:
    """For each text: each sentence's best match or -1, and the share of its links that go there."""
    found = []
    for axis in 1, 0:
        best = sums.max(axis=axis).toarray()
        matches = np.where(best > 0, sums.argmax(axis=axis), -1)
        found.append((matches, best / sums.sum(axis=axis).clip(1e-9)))
    return found[0], found[1]


def paragraph_links(
    band: Band, source: tuple[Integers, Floats], target: tuple[Integers, Floats]
) -> list[Link]:
    """The links, in order, that keep most of the best matches. One kept both ways is reciprocal."""
    many = range(2, _MOST_JOINED + 1)
    shapes = np.array([(1, 0), (0, 1), (1, 1), *((n, 1) for n in many), *((1, n) for n in many)])
    lattice = lattice_in(band, shapes)
    beads, sizes = lattice.beads, shapes[lattice.shapes]
    arrows, shares = np.zeros((2, len(beads), 2))
    for side, (matches, share) in enumerate((source, target)):
        for step in range(_MOST_JOINED):
            sentences = np.minimum(beads[:, side] + step, len(matches) - 1)
            best = matches[sentences]
            inside = (beads[:, 1 - side] <= best) & (best < beads[:, 3 - side])
            inside &= step < sizes[:, side]
            arrows[:, side] += inside
            shares[:, side] += inside * share[sentences]
    loose = ((sizes > 1) & (arrows < sizes)).any(axis=1) | ~arrows.any(axis=1)
    path = best_path(
        lattice, np.where(loose, -1.0 * sizes.all(axis=1), (arrows + shares).sum(axis=1))
    )
    confidences = shares[path].sum(axis=1) / sizes[path].sum(axis=1)
    return as_links(beads[path], confidences, np.array(arrows[path].all(axis=1), np.int64))


def _beads(links: list[Link]) -> Integers:
    sizes = np.array([(len(link.source), len(link.target)) for link in links])
    ends = sizes.cumsum(axis=0)
    return np.hstack([ends - sizes, ends])
