"""A user's few consistent pairs are learnt, and carry over to other combinations of the words."""

import itertools
import random

import pytest

from tests.translator.fixtures import trained
from translator.built_in import built_in_pairs
from translator.model_file import dump_model, parse_model
from translator.pairs import Pair
from translator.training import train

# Subjects, times, a negator, verbs and objects.
WORDS = {
    "zh": ("我 你 老師 醫生", "今天 明天", "不", "買 吃 看 找", "蘋果 魚 狗 車"),
    "en": ("I we doctors Maria", "today tomorrow", "never", "buy eat see like", "apples fish dogs"),
    "tok": ("mi sina jan soweli", "tenpo suno", "ala", "moku lukin olin esun", "kili lipu kala"),
}


def assert_learns(code, rows, known=50):
    rows = sorted(set(rows))
    random.Random(1).shuffle(rows)
    known = min(known, 2 * len(rows) // 3)
    translator = trained(code, rows[:known])
    for text, glosses in rows[known : known + 30]:
        assert translator.translate(text)[0].glosses == glosses.split(), text


def combinations(*slots):
    return itertools.product(*(slot.split("|") for slot in slots))


# Each language has short orders and a long one, with a time and a negator.
ORDERS = {"zh": "SOV OSV SVOT TSOVN", "en": "SVO OVS TOSVN", "tok": "VSO OVS TSOVN"}


@pytest.mark.parametrize(("code", "order"), [(c, o) for c in ORDERS for o in ORDERS[c].split()])
def test_any_order_and_any_glosses_are_learnt(code, order):
    slots = {k: words.split() for k, words in zip("STNVO", WORDS[code], strict=True) if k in order}
    every = itertools.chain(*slots.values())
    glosses = {word: f"Z{letter}Z" for word, letter in zip(every, "ABCDEFGHIJKLMNOP", strict=False)}
    for optional in slots.keys() & {"T", "N"}:
        slots[optional].append("")
    rows = []
    for words in itertools.product(*slots.values()):
        said = dict(zip(slots, words, strict=True))
        text = ("" if code == "zh" else " ").join(filter(None, words))
        rows.append((text, " ".join(glosses[said[slot]] for slot in order if said[slot])))
    assert_learns(code, rows)


def test_a_noun_may_be_either_subject_or_object():
    nouns = "boy|girl|teacher|dog|cat"
    parts = combinations(nouns, "see|chase|help", nouns)
    rows = [(f"The {s} {v}s the {o}.", f"{o} {s} {v}".upper()) for s, v, o in parts if s != o]
    assert_learns("en", rows, known=20)


def test_a_word_said_twice_lends_its_sign_to_no_neighbour():
    parts = combinations("|ma|lo", "perro|gato|nino", "ve|come", "|ma|lo", "pan|libro|casa")
    rows = [(" ".join(p), " ".join(p[i][::-1].upper() for i in (1, 0, 4, 3, 2))) for p in parts]
    assert_learns("xx", rows, known=100)


def test_words_that_are_never_signed_are_left_out():
    parts = combinations("we|you|they", "eat|sleep|read", "kitchen|garden|park")
    rows = [(f"{s} will {v} in the {p}", f"{p} {s} {v}".upper()) for s, v, p in parts]
    assert_learns("en", rows)
    parts = combinations("Mann|Junge|Vater", "sieht|sucht|malt", "Ball|Tisch|Baum")
    assert_learns("de", [(f"{s} {v} einen {o}", f"{s} {o} {v}".upper()) for s, v, o in parts])


def test_a_particle_that_is_always_signed_is_kept():
    parts = combinations("我|你|他", "吃|買|賣", "|了", "魚|蘋果", "|嗎？")
    rows = [
        (s + v + done + o + asks, f"{s} {o} {v} {done and '完'} {asks and 'QM'}")
        for s, v, done, o, asks in parts
    ]
    assert_learns("zh", rows)


@pytest.mark.parametrize(
    "signed",
    [
        "{s} {o} {v} {s}",
        "{s} {o} {v} {done}",
        "{s} {o} {v} {asked}",
        "{o}-1 {s} {v}",
    ],
    ids=["a repeated subject", "a sign for the time", "a Traditional particle", "a variant"],
)
def test_a_sign_is_added_where_the_corpus_adds_it(signed):
    parts = combinations("昨天|明天", "我|你|醫生", "買|賣|拿", "書|蘋果|咖啡", "|嗎")
    rows = [
        (t + s + v + o + q, f"{t} " + signed.format(s=s, v=v, o=o, done=done, asked=q and "問號"))
        for t, s, v, o, q in parts
        for done in ["完" * (t == "昨天")]
    ]
    assert_learns("zh", rows, known=70)


def test_a_question_sign_may_stand_for_a_word_at_the_other_end():
    parts = list(combinations("boy|girl|nurse", "buy|sell|see", "car1a|book2|table3"))
    rows = [(f"The {s} {v}s the {o.rstrip('123a')}.", f"{s} {v} {o}") for s, v, o in parts]
    rows += [(f"Does the {s} {v} the {o.rstrip('123a')}?", f"{s} {v} {o} QM") for s, v, o in parts]
    assert_learns("en", rows)


def test_a_phrase_may_be_signed_as_one_of_its_words():
    rows = [("see you later", "LATER"), ("I see you", "I SEE YOU")] * 3
    translator = trained("en", rows)
    assert [translator.translate(text)[0].glosses for text, _ in rows[:2]] == [
        ["LATER"],
        ["I", "SEE", "YOU"],
    ]


def test_two_words_may_have_one_gloss():
    parts = combinations("we|you|they", "want|buy|eat", "ice cream|hot dog|rice")
    assert_learns("en", [(f"{s} {v} {o}", f"{s} {o.replace(' ', '-')} {v}") for s, v, o in parts])


def test_another_language_may_be_written_in_han_characters():
    parts = combinations("我|伊|阿母", "食|買|愛", "飯|魚|柑仔")
    assert_learns("nan", [(s + v + o, f"{s} {o} {v}") for s, v, o in parts])


def test_a_negated_modal_follows_the_corpus_s_other_negations():
    parts = combinations("我|你|他", "買|不買|吃|不吃|喜歡", "魚|蘋果")
    rows = [(s + v + o, f"{s} {o} {v.lstrip('不')} {'NOT' * ('不' in v)}") for s, v, o in parts]
    assert trained("zh", rows).translate("我不喜歡魚")[0].glosses == ["我", "魚", "喜歡", "NOT"]


def test_a_strict_order_leaves_alone_what_the_corpus_never_showed():
    parts = combinations("我|你|他", "|不", "買|吃|看", "魚|蘋果")
    translator = trained("zh", [(s + n + v + o, f"{o} {s} {v} {n}") for s, n, v, o in parts])
    for text in ("我不常吃", "我被狗咬", "我不吃你吃"):
        assert translator.translate(text)[0].glosses == list(text)


def test_a_strict_order_is_stored_and_a_varied_one_is_not():
    parts = combinations("we|you|they", "want|buy|eat", "rice|bread")
    model = train([Pair(f"{s} {v} {o}", (o, s, v)) for s, v, o in parts], "en")
    assert parse_model(dump_model(model).encode(), "model").rules == model.rules != {}
    assert train(built_in_pairs("zh")[::8], "zh").rules == {}
