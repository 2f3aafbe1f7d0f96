"""The paper's parts, each against a small worked case."""

import itertools
import math

import pytest
import sacrebleu

from tests.translator.fixtures import trained
from translator.bleu import bleu
from translator.chunking import chunk
from translator.counts import EDGE
from translator.language_model import SignPairs, probability
from translator.languages import language_for


def test_secondary_units_form_fragments():
    units = chunk(language_for("zh").tag("這個會議需要五位手語老師幫忙", lambda _: False))
    words = [[token.copy[0] for token in unit.tokens] for unit in units]
    assert words[:2] == [["這", "會議"], ["需要"]]
    assert words[2][:2] == ["五", "手語"]
    assert words[-1] == ["幫忙"]


def test_long_distance_information_lifts_a_sign_that_the_bigram_misses():
    rows = [(f"if {word} then", f"IF {word} THEN") for word in "ABCD"] + [("e f", "E F")]
    glosses = [EDGE, "if", "then", *"abcdef"]
    pairs = SignPairs.among(glosses, trained("xx", rows).model.counts)
    assert pairs.bigram.sum(axis=1) == pytest.approx(1)
    strongest, bigram = pairs.long_distance[1, 2], pairs.bigram[glosses.index("e"), 2]
    assert strongest == 3 / 4
    assert probability(bigram, 0.0) == pytest.approx(bigram)
    assert probability(bigram, strongest) == pytest.approx(math.sqrt(bigram * 3 / 4))


@pytest.mark.parametrize("noun_first", [True, False])
def test_the_order_within_a_fragment_is_learned(noun_first):
    step = -1 if noun_first else 1
    phrases = itertools.product(["red", "big", "old"], ["car", "house", "book"])
    rows = [(f"I want a {a} {n}", "I WANT " + " ".join([a, n][::step]).upper()) for a, n in phrases]
    glosses = trained("en", rows).translate("I want a new table")[0].glosses
    assert glosses == ["I", "WANT", *["NEW", "TABLE"][::step]]


def test_a_language_with_no_tagger_learns_words_order_and_function_words():
    nouns = {"hund": "DOG", "katze": "CAT", "mann": "MAN", "kind": "CHILD", "frau": "WOMAN"}
    verbs = {"sieht": "SEE", "sucht": "SEEK"}
    rows = [
        (f"{a} {verb} das {b}", f"{nouns[a]} {nouns[b]} {verbs[verb]}")
        for a, b in itertools.permutations(nouns, 2)
        for verb in verbs
    ]
    translator = trained("de", rows[1:] + [("mann nicht", "MAN")] * 30)
    assert translator.translate(rows[0][0])[0].glosses == ["DOG", "CAT", "SEE"]
    assert translator.translate("Jürgen nicht")[0].glosses == ["JÜRGEN", "NICHT"]


def test_a_simplified_corpus_gives_simplified_glosses():
    translator = trained("zh", [("我买书", "我 书 买"), ("他们学习", "他们 学习")])
    assert translator.translate("他們買飛機")[0].glosses == ["他们", "买", "飞机"]


def test_bleu_agrees_with_sacrebleu():
    outputs, wanted = ["A B C D E", "A C B"], ["A B C D F G", "A C B"]
    ours = bleu([tuple(o.split()) for o in outputs], [tuple(w.split()) for w in wanted])
    assert ours == pytest.approx(sacrebleu.corpus_bleu(outputs, [wanted], tokenize="none").score)
