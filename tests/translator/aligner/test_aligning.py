"""Whole texts: what holds for any, hard cases, and floors under the benchmark's figures."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.translator.aligner.bitexts import (
    damaged,
    declaration,
    document,
    end_to_end,
    glossed,
    in_step,
    strict_scores,
)
from translator.aligner import refining, survey
from translator.aligner.aligning import align
from translator.aligner.bitext import Bitext
from translator.aligner.cleaning import index
from translator.aligner.links import Method
from translator.errors import TranslatorError

LINES = st.lists(st.text("ab é1.?'我們ภาื\u200b", max_size=12), min_size=1, max_size=8)


def invented(count, seed=0):
    """Sentences of made-up words, and the same in a script without spaces or any cognate."""
    rng, numbers = random.Random(seed), range(300)
    rows = [
        rng.choices(numbers, [1 / (n + 3) for n in numbers], k=rng.randint(3, 12))
        for _ in range(count)
    ]
    source = [" ".join(map(latin, row)) for row in rows]
    return in_step(source, ["".join(map(ideograph, row)) for row in rows])


def latin(number):
    return "".join("kalomitesu"[int(digit)] for digit in f"{number:03}")


def ideograph(number):
    return chr(0x4E00 + number)


def sides(links):
    return [(link.source, link.target) for link in links]


def scores(known, method=Method.DEFAULT):
    return strict_scores([known], [sides(align(known.source, known.target, method).links)])


def confident(source, target):
    links = align(source, target).links
    return [link for link in links if link.source and link.target and link.confidence >= 0.5]


@pytest.mark.parametrize("method", Method)
@settings(max_examples=25)
@given(LINES, LINES)
def test_every_sentence_is_in_one_link_in_order(method, source, target):
    links = align(source, target, method).links
    assert [n for link in links for n in link.source] == list(range(len(source)))
    assert [n for link in links for n in link.target] == list(range(len(target)))
    assert all(0 <= link.confidence <= 1 for link in links)
    assert all(link.source and link.target for link in links if link.reciprocal)


def test_an_empty_text_is_refused():
    with pytest.raises(TranslatorError, match="second text is empty"):
        align(["Hello."], [])


@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_a_few_lines_are_paired(count):
    known = invented(count)
    assert sides(confident(known.source, known.target)) == known.gold


def test_a_text_is_aligned_with_itself():
    known = invented(60)
    links = confident(known.source, known.source)
    assert sides(links) == known.gold
    assert all(link.reciprocal for link in links)


def test_merged_and_removed_lines_are_found():
    assert scores(damaged(invented(200), share=0.1))[2] > 0.95


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("third", [0, 1, 2])
def test_a_third_of_a_text_may_be_missing(side, third):
    assert scores(invented(210).without_a_third(side, third))[2] > 0.97


def test_a_long_text_is_refined_in_pieces_that_meet(monkeypatch):
    monkeypatch.setattr(refining, "PIECE", 5000)
    assert scores(damaged(invented(400)))[2] > 0.95


def test_unrelated_texts_have_no_confident_link():
    assert not confident(invented(200).source, invented(200, seed=1).target)


def test_only_the_unrelated_stretch_is_doubted():
    known, stretch = invented(300), range(100, 200)
    target = known.target[:100] + invented(100, seed=1).target + known.target[200:]
    inside = [link.source[0] in stretch for link in confident(known.source, target)]
    assert inside.count(True) <= 3
    assert inside.count(False) >= 195


def test_a_lesson_that_is_told_three_times_is_not_doubted():
    known = invented(60)
    source = [f"{line} {word}" for word in ("one", "two", "three") for line in known.source]
    assert len(confident(source, known.target * 3)) == 180


@pytest.mark.parametrize(("method", "by"), [("default", "links"), ("published", "recency")])
def test_the_word_list_is_learnt_without_cognates(method, by):
    known = invented(200)
    words = align(known.source, known.target, Method(method)).words[:30]
    dictionary = {latin(n): ideograph(n) for n in range(300)}
    right = [
        word for word in words if "".join(map(dictionary.get, word.source.split())) == word.target
    ]
    assert len(right) >= 27
    assert {word.found_by for word in words} == {by}


def test_the_published_method_has_one_way_links():
    known = document("zh-en", 1)
    links = align(known.source, known.target, Method.PUBLISHED).links
    assert {link.reciprocal for link in links if link.source and link.target} == {True, False}


@pytest.mark.parametrize(
    ("corpus", "number", "method", "floor"),
    [
        ("de-fr", 0, "default", 0.9),
        ("de-fr", 0, "published", 0.74),
        ("de-fr", 0, "length", 0.72),
        ("zh-en", 3, "default", 0.76),
    ],
)
def test_strict_f1_on_real_translations(corpus, number, method, floor):
    assert scores(document(corpus, number), Method(method))[2] > floor


def test_a_text_that_repeats_itself_is_not_aligned_one_copy_off():
    known = end_to_end([document("de-fr", 0)] * 21)
    path = survey.survey(Bitext.of(index(known.source), index(known.target))).beads
    strays = path[:, 0] / len(known.source) - path[:, 1] / len(known.target)
    assert abs(strays).max() < 0.5 / 21


def test_real_glosses_are_paired_with_their_sentences():
    assert scores(damaged(glossed("tsl-ministry").excerpt(2000, 2600)))[1] > 0.95


@pytest.mark.parametrize("language", ["rus", "cmn_hant"])
def test_paragraphs_are_linked_within_their_article(language):
    (articles, english), (others, text) = (
        zip(*rows, strict=True) for rows in declaration(language, 0)
    )
    links = [link for link in align(english, text).links if link.source and link.target]
    right = [link for link in links if articles[link.source[0]] == others[link.target[-1]]]
    assert len(right) >= 0.95 * len(links) > 40
