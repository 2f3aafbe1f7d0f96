"""The pieces around the models, against plain references."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer.alignment import IMPOSSIBLE, best_path
from recognizer.grammar import Grammar
from recognizer.holding import GrammarGuide
from recognizer.meaning import are_opposed, loses_a_numeral, negations
from recognizer.pronunciation import pronounce
from recognizer.rivals import Rival, Word, lattice_of
from recognizer.transcript import split_words
from tests.recognizer.many_speakers import whisper

sentences = st.lists(st.sampled_from("abc"), min_size=1, max_size=4).map(tuple)


def paths(lattice, node=0):
    if node == lattice.final:
        yield (), 0.0
    for arc in lattice.arcs:
        if arc.source == node:
            for rest, cost in paths(lattice, arc.target):
                yield (arc.word, *rest), arc.cost + cost


@given(st.dictionaries(sentences, st.floats(-7, 0), min_size=1, max_size=6))
def test_a_lattice_holds_exactly_its_sentences_at_their_probabilities(scores):
    rivals = [
        Rival(score, [Word(word, n, n + 1) for n, word in enumerate(words)])
        for words, score in scores.items()
    ]
    lattice, total = lattice_of(rivals), np.logaddexp.reduce(list(scores.values()))
    found = list(paths(lattice))
    assert len(found) == len(scores)
    assert dict(found) == pytest.approx({w: total - score for w, score in scores.items()}, abs=1e-6)
    assert all(arc.source < arc.target for arc in lattice.arcs)
    assert [arc.source for arc in lattice.arcs] == sorted(arc.source for arc in lattice.arcs)
    assert math.fsum(arc.posterior for arc in lattice.arcs if not arc.source) == pytest.approx(1)
    best = [scores[words] for words in lattice.sentences(3)]
    assert best == pytest.approx(sorted(scores.values(), reverse=True)[:3], abs=1e-6)


@given(st.integers(1, 5), st.lists(st.booleans(), min_size=2, max_size=5), st.integers(0, 99))
def test_alignment_is_the_best_of_all_allowed_paths(frames, passable, seed):
    local = np.random.default_rng(seed).random((frames, len(passable)), np.float32)

    def is_allowed(path):
        steps = zip((0, *path), path, strict=False)
        moves = all(b - a in (0, 1) or (b - a == 2 and passable[a + 1]) for a, b in steps)
        return moves and path[-1] >= len(passable) - 2

    allowed = filter(is_allowed, product(range(len(passable)), repeat=frames))
    least = min((local[range(frames), path].sum() for path in allowed), default=None)
    cost, path = best_path(local, np.array(passable))
    if least is None:
        assert cost >= IMPOSSIBLE
    else:
        assert cost == pytest.approx(least, abs=1e-5) == local[range(frames), path].sum()


def guide_for(text, language):
    grammar = Grammar.from_text(text)
    return GrammarGuide(grammar.automaton, pronounce(grammar, language), whisper().vocabulary)


@pytest.mark.parametrize(
    ("grammar", "language", "written", "free"),
    [
        ("i'd like 12 ounce", "en", " I’d like twelve-ounce.", True),
        ("g m e", "en", " GME", True),
        ("José", "en", " José!", True),
        ("s t o p", "en", " Stop", False),
        ("health care", "en", " healthcare", False),
        ("挂号 咳嗽", "zh", "掛號，咳嗽。", True),
        ("打開 WiFi", "zh", "打开Wi-Fi", True),
        ("藥", "zh", "要", False),
        ("買", "zh", "賣", None),
        ("no", "en", " not", None),
        ("tea please", "en", " Tea.", None),
    ],
)
def test_writing_is_free_likeness_costs_and_the_rest_is_refused(grammar, language, written, free):
    guide, cost = guide_for(grammar, language), 0.0
    state = guide.start
    for token in whisper().vocabulary.encode(written):
        if not (taken := guide.step(state, token)):
            break
        state, cost = taken[0], cost + taken[1]
    found = guide.sentences(state) if taken else {}
    assert {words: cost + more == 0 for words, more in found.items()} == (
        {} if free is None else {tuple(grammar.split()): free}
    )


@pytest.mark.parametrize(
    ("phrase", "language"), [("Chautauqua xyzzy", "en"), ("鼯鼠 𩸽 X光", "zh")]
)
def test_the_guide_can_write_words_that_whisper_would_never_offer(phrase, language):
    guide = guide_for(phrase, language)
    seen = {guide.start}
    pending = list(seen)
    while pending:
        state = pending.pop()
        onward = {step[0] for token in guide.propose(state) if (step := guide.step(state, token))}
        pending += onward - seen
        seen |= onward
    assert any(tuple(phrase.split()) in guide.sentences(state) for state in seen)


@pytest.mark.parametrize(
    "words",
    [
        ["Well,", "it's", "3:05", "or", "$4.50,", "isn't", "it?"],
        ['"Stop,"', "he", "said...", "-3°C", "(no)."],
        ["他", "說：", "「不", "要」，", "128", "號", "Wi-Fi", "快", "25%", "嗎？"],
    ],
)
def test_a_transcript_splits_into_words_with_their_punctuation(words):
    assert split_words((" " if words[0].isascii() else "").join(words)) == words


@given(st.text("a1 .,-'$%好，。「」?"))
def test_splitting_keeps_every_letter_and_digit(text):
    kept = "".join(split_words(text))
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


def test_negations_and_numerals_are_known_in_both_scripts():
    assert negations(["don't", "not", "knot", "沒", "别", "好"]) == 4
    assert are_opposed(["lock", "it"], ["unlock", "it"])
    assert are_opposed(["hypotension"], ["hypertension"])
    assert not are_opposed(["light", "roast"], ["light", "roasted"])
    assert loses_a_numeral(list("一二"), list("二一"))
    assert loses_a_numeral(["sixty"], ["sixteen"])
    assert loses_a_numeral(list("百萬"), list("五百万"))
    assert not loses_a_numeral(["zero", "兩", "幺"], ["oh", "二", "一"])
