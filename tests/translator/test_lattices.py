"""The search over lattice paths and takes."""

import itertools
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognizer.events import Heard
from recognizer.stream import Recognizer
from tests.recognizer.recordings import digit_takes, play, strings, voice_of
from tests.translator.fixtures import RecordedSigns, lattice, sausage, trained
from translator.built_in import built_in_pairs
from translator.epenthesis import epenthesis_score
from translator.languages import language_for
from translator.spoken_model import count_spoken, support
from translator.translation import Translator


def heard(translator, *slots, takes=None):
    return translator.translate_lattice(sausage(*slots), takes)[0]


def test_one_path_translates_as_its_text_does(zh, en):
    for translator, code, cut in ((zh, "zh", list), (en, "en", str.split)):
        for text, _ in built_in_pairs(code)[::100]:
            spoken, (typed,) = heard(translator, *cut(text)), translator.translate(text)
            assert (spoken.signs, spoken.markers) == (typed.signs, typed.markers)
            assert spoken.words == tuple(cut(text))


def test_context_decides_between_close_words(zh):
    utterance = heard(zh, "我", "想", "喝", {"睡": 0.55, "水": 0.45})
    assert (utterance.text, utterance.words) == ("我想喝水", ("我", "想", "喝", "水"))


def test_context_does_not_decide_between_distant_ones(zh):
    assert heard(zh, "我", "想", "喝", {"睡": 0.96, "水": 0.04}).text == "我想喝睡"


@pytest.mark.parametrize(("uses", "wanted"), [(1, "floor"), (9, "door")])
def test_context_overrules_the_ear_as_far_as_it_has_evidence(uses, wanted):
    things = ["cup", "pen", "book", "key", "bag", "hat", "box", "map", "car"]
    rows = [(f"wash floor and {thing}", f"WASH FLOOR {thing.upper()}") for thing in things]
    verbs = ["open"] * uses + ["paint"] * (len(things) - uses)
    for verb, thing in zip(verbs, things, strict=True):
        rows.append((f"{verb} door and {thing}", f"{verb} DOOR {thing}".upper()))
    slots = ["open", {"floor": 0.8, "door": 0.2}, "and", "box"]
    assert heard(trained("en", rows), *slots).words[1] == wanted


def test_a_common_word_gains_nothing_where_the_corpus_is_silent():
    table = count_spoken([f"{n} is here" for n in range(50)] + ["a b", "c d"], language_for("en"))
    assert support(table, "a", "is") == support(table, "a", "d") < 0 < support(table, "a", "b")
    assert support(table, "zorp", "is") == support(table, "a", "zorp") == support({}, "a", "b") == 0


def test_a_model_with_no_spoken_counts_has_its_signs_for_context():
    model = trained("en", [("open door", "OPEN DOOR"), ("wash floor", "WASH FLOOR")] * 5).model
    older = Translator(replace(model, counts=replace(model.counts, spoken={})))
    assert heard(older, "open", {"floor": 0.55, "door": 0.45}).text == "open door"
    assert heard(older, "open", {"floor": 0.9, "door": 0.1}).text == "open floor"


def test_paths_that_are_signed_alike_are_pooled():
    signs = {"sofa": "COUCH", "couch": "COUCH", "table": "TABLE"}
    translator = trained("en", [(f"buy {word}", f"BUY {sign}") for word, sign in signs.items()] * 5)
    written = dict.fromkeys(["sofa", "sofa.", "sofa!", "sofa,", "sofa;"], 0.12)
    assert "COUCH" in heard(translator, "buy", {"table": 0.4, **written}).glosses
    assert "TABLE" in heard(translator, "buy", {"table": 0.36, "sofa": 0.32}).glosses
    assert "COUCH" in heard(translator, "buy", {"table": 0.36, "sofa": 0.32, "couch": 0.32}).glosses


def test_forbidden_rivals_do_not_crowd_out_a_fair_one(zh):
    slots = ["我", {"再": 0.5, "不": 0.49}, "去"] * 6 + ["喝", {"睡": 0.55, "水": 0.45}]
    assert heard(zh, *slots).text == "我再去" * 6 + "喝水"


def test_characters_are_heard_as_the_word_that_they_spell(zh):
    assert heard(zh, *"我去學", {"笑": 0.55, "校": 0.45}).glosses == ["我", "去", "學校"]


def test_more_paths_are_searched_than_could_be_listed(en):
    clause = ["please", "open", "the", {"floor": 0.55, "door": 0.45}, "and"]
    translator = trained(
        "en", [("please open the door and", "PLEASE OPEN DOOR AND"), ("floor", "FLOOR")] * 5
    )
    assert heard(translator, *clause * 20).words.count("door") == 20  # the last of 2**20 paths


@pytest.mark.parametrize(
    "rivals", [("不", "要"), ("要", "不"), ("七", "一"), ("一", "七"), ("沒", "不"), ("鯨", "想")]
)
def test_only_the_acoustics_decide_a_negation_a_number_or_a_new_word(zh, rivals):
    assert heard(zh, "我", {rivals[0]: 0.51, rivals[1]: 0.49}, "去").words[1] == rivals[0]


@pytest.mark.parametrize("extra", [0.51, 0.49])
@pytest.mark.parametrize("word", ["not", "never", "slowly", "book", "zorp", "five"])
def test_length_is_no_advantage(en, word, extra):
    arcs = [(0, 1, "I", 1), (1, 2, word, extra), (2, 3, "go", 1), (1, 3, "go", 1 - extra)]
    assert (word in en.translate_lattice(lattice(*arcs))[0].words) == (extra > 0.5)


WORDS = ["我", "你", "老師", "不", "沒有", "想", "去", "喝", "水", "三", "八", "的", "明天", "嗎"]
slots = st.lists(
    st.dictionaries(st.sampled_from(WORDS), st.floats(0.2, 1), min_size=1, max_size=3),
    min_size=1,
    max_size=8,
)


@settings(max_examples=50)
@given(slots, st.sets(st.sampled_from(WORDS)))
def test_takes_never_change_what_is_heard_or_signed(zh, slots, recorded):
    plain = heard(zh, *slots)
    joined = heard(zh, *slots, takes=RecordedSigns(dict.fromkeys(sorted(recorded), 2)))
    assert all(word in slot for word, slot in zip(joined.words, slots, strict=True))
    assert sorted("".join(joined.glosses)) == sorted("".join(plain.glosses))
    guarded = {"不", "沒有", "三", "八"}
    best = [arc.word for arc in sausage(*slots).best_path()]
    assert [w for w in plain.words if w in guarded] == [w for w in best if w in guarded]


def test_the_takes_are_the_smoothest_of_all_combinations(zh):
    takes = RecordedSigns(dict.fromkeys(["我", "幫", "你", "他", "來"], 3))
    (utterance,) = zh.translate("我幫你，他來", takes)

    def smoothness(chosen):
        joins = itertools.starmap(takes.join_distance, itertools.pairwise(chosen))
        return math.prod(map(epenthesis_score, joins))

    best = max(itertools.product(*map(takes.takes, utterance.glosses)), key=smoothness)
    assert tuple(sign.take for sign in utterance.signs) == best


@pytest.mark.parametrize("smooth", [["我", "明天", "去"], ["明天", "我", "去"]])
def test_smoothness_chooses_between_equally_good_orders(smooth):
    translator = trained("zh", [("我明天去", "我 明天 去"), ("我明天去", "明天 我 去")] * 5)
    joins = set(itertools.pairwise(smooth))
    takes = RecordedSigns(dict.fromkeys(smooth, 1), lambda a, b: float((a[0], b[0]) not in joins))
    assert translator.translate("我明天去", takes)[0].glosses == smooth


@pytest.mark.parametrize(
    ("text", "recorded", "wanted"),
    [
        ("洗手間", ["洗手間"], ["洗手間"]),
        ("洗手間", ["洗手間", "廁所"], ["廁所"]),
        ("不喜歡", ["不", "喜歡"], ["不", "喜歡"]),
        ("不喜歡", ["喜歡"], ["不喜歡"]),
        ("二十五", ["二十", "五"], ["二十", "五"]),
        ("一百五", ["一", "百", "五"], ["一百五"]),
        ("哪一個", ["哪一個"], ["哪一個"]),
        ("一個鐘頭", ["一個鐘頭"], ["一個鐘頭"]),
        ("財經法律學系", ["財經法律學系", "法律"], ["財經法律學系"]),
        ("吹冷氣", ["冷氣"], ["吹", "冷氣"]),
        ("浪費時間", ["時間"], ["浪費", "時間"]),
        ("東西", ["東", "西"], ["東西"]),
        ("不錯", ["不", "錯"], ["不錯"]),
    ],
)
def test_what_has_a_sign_is_preferred_if_it_means_the_same(zh, text, recorded, wanted):
    assert zh.translate(text, RecordedSigns(dict.fromkeys(recorded, 1)))[0].glosses == wanted


def test_the_recogniser_s_own_lattices_keep_every_digit(en):
    recognizer = Recognizer(voice_of(digit_takes("jackson", range(3))))
    for _, sound in strings(digit_takes("jackson", range(3, 10)), 5):
        (event,) = (event for event in play(recognizer, sound) if isinstance(event, Heard))
        best = [arc.word.upper() for arc in event.lattice.best_path()]
        assert en.translate_lattice(event.lattice)[0].glosses == best


def test_a_lattice_with_nothing_to_sign_keeps_its_words(zh):
    utterance = heard(zh, "嗯", "啊")
    assert (utterance.text, utterance.signs) == ("嗯啊", ())


def test_threads_share_a_translator(zh):
    texts = [text for text, _ in built_in_pairs("zh")[:40]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(zh.translate, texts)) == list(map(zh.translate, texts))
