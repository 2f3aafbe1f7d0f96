"""The aligner's kernels against plain references, and its words."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp
from scipy.stats import chi2_contingency

from translator.aligner import lattice, recency, wide_search
from translator.aligner.association import log_likelihood_ratio
from translator.aligner.band import band_around
from translator.aligner.bitext import Bitext
from translator.aligner.cleaning import index
from translator.aligner.cognates import cognates, jaro_winkler, variants
from translator.aligner.evidence import evidence
from translator.aligner.terms import words_and_groups

SHAPES = np.array([(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)])
SEEDS, SIZES = st.integers(0, 2**32), st.integers(1, 4)


def whole_grid(rows, columns):
    return band_around(np.array([[0, 0, rows, columns]]), rows, columns, 0)


def walks(steps, start, end):
    """Every way from one cell to another, as lists of steps, each of which begins (tail, head)."""
    if start == end:
        yield []
    for step in steps:
        if step[0] == start:
            yield from ([step, *rest] for rest in walks(steps, step[1], end))


def bead_steps(grid, scores):
    return list(zip(grid.tails, grid.heads, scores, range(len(scores)), strict=True))


def long_gap_steps(grid):
    """Each run of one side's gaps as a single step, with the beads in it."""
    for side in range(lattice.GAPS):
        onward = {grid.tails[n]: n for n in np.flatnonzero(grid.shapes == side)}
        for tail in onward:
            cell, run = tail, []
            while cell in onward:
                run = [*run, onward[cell]]
                cell = grid.heads[run[-1]]
                yield tail, cell, lattice._OPENING + len(run) * lattice._GOING_ON, run


@given(SEEDS, st.integers(1, 3), st.integers(1, 3))
def test_a_bead_has_the_chance_of_all_the_paths_through_it(seed, rows, columns):
    grid = lattice.lattice_in(whole_grid(rows, columns), SHAPES)
    scores = np.random.default_rng(seed).normal(-6, 3, len(grid.beads))
    paths = list(walks([*bead_steps(grid, scores), *long_gap_steps(grid)], 0, grid.heads.max()))
    totals = np.array([sum(step[2] for step in path) for path in paths])
    alone, in_gap = np.zeros((2, len(scores)))
    for path, chance in zip(paths, np.exp(totals - logsumexp(totals)), strict=True):
        for *_, beads in path:
            (in_gap if isinstance(beads, list) else alone)[beads] += chance
    assert np.allclose(lattice.posteriors(grid, scores), (alone, in_gap), atol=1e-6)


@given(SEEDS, SIZES, SIZES)
def test_the_best_path_is_the_best_of_all(seed, rows, columns):
    grid = lattice.lattice_in(whole_grid(rows, columns), SHAPES)
    gains = np.random.default_rng(seed).normal(size=len(grid.beads))
    paths = walks(bead_steps(grid, gains), 0, grid.heads.max())
    best = max(paths, key=lambda path: sum(step[2] for step in path))
    assert lattice.best_path(grid, gains).tolist() == [step[3] for step in best]


@given(SEEDS, SIZES, SIZES)
def test_the_wide_search_finds_the_best_path_where_one_stands_out(seed, rows, columns):
    rng, band = np.random.default_rng(seed), whole_grid(rows, columns)
    grid, priors = lattice.lattice_in(band, SHAPES), rng.normal(0, 1000, len(SHAPES))
    rewards = rng.normal(0, 1000, band.offsets[-1]).astype(np.float32)
    nothing = np.zeros((5, 3), np.int64)
    axis = wide_search.Axis(nothing, 1.0 * nothing, np.zeros(5, np.int64))
    scores = wide_search.Scores(SHAPES, priors, 1.0 * nothing, 1.0 * nothing, (-1e9, 0.0))
    total, beads = wide_search.search(band, rewards, axis, axis, scores)

    gains = priors[grid.shapes] + rewards[grid.heads] * (grid.shapes >= lattice.GAPS)
    best = gains[lattice.best_path(grid, gains)].sum()
    gain_of = dict(zip(map(tuple, grid.beads), gains, strict=True))
    assert sum(gain_of[tuple(bead)] for bead in beads) == pytest.approx(best, abs=5)
    assert best - 0.01 <= total < best + 10


@given(SEEDS, st.integers(1, 20), st.integers(1, 20))
def test_warping_is_the_recurrence_of_the_paper(seed, uses, other_uses):
    rng = np.random.default_rng(seed)
    first, second = (recency.recency_vector(np.sort(rng.random(n))) for n in (uses, other_uses))
    table = np.full((len(first) + 1, len(second) + 1), np.inf)
    table[0, 0] = 0
    for i, j in product(range(len(first)), range(len(second))):
        before = min(table[i, j + 1], table[i + 1, j], table[i, j])
        table[i + 1, j + 1] = abs(first[i] - second[j]) + before
    assert recency.warping_distance(first, second) == pytest.approx(table[-1, -1] / 2)


def test_a_recency_vector_holds_the_steps_between_uses():
    assert recency.recency_vector(np.array([0.1, 0.4])) == pytest.approx([0.1, 0.3, 0.6])


def test_association_is_half_the_g_statistic():
    statistic = chi2_contingency([[8, 2], [4, 86]], False, "log-likelihood").statistic
    assert log_likelihood_ratio(*np.array([[8], [10], [12]]), 100) == pytest.approx(statistic / 2)


def test_words_teach_other_sentences_but_not_their_own():
    source = ["cat", "dog", "cat", "owl", *(f"x{'y' * n}" for n in range(4))] + ["so on"] * 20
    target = ["貓", "狗", "貓", "梟", *"甲乙丙丁"] + ["等"] * 20
    texts = Bitext.of(index(source), index(target))
    diagonal = np.arange(len(source))[:, None] + np.array([0, 0, 1, 1])
    asked = np.array([(2, 2, 3, 3), (1, 2, 2, 3), (3, 3, 4, 4)])
    taught, wrong, only_by_itself = evidence(texts, diagonal, np.ones(len(diagonal)), asked)
    assert wrong < 0 < taught
    assert only_by_itself == 0


def test_jaro_winkler_gives_the_textbook_values():
    found = jaro_winkler(["martha", "dixon"], ["marhta", "dicksonx"])
    assert found == pytest.approx([0.961, 0.813], abs=0.001)


def test_variants_and_cognates_are_spelt_alike_but_numbers_must_be_equal():
    assert variants(["nation", "freedom", "nations", "19480", "19481"]).tolist() == [0, 1, 0, 3, 4]
    pairs = cognates(["liberty", "1948", "19480", "law"], ["19481", "loi", "1948", "liberte"])
    assert list(zip(pairs.source, pairs.target, strict=True)) == [(0, 3), (1, 2)]


def test_cleaning_drops_case_accents_and_the_forms_of_digits_and_marks():
    text = index(["Été ETE １２ ١٢ «»", "我們。"])
    words = [text.words[token] for token in text.tokens]
    assert words == ["ete", "ete", "12", "12", '"', '"', "我", "們", "."]
    assert text.starts.tolist() == [0, 6, 9]


@pytest.mark.parametrize("group", ["human rights", "de l'homme", "聯合國", "ภาษามือ"])
def test_a_group_that_recurs_is_a_term_and_is_spelt_as_written(group):
    terms = words_and_groups(index([f"{group}, {n}" for n in range(3)]), 2)
    assert group in map(terms.spelling, terms.uses)
