"""Generated sentences keep their meaning, in every alternative and under any recordings."""

import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.shared_data import shared
from tests.translator.fixtures import RecordedSigns, sausage, trained
from translator.built_in import built_in_pairs
from translator.languages.chinese_script import simplified
from translator.numbers.english import ENGLISH, read_english

PEOPLE = ["我", "你", "他", "媽媽", "老師", "王小明", "弟弟"]
VERBS = ["幫", "找", "教", "等", "罵"]
NEGATORS = {"不": "不", "沒": "沒有", "沒有": "沒有", "不能": "不能", "不要": "不要", "別": "不要"}
TAKES = RecordedSigns(dict.fromkeys([*PEOPLE, *VERBS, *NEGATORS.values(), "明天"], 2))

clauses = st.tuples(
    st.permutations(PEOPLE),
    st.sampled_from(["", "明天"]),
    st.sampled_from(["", *NEGATORS]),
    st.sampled_from(VERBS),
)


@given(st.lists(clauses, min_size=1, max_size=3), st.sampled_from(["，", "", "因為", "或", "如果"]))
def test_roles_clauses_and_negations_stay_apart(zh, parts, joint):
    text = joint.join(f"{who[0]}{when}{no}{verb}{who[1]}" for who, when, no, verb in parts)
    skeleton, negations = [], []
    for who, _, no, verb in parts:
        skeleton += [joint] if skeleton and joint not in "，" else []
        skeleton += [who[0], verb, who[1]]
        negations += [(NEGATORS[no], verb)] if no else []
    for utterance in zh.translate(text, TAKES, top=4):
        glosses = utterance.glosses
        assert [g for g in glosses if g not in {"明天", *NEGATORS.values()}] == skeleton
        spans = [glosses[m.first : m.last + 1] for m in utterance.markers if m.kind == "negation"]
        assert len(spans) == len(negations) == sum(g in NEGATORS.values() for g in glosses)
        for span, (negator, verb) in zip(spans, negations, strict=True):
            assert negator in span
            assert [gloss for gloss in span if gloss in VERBS] == [verb]


@given(
    st.permutations(["dog", "nurse", "boy", "Maria", "wombat"]),
    st.sampled_from(["", "will not", "won’t", "doesn't", "can't", "cannot", "will never"]),
    st.sampled_from(["help", "push", "see", "bite"]),
    st.sampled_from(["", "tomorrow"]),
)
def test_english_roles_and_negation_survive(en, nouns, negator, verb, when):
    for utterance in en.translate(
        f"the {nouns[0]} {negator or 'will'} {verb} the {nouns[1]} {when}", top=4
    ):
        content = [nouns[0].upper(), verb.upper(), nouns[1].upper()]
        assert [gloss for gloss in utterance.glosses if gloss in content] == content
        found = [gloss for gloss in utterance.glosses if gloss in {"NOT", "CANNOT", "NEVER"}]
        assert len(found) == len(utterance.markers) == bool(negator)


@given(
    st.text("零一二三四五六七八九", min_size=1, max_size=14), st.sampled_from(["", "我的電話是"])
)
def test_a_digit_string_keeps_its_order_and_repeats(zh, digits, lead):
    heard = zh.translate_lattice(sausage(*lead, *digits), top=3)
    for utterance in zh.translate(lead + digits, top=3) + heard:
        assert "".join(g for g in utterance.glosses if g not in {"我", "電話"}) == digits


def spoken(number):
    names = {value: word for word, value in ENGLISH.items()}
    for scale in (10**6, 1000, 100):
        if number >= scale:
            rest = number % scale
            tail = ["and"] * (rest < 100) + spoken(rest) if rest else []
            return [*spoken(number // scale), names[scale], *tail]
    return [names[number]] if number in names else [names[number // 10 * 10], names[number % 10]]


@given(st.integers(100, 10**9 - 1))
def test_an_english_number_keeps_its_value(en, number):
    words = spoken(number)
    assert read_english(words, 0) == (number, len(words))
    assert str(number) in en.translate(f"I need {' '.join(words)} tickets")[0].glosses


@given(st.from_regex(r"[0-9]{1,6}([.:/-][0-9]{1,3})?", fullmatch=True))
def test_a_figure_is_copied(zh, en, figure):
    assert figure in zh.translate(f"我要去{figure}教室")[0].glosses
    assert figure in en.translate(f"go to room {figure}.")[0].glosses


@given(
    st.text() | st.text("我你不沒要去了的嗎呢一三點個在是叫王，？ a'-5") | st.text("no't sa1.?-i")
)
def test_any_text_gives_well_formed_signs(zh, en, text):
    for translator in (zh, en):
        heard = translator.translate_lattice(sausage(*text), TAKES, top=2)
        for utterance in translator.translate(text, TAKES, top=2) + heard:
            assert all(gloss.strip(" ,.?!，。？") for gloss in utterance.glosses)
            assert all(0 <= m.first <= m.last < len(utterance.signs) for m in utterance.markers)


def test_simplified_text_gives_the_same_glosses(zh):
    for text, _ in built_in_pairs("zh")[::10]:
        assert zh.translate(simplified(text))[0].glosses == zh.translate(text)[0].glosses


def test_a_corpus_cannot_teach_a_lost_negation_or_a_changed_number():
    rows = [("我不去", "我 去"), ("他來", "他 沒有"), ("你買三本書", "你 買 書 五")] * 20
    translator = trained("zh", rows)
    assert translator.translate("我不去")[0].glosses == ["我", "不", "去"]
    assert translator.translate("他來")[0].glosses == ["他", "來"]
    assert "三" in translator.translate("你買三本書")[0].glosses


def test_a_gloss_of_two_words_is_no_sign_for_one_of_them():
    translator = trained("en", [("see you next week", "SEE YOU NEXT-WEEK")] * 5)
    assert translator.translate("one week")[0].glosses == ["ONE", "WEEK"]


def test_one_loose_pair_is_no_evidence_for_a_rare_word():
    rows = [("I see you", "IX-1p SEE IX-2p"), ("I see purple wombats", "IX-1p SEE ANIMAL CUTE")]
    assert trained("en", rows).translate("wombats")[0].glosses == ["WOMBAT"]


def real_rows(corpus, part):
    lines = shared(f"text/{corpus}/{part}.tsv").read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines]


@cache
def real_model(corpus, code):
    return trained(code, real_rows(corpus, "train")[:2000])


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("他撞我", "他 撞 ?我"),
        ("我還你錢", "還"),
        ("小心", "小心"),
        ("三十分鐘", "三十 ?分鐘"),
        ("十個人", "十.*人|人.*十"),
        ("我等到明天", "等"),
        ("你好", "你 ?好"),
        ("老師罵學生", "^老師.* 學生"),
        ("I do not need to go", "NOT NEED GO"),
        ("open the door", "OPEN.*DOOR|DOOR.*OPEN"),
        ("The dog bit the man.", "DOG BIT.*MAN"),
        ("Do you want tea or coffee?", "TEA OR COFFEE"),
        ("The man was bitten by a dog.", "MAN BITTEN BY DOG"),
        ("The bus is behind the train.", "BUS BEHIND TRAIN"),
        ("Ask him if he is coming.", "ASK.* IF.* COME"),
        ("Everyone must stay", "^EVERY"),
        ("今天比昨天痛", "比"),
        ("我跟他借五百元", "跟 他"),
        ("沒有人告訴我停課", "^沒有? 人"),
        ("打八折", "折"),
        ("next week", "^NEXT[ -]WEEK$"),
    ],
)
def test_free_signing_teaches_no_wrong_sense(text, wanted):
    model = real_model("asl-ncslgr", "en") if text.isascii() else real_model("tsl-ministry", "zh")
    assert re.search(wanted, " ".join(model.translate(text)[0].glosses))


@pytest.mark.parametrize(
    ("corpus", "code", "negators"),
    [
        ("tsl-ministry", "zh", ["沒有", "不能", "不會", "不想"]),
        ("asl-ncslgr", "en", [" not ", "n't", " never "]),
    ],
)
def test_negations_survive_a_model_of_real_signing(corpus, code, negators):
    translator = real_model(corpus, code)
    signs = ("不", "沒", "無") if code == "zh" else ("NOT", "NEVER")
    negated = [
        text for text, _ in real_rows(corpus, "dev") if any(word in text for word in negators)
    ]
    negated = [text for text in negated if "有沒有" not in text and "會不會" not in text]
    assert len(negated) > 10
    for text in negated:
        glosses = " ".join(translator.translate(text)[0].glosses)
        assert any(sign in glosses for sign in signs), text
