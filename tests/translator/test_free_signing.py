"""What the default model learns from a corpus whose signers leave out, add and rephrase."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.translator.fixtures import trained
from translator.languages import language_for
from translator.learning.word_classes import induce_classes
from translator.model_file import dump_model, parse_model
from translator.stretches import whole
from translator.translation import Translator

DAYS = ["montag", "dienstag", "mittwoch", "freitag", "sonntag"]
PLACES = ["norden", "süden", "osten", "westen", "gebirge", "tal"]
WEATHER = ["regen", "schnee", "nebel", "sturm", "frost", "hagel"]
FILLERS = ["eigentlich", "halt", "eben", "mal"]


def forecast(choose):
    """The day goes first and a pointing follows the place. Fillers are signed one time in three."""
    day, place, weather = map(choose.choice, (DAYS, PLACES, WEATHER))
    fillers = choose.sample(FILLERS, 3)
    filler, filled = " ".join(fillers), " ".join(f for f in fillers if choose.random() < 0.35)
    said, signed = choose.choice(
        [("", ""), ("hier und da", "TEILS"), ("kein", "KEIN"), ("leicht", "WENIG")]
    )
    if weather == "sturm" and said == "leicht":
        signed = "SCHWACH"
    text = f"im {place} gibt es {filler} {said} {weather} am {day}"
    return text, f"{day} {place} IX {filled} {signed} {weather}".upper()


@pytest.fixture(scope="module")
def model():
    choose = random.Random(0)
    rows = [forecast(choose) for _ in range(300)]
    rows += [("am ufer", "UFER/KUESTE IX"), ("wolke", "WOLKE"), ("decke", "DECKE")] * 3
    rows += [(f"{a}{b}", f"{a} {b}".upper()) for a in WEATHER[:4] for b in PLACES]
    return trained("de", rows)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("im tal gibt es halt nebel am montag", "MONTAG TAL IX NEBEL"),
        ("im osten gibt es mal hier und da frost am freitag", "FREITAG OSTEN IX TEILS FROST"),
        ("im tal gibt es eben leicht regen am montag", "MONTAG TAL IX WENIG REGEN"),
        ("im tal gibt es eben leicht sturm am montag", "MONTAG TAL IX SCHWACH STURM"),
        ("im tal gibt es eben kein regen am montag", "MONTAG TAL IX KEIN REGEN"),
    ],
    ids=["deletion, insertion and order", "a phrase", "a sense", "another sense", "a negation"],
)
def test_the_corpus_s_habits_carry_over(model, text, wanted):
    assert model.model.free
    glosses = model.translate(text)[0].glosses
    assert [gloss for gloss in glosses if gloss.lower() not in FILLERS] == wanted.split()


@pytest.mark.parametrize(
    ("word", "signs"),
    [
        ("glatteis", "GLATTEIS"),
        ("wolkedecke", "WOLKE DECKE"),
        ("regenbogen", "REGENBOGEN"),  # not REGEN, which only resembles it
        ("frostfrei", "FROSTFREI"),
    ],
)
def test_a_new_word_is_split_only_into_signs_that_spell_it(model, word, signs):
    for utterance in model.translate(f"im tal gibt es halt {word} am montag", top=3):
        assert signs.replace(" ", "") in "".join(utterance.glosses)
    assert " ".join(model.translate(word)[0].glosses) == signs


def test_a_new_word_is_offered_the_sign_that_has_it_as_a_name(model):
    assert ["UFER/KUESTE"] in [u.glosses[:1] for u in model.translate("kueste", top=5)]


WORDS = st.sampled_from([*DAYS, *PLACES, *WEATHER, *FILLERS, "im", "es", "am", "und", ",", "?"])
GUARDED = {"kein": "KEIN", "nicht": "NICHT", "17": "17", "-3": "-3", "jürgen": "JÜRGEN"}


@given(st.lists(WORDS | st.sampled_from(list(GUARDED)), max_size=60))
def test_no_order_of_words_loses_a_negation_a_number_or_a_new_word(model, words):
    for utterance in model.translate(" ".join(words), top=2):
        for word, gloss in GUARDED.items():
            assert utterance.glosses.count(gloss) == words.count(word)
        numbers = [gloss for gloss in utterance.glosses if gloss in {"17", "-3"}]
        assert numbers == [word for word in words if word in {"17", "-3"}]
        negations = [marker for marker in utterance.markers if marker.kind == "negation"]
        assert len(negations) == words.count("kein") + words.count("nicht")


def test_a_stored_model_translates_as_the_trained_one(model):
    stored = Translator(parse_model(dump_model(model.model).encode(), "model"))
    choose = random.Random(1)
    for text, _ in (forecast(choose) for _ in range(20)):
        assert stored.explain(text, top=3) == model.explain(text, top=3)


def test_words_that_keep_the_same_company_get_one_class():
    choose = random.Random(0)
    kinds = [[f"{kind}{a}{b}" for a in "klmnop" for b in "aeiou"] for kind in ("s", "v", "t")]
    texts = [
        f"der {s} will {v} im {t}" for _ in range(900) for s, v, t in [map(choose.choice, kinds)]
    ]
    classes = induce_classes([whole(language_for("xx").tag(t, lambda _: False)) for t in texts])
    found = [{classes[word] for word in words} for words in kinds]
    assert sum(map(len, found)) == len(set().union(*found)) < 33


@pytest.mark.parametrize(
    ("language", "gloss"), [("en", "ＮＯＴ"), ("zh", "ＮＯＴ"), ("de", "ＮＩＣＨＴ")]
)
def test_a_negation_in_full_width_letters_is_still_one(language, gloss):
    assert language_for(language).negations(gloss) == 1
