"""Lattices as dictation and phrase lists cut them."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognizer.rivals import Rival, Word, lattice_of
from recognizer.spelling import HAN
from recognizer.writing import join_words
from tests.shared_data import shared
from tests.translator.fixtures import RecordedSigns, lattice, sausage
from translator.built_in import built_in_pairs

_CHARACTER_OR_WORD = re.compile(
    rf"[「『“（《]*(?:[{HAN}]|[!-~°０-９Ａ-Ｚ]+)[，。？！、：；」』”）》…]*|\S"
)
FIGURES = {
    "zh": ["好，3:05見。Ready？OK，密碼是1,000。25%的人不去，5個。", "-3°C，打開「WiFi」嗎？"],
    "en": ["Ready? It isn't 3:05. Dr. Ada Lovelace met 1,000 people, 25% of them."],
}


def cuttings(text, code, generator):
    """A word or character an arc, then with some arcs joined into terms, then one arc in all."""
    words = text.split() if code == "en" else _CHARACTER_OR_WORD.findall(text)
    terms = []
    for word in words:
        joins = terms and generator.random() < 0.3
        terms.append(join_words([terms.pop(), word]) if joins else word)
    return words, terms, [join_words(words)]


def sentences(code, corpus):
    if corpus is None:
        return [text for text, _ in built_in_pairs(code)[::60]] + FIGURES[code]
    rows = (shared(f"text/{corpus}") / "dev.tsv").read_text(encoding="utf-8").splitlines()
    return [row.split("\t")[0] for row in rows[::32]]


@pytest.mark.parametrize(
    ("code", "corpus"),
    [("zh", None), ("en", None), ("zh", "tsl-ministry"), ("zh", "csl-daily"), ("en", "asl-ncslgr")],
)
def test_any_cutting_of_one_path_translates_as_the_typed_text(request, code, corpus):
    translator, generator = request.getfixturevalue(code), random.Random(0)
    texts = sentences(code, corpus)[::-1]
    paragraphs = [join_words(texts[at : at + 5]) for at in range(0, len(texts), 25)]
    for text in texts[::2] + paragraphs:
        for words in cuttings(text, code, generator):
            (typed,) = translator.translate(join_words(words))
            (heard,) = translator.translate_lattice(sausage(*words))
            assert (heard.text, heard.signs) == (typed.text, typed.signs)
            assert (heard.markers, heard.words) == (typed.markers, tuple(words))
        assert heard.text.replace(" ", "") == "".join(text.split())


def rivals(best, other, posterior):
    """Two whole paths, as a list of the best transcriptions gives them."""
    final = len(best) + len(other) - 1
    nodes = [*range(len(best)), final], [0, *range(len(best), final + 1)]
    return lattice(
        *(
            (path[at], path[at + 1], word, share if at == 0 else 1.0)
            for words, path, share in zip(
                (best, other), nodes, (posterior, 1 - posterior), strict=True
            )
            for at, word in enumerate(words)
        )
    )


@pytest.mark.parametrize(
    ("code", "slots"),
    [
        ("en", ["I", ("can", "can't"), "go."]),
        ("en", ["I", "want", ("15", "50"), "books."]),
        ("en", ["I", "like", ("Bea.", "tea.")]),
        ("en", ["Open", "the", ("dorp.", "door.")]),
        ("en", ["I", "like", ("hot water.", "cold water.")]),
        ("en", ["You", "are", ("ready?", "ready.")]),
        ("en", [("Who", "Why"), "is", "here?"]),
        ("zh", ["我", "想", "喝", ("水？", "水。")]),
        ("zh", ["我", "去", ("穴", "學"), "校"]),
        ("zh", ["我", "喜", "歡", ("樹", "數"), "雪"]),
        ("zh", ["他", "是", ("勞", "老"), "師"]),
        ("zh", [("請把窗戶關起來", "請開門")]),
        ("zh", [("我要去銀行", "我想喝水")]),
        ("zh", [("你好。我要去", "你好。我想喝"), ("睡", "水")]),
        ("zh", [("睡", "謝謝")]),
        ("zh", [("他", "她"), *"想來我們學校"]),
    ],
)
def test_even_a_near_tie_of_names_terms_phrases_or_questions_goes_to_the_ear(request, code, slots):
    translator = request.getfixturevalue(code)
    for first in (0, 1):
        best = [slot if isinstance(slot, str) else slot[first] for slot in slots]
        tied = [s if isinstance(s, str) else {s[first]: 0.51, s[1 - first]: 0.49} for s in slots]
        assert translator.translate_lattice(sausage(*tied))[0].words == tuple(best)


WORDS = st.lists(
    st.sampled_from([*"我你想喝水睡去學校笑不三的", "嗎？", "好，"]), min_size=1, max_size=8
)


@settings(max_examples=40)
@given(WORDS, WORDS, st.floats(0.96, 0.999))
def test_a_clearly_less_probable_path_is_never_chosen(zh, best, other, posterior):
    takes = RecordedSigns(dict.fromkeys(other, 1))
    assert zh.translate_lattice(rivals(best, other, posterior), takes)[0].words == tuple(best)


def test_each_sentence_takes_its_words_from_a_path_that_shares_no_node(zh):
    best, other = [*"我想喝", "睡。", *"我去學", "校。"], [*"我想喝", "水。", *"我去學", "笑。"]
    words = [[Word(word, at, at + 1) for at, word in enumerate(path)] for path in (best, other)]
    heard = lattice_of([Rival(0.0, words[0]), Rival(-0.3, words[1])])
    assert zh.translate_lattice(heard)[0].text == "我想喝水。我去學校。"


def test_no_word_is_lost_or_repeated_between_sentences_of_paths_that_are_out_of_step(zh):
    best, other = [*"我想喝", "睡。", *"我去學", "校。"], [*"你我想", "喝。", *"水我去", "學。"]
    words = [[Word(word, at, at + 1) for at, word in enumerate(path)] for path in (best, other)]
    heard = lattice_of([Rival(0.0, words[0]), Rival(-0.01, words[1])])
    assert zh.translate_lattice(heard)[0].words == tuple(best)
