"""The published model and IBM model 2, each against small worked cases."""

import itertools
import math
from collections import Counter

import pytest

from tests.translator.fixtures import RecordedSigns, sausage
from translator.alignment import align
from translator.baselines import ibm2, train_by
from translator.built_in import built_in_pairs
from translator.counts import ALL, EDGE, LINKED, UNSIGNED
from translator.language_model import SignPairs
from translator.model import Method
from translator.model_file import dump_model, parse_model
from translator.pairs import Pair
from translator.training import quietly
from translator.translation import Translator

BASELINES = [Method.PUBLISHED, Method.IBM2]


def trained(method, code, rows):
    pairs = [Pair(text, tuple(glosses.split())) for text, glosses in rows]
    return Translator(parse_model(dump_model(train_by(method, pairs, code, quietly)).encode(), ""))


def glosses(translator, text):
    return " ".join(translator.translate(text)[0].glosses)


@pytest.fixture(scope="module", params=BASELINES)
def mandarin(request):
    return Translator(train_by(request.param, built_in_pairs("zh")[::5], "zh", quietly))


def test_ibm_model_2_gives_the_values_of_another_implementation():
    """NLTK's IBMModel2 gave these, with one iteration."""
    rows = ["the dog runs|RUN DOG", "the cat runs|RUN CAT", "a dog sleeps|SLEEP DOG", "the cat|CAT"]
    pairs = [[tuple(side.split()) for side in row.split("|")] for row in rows]
    expected, distortions, _ = ibm2.estimate(pairs, quietly, rounds=1, smoothing=0)
    linked = Counter()
    for (_, gloss), count in expected.items():
        linked[gloss] += count
    assert expected["dog", "DOG"] / linked["DOG"] == pytest.approx(0.58458, abs=1e-5)
    assert expected["the", UNSIGNED] / linked[UNSIGNED] == pytest.approx(0.44225, abs=1e-5)
    assert distortions["2 3"][2] == pytest.approx([0.18412, 0.62506, 0.19082], abs=1e-5)


def test_ibm_model_2_has_proper_distributions_for_any_lengths():
    _, distortions, lengths = ibm2.estimate([(tuple("abc"), tuple("AB"))] * 30, quietly)
    for signs in (2, 5):
        table = ibm2.alignment_probabilities(distortions, signs, 3)
        assert table.sum(axis=1) == pytest.approx(1, abs=1e-5)
        shares = [math.exp(ibm2.length_log_probability(lengths, signs, m)) for m in range(60)]
        assert sum(shares) == pytest.approx(1)
    assert math.exp(ibm2.length_log_probability(lengths, 2, 3)) > 0.6


def test_the_search_scores_and_finds_what_equation_7_ranks_first():
    rows = [(f"{a} of {b}", f"{b}X {a}X") for a, b in itertools.permutations("pqrs", 2)]
    rows += [("p q", "pX"), ("p q", "pX qX"), ("r", "rX sX"), ("s of p", "sX")]
    translator = trained(Method.IBM2, "xx", rows)
    model, words = translator.model, ["p", "of", "q"]
    signs = [EDGE, "px", "qx", "rx", "sx"]
    bigram = SignPairs.among(signs, model.counts).bigram

    def log_probability(target):
        table = ibm2.alignment_probabilities(model.distortions, len(target), len(words))
        total = ibm2.length_log_probability(model.lengths, len(target), len(words))
        rows, channel = [model.counts.phrases[word] for word in words], model.counts.signs
        links = table * [
            [row.get(g, 0) / channel[g][LINKED] for g in (UNSIGNED, *target)] for row in rows
        ]
        alignments = itertools.product(range(len(target) + 1), repeat=3)
        searched = (a for a in alignments if not a[0] == a[2] > 0)  # only neighbours share a sign
        total += math.log(max(links[range(3), a].prod() for a in searched) + 1e-30)
        steps = itertools.pairwise(map(signs.index, [EDGE, *target, EDGE]))
        return total + sum(math.log(bigram[step]) for step in steps)

    targets = (t for size in range(1, 5) for t in itertools.product(signs[1:], repeat=size))
    ranked = sorted(targets, key=log_probability, reverse=True)[:4]
    found = translator.explain("p of q", top=4)
    assert [tuple(map(str.casefold, each.glosses)) for each in found] == ranked
    assert len({len(target) for target in ranked}) > 1
    for each, target in zip(found, ranked, strict=True):
        behind = log_probability(target) - log_probability(ranked[0])
        assert each.score - found[0].score == pytest.approx(behind, abs=0.02)


def test_each_pass_learns_its_own_order():
    """Fragments keep their places, and the words within them are reversed."""
    sentences = [
        ([(a, b), (verb,)], (b.upper(), a.upper(), verb.upper()))
        for a, b, verb in itertools.product("abc", "def", "ghi")
    ]
    expected, primary, secondary = align(sentences, quietly)
    assert all(expected[word, word.upper()] > 7 for word in "abcdefghi")
    assert primary[0][0] > 5 * primary[0][1]
    assert secondary[0][1] > 5 * secondary[0][0]


@pytest.mark.parametrize("method", BASELINES)
def test_opaque_glosses_and_a_reversed_order_are_learned(method):
    sign = dict(zip("pqrstu", ["KA", "KE", "KI", "KO", "KU", "KY"], strict=True))
    *seen, unseen = itertools.permutations(sign, 3)
    rows = [(" ".join(words), " ".join(map(sign.get, words[::-1]))) for words in seen]
    assert glosses(trained(method, "xx", rows), " ".join(unseen)) == "KO KU KY"


def test_the_published_model_drops_function_words_and_signs_each_other_word_once():
    things = itertools.product(["red", "green", "small"], ["car", "book", "cup"])
    rows = [
        (f"The {person} {verb} a {kind} {thing}.", f"{thing} {kind} {person} {verb}".upper())
        for (kind, thing), person in itertools.product(things, ["teacher", "doctor"])
        for verb in ["bought", "sold"]
    ]
    translator = trained(Method.PUBLISHED, "en", rows)
    assert glosses(translator, "The doctor sold a red cup.") == "CUP RED DOCTOR SOLD"
    found = translator.translate("The doctor sold a purple cup to the teacher.", top=20)
    assert {len(utterance.glosses) for utterance in found} == {5}
    assert all(abs(u.glosses.index("PURPLE") - u.glosses.index("CUP")) == 1 for u in found)


def test_only_the_published_model_has_long_distance_information():
    rows = [(f"if {word} then", f"IF {word} THEN") for word in "ABCD"]
    published, plain = (trained(method, "xx", rows).model.counts for method in BASELINES)
    assert published.distant["if"]["then"] == published.adjacent["if"][ALL] == 4
    assert not plain.distant


@pytest.mark.parametrize("method", BASELINES)
def test_a_corpus_that_drops_negations_and_numbers_does_not_teach_that(method):
    rows = [(f"Maria did not buy 3 {word}s", f"BUY {word.upper()}") for word in ["car", "cup"] * 9]
    for utterance in trained(method, "en", rows).translate("Maria did not buy 3 cups", top=5):
        assert {"MARIA", "NOT"} <= set(utterance.glosses)
        assert {"3", "THREE"} & set(utterance.glosses)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("我不去。", "不"),
        ("是。", ""),
        ("電話是0912345678", "0912345678"),
        ("他有3.5公斤的zorb，" * 30, "ZORB"),
    ],
    ids=["negation", "function word", "digits", "run-on"],
)
def test_any_text_is_translated(mandarin, text, kept):
    found = mandarin.translate(text)[0].glosses
    assert found
    assert kept in "".join(found).upper()


def test_lattices_and_takes_go_through_the_same_search(mandarin):
    typed = mandarin.translate("我喝水")[0].glosses
    takes = RecordedSigns(dict.fromkeys(typed, 2))
    heard = mandarin.translate_lattice(sausage("我", "喝", {"水": 0.99, "誰": 0.01}), takes)[0]
    assert sorted(heard.glosses) == sorted(typed)
    assert all(sign.take is not None for sign in heard.signs)
