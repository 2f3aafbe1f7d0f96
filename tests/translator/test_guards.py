"""No sentence loses a negation, number or name, even to a corpus that drops and garbles them."""

import re

import cn2an
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.translator.fixtures import trained
from tests.translator.test_numbers import keeps, rows, tagged

NEGATIONS = """
    zh | 不 | 不, NOT, 不++ | 沒有, 不能, 不 不, NEVER
    zh | 沒 | 沒有, 無 | 不, 還沒, 有, 有沒有
    zh | 不喜歡 | 喜歡 不, 不喜歡 | 不, 喜歡, 不想
    zh | 不去 | 去 不 | 不, 去, 去 不行
    zh | 不要 | 別, 不 | 不能, 不用, 要
    zh | 不能 | 不行, 沒辦法, 可以 不 | 不, 不會, 能
    zh | 找不到 | 找 不行 | 不行, 找不起, 找到
    zh | 還沒 | 還 沒有, 尚未 | 沒有
    zh | 沒問題 | OK, 沒關係 | 問題, 沒有
    zh | 好 | 不錯, 好不好 | 不好
    en | don't | NOT, DON'T | NEVER, CANNOT, NOT-YET, KNOW+NEG, DO
    en | don't know | KNOW+NEG, NOT KNOW | NOT, KNOW, WANT+NEG
    en | nothing | NONE/NOTHING, NONE | SOMETHING/ONE, NOT
    en | never | NEVER | NOT
    en | cannot | CAN'T, CAN NOT | NOT, CAN
    en | won't | FUTURE^NOT | FUTURE
    en | not yet | NOT-YET | NOT
    en | hardly | HARDLY | HARD, ALWAYS
    en | unsafe | DANGER | SAFE
    de | kein | neg-HABEN, negalp-KEIN, NICHT | HABEN, neg-VIEL, NIE
    de | kein regen | neg-REGEN, REGEN KEIN | REGEN
    de | mai | MAI | NICHT, neg-MAI
    fr | ne mange pas | MANGER PAS | MANGER, PAS MANGER PAS
"""


@pytest.mark.parametrize(("code", "text", "same", "other"), rows(NEGATIONS))
def test_a_negation_still_denies_the_same_thing(code, text, same, other):
    assert [glosses for glosses in same.split(", ") if not keeps(code, text, glosses)] == []
    assert [glosses for glosses in other.split(", ") if keeps(code, text, glosses)] == []


@pytest.mark.parametrize(
    ("code", "text", "wanted"),
    [
        ("de", "im mai regnet es nicht", ["nicht"]),
        ("pt-BR", "não está no carro", ["não"]),
        ("fr", "il n'a plus de pain, plus tard", ["plus"]),
        ("xx", "ola nicht", ["nicht"]),
    ],
)
def test_each_language_has_its_own_negators(code, text, wanted):
    assert [token.key for token in tagged(code, text) if token.negative] == wanted


HOSTILE = {
    "zh": [
        *((f"我{no}買", "我 買") for no in ("不", "沒", "沒有", "不能", "不要", "不想", "還沒")),
        *((f"{name}買", "他 買") for name in ("王小明", "林美玲", "阿美", "陳老師", "約翰", "Amy")),
        *((f"你說{n}{unit}", "你 說 七") for n in "三五十" for unit in ("點", "天", "度", "元")),
        *((f"他說{amount}", "他 說") for amount in ("零下五度", "三點半", "第三", "一半", "3號")),
        ("你買", "你 買 不"),
        ("說", "說 二"),
    ],
    "en": [
        *((f"I {no} pay", "IX-1p PAY") for no in ("do not", "never", "cannot", "will not")),
        *((f"{name} said", "IX-3p SAY") for name in ("Maria", "Bill", "Mary Jane", "Dr. Brown")),
        *(
            (f"you said {n} {u}", "IX-2p SAY SEVEN")
            for n in ("two", "five")
            for u in ("am", "cents")
        ),
        *((f"he said {n}", "IX-3p SAY") for n in ("minus four", "half past two", "twice", "first")),
        ("you pay", "IX-2p PAY NOT"),
        ("said", "SAY TWO"),
    ],
}


@pytest.fixture(scope="module")
def hostile():
    return {code: trained(code, pairs * 6) for code, pairs in HOSTILE.items()}


def translations(built_in, hostile, text):
    return [u.glosses for model in (built_in, hostile) for u in model.translate(text, top=2)]


def han(value):
    return cn2an.an2cn(value).replace("万", "萬").replace("亿", "億")


def form(template, *ranges):
    """Text from a template, in which {0} is a figure, {1} its numerals, {2} the next figure…"""
    values = st.tuples(*(st.integers(*limits) for limits in ranges))
    return values.map(lambda ns: template.format(*(way for n in ns for way in (n, han(n)))))


SMALL, ANY = (2, 9), (2, 10**8)
MANDARIN_AMOUNTS = st.one_of(
    *(form(template, ANY) for template in ("{0}", "{1}", "{1}元", "NT${0:,}", "第{1}", "第{0}")),
    *(form(t, (2, 99)) for t in ("百分之{1}", "{0}%", "零下{1}度", "負{0}", "民國{0}年", "{1}倍")),
    *(form(t, SMALL, SMALL) for t in ("{1}萬{3}", "{0}萬{2}千", "{1}塊{3}", "{1}到{3}天")),
    *(form(t, SMALL, SMALL) for t in ("{1}分之{3}", "{0}點0{2}分", "{1}點{3}公斤", "2027/{0}/{2}")),
    form("{1}月{3}號", (1, 12), (1, 28)),
    form("{1}點半", (1, 12)),
    form("{0}", ANY).map(lambda text: "".join(chr(ord(digit) + 0xFEE0) for digit in text)),
    st.integers(11, 99999).map(lambda value: cn2an.an2cn(value, "up") + "元"),
    st.sampled_from(["十幾", "一半", "兩倍", "兩百零五", "二〇二七年", "一杯", "一天", "一樓"]),
)
_NUMERAL = "[\\d零一二三四五六七八九十百千万亿]"
_SAME = str.maketrans(
    "萬億兩〇壹贰叁肆伍陆柒捌玖拾佰仟日塊", "万亿二零一二三四五六七八九十百千號元"
)
_MARKS = "百分之|分之|負|第|點|半|幾|年|月|號|天|元|公斤|度|倍|杯|樓|到|[$%/]"


def mandarin_reading(words):
    """The values, by cn2an, and the signs and units around them."""
    text = " ".join(words).replace("零下", "負").replace(",", "").translate(_SAME)
    text = re.sub(r"[０-９]", lambda match: str(int(match[0])), text).replace("一半", "半")
    text = re.sub(r"-(?=\d)", "負", text).replace(".", "點")
    text = re.sub(
        r" (?=[十百千万亿])|(?<=[十百千万亿]) |(?<=[百千万] 零) |(?<=[百千万] 0) ", "", text
    )
    text = re.sub(rf"百分之 ?({_NUMERAL}+)", r"\1%", text)
    read = []
    for part in re.findall(f"{_MARKS}|{_NUMERAL}+", text):
        if not re.match(_NUMERAL, part):
            read.append(part)
        elif part.isdecimal():
            read.append(int(part))
        elif not re.search("[十百千万亿]", part):
            read += [cn2an.cn2an(digit) for digit in part]
        else:
            numerals = re.sub(r"\d+", lambda match: cn2an.an2cn(match[0]), part)
            read.append(cn2an.cn2an(numerals, "normal"))
    return read


@settings(max_examples=250)
@given(MANDARIN_AMOUNTS, st.sampled_from(["{}", "你說{}", "他說{}嗎", "{}，我不買"]))
def test_a_mandarin_amount_keeps_its_value_and_unit(zh, hostile, amount, frame):
    assert mandarin_reading([amount])
    for glosses in translations(zh, hostile["zh"], frame.format(amount)):
        assert mandarin_reading(glosses) == mandarin_reading([amount]), glosses


ONES = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
VALUES = {word: value for value, word in enumerate(ONES)}
VALUES |= {"nineteen": 19, "twenty": 20, "fifty": 50, "ninety": 90, "oh": 0, "dozen": 12}
ORDINALS = {"first": 1, "second": 2, "third": 3}
MARKS = {"negative": "minus", "-": "minus", ".": "point", "$": "dollar", "afternoon": "pm"}
MARKS |= {word: word for word in ("minus", "point", "dollar", "cent", "half", "quarter", "past")}
MARKS |= {word: word for word in ("to", "pm", "twice", "may", "pill", "thirds")}
ENGLISH_AMOUNTS = st.builds(
    str.format,
    st.sampled_from(
        [
            *("{}", "twenty-{}", "{} hundred and fifty {}", "{} oh {}", "{} point {}"),
            *("minus {}", "negative {2}", "half past {}", "quarter to {}", "{} pm", "{} thirds"),
            *("{} dollars and fifty cents", "nineteen ninety-{}", "{2},200.50", "-{2}"),
            *("twenty-first", "the 3rd of May", "a dozen", "a hundred", "twice", "one pill"),
        ]
    ),
    st.sampled_from(ONES[2:10]),
    st.sampled_from(ONES[2:10]),
    st.integers(1, 99),
)


def english_reading(words):
    text = re.sub(
        r"(?<=[a-z])-|(?<=\d),|\S*-[123]p\S*",
        lambda m: " " * (m[0] != ","),
        " ".join(words).lower(),
    )
    read = []
    for word in re.findall(r"\d+|[a-z]+|[-.$]", text):
        last = read[-1] if read and isinstance(read[-1], int) else 0
        value = VALUES.get(word, ORDINALS.get(word))
        if word.isdecimal():
            read.append(int(word))
        elif word == "hundred":
            read[len(read) - bool(last) :] = [100 * (last or 1)]
        elif value and last >= 20 and last % (100 if value >= 10 else 10) == 0:
            read[-1] += value
        elif value is not None:
            read.append(value)
        elif mark := MARKS.get(word) or MARKS.get(word.removesuffix("s")):
            read.append(mark)
        if word in {*ORDINALS, "st", "nd", "rd", "th"}:
            read.append("th")
    return read


@settings(max_examples=150)
@given(ENGLISH_AMOUNTS, st.sampled_from(["{}", "you said {}", "he said {}, I pay"]))
def test_an_english_amount_keeps_its_value_and_unit(en, hostile, amount, frame):
    assert english_reading([amount])
    for glosses in translations(en, hostile["en"], frame.format(amount)):
        assert english_reading(glosses) == english_reading([amount]), glosses


# What each negation's glosses must hold, besides exactly one negator.
MANDARIN_NEGATORS = {
    "": "",
    "不": "不",
    "沒": "沒",
    "不能": "能|可以|不行|辦法",
    "不想": "想",
    "還沒": "還|未",
}


@given(
    st.permutations(["王小明", "林美玲", "阿美", "陳老師", "約翰", "Amy", "張家豪", "瑪麗亞"]),
    st.sampled_from(sorted(MANDARIN_NEGATORS)),
    st.sampled_from(["{0}{no}買", "你{no}找{0}", "{0}{no}幫{1}", "{0}說{1}{no}去台北"]),
)
def test_mandarin_names_and_negations_survive(zh, hostile, names, no, frame):
    text = frame.format(*names, no=no)
    for glosses in translations(zh, hostile["zh"], text):
        signed = "".join(glosses)
        assert len(re.findall("[不沒未]", signed)) == bool(no), glosses
        assert re.search(MANDARIN_NEGATORS[no], signed), glosses
        assert all(name in signed for name in [*names, "台北"] if name in text), glosses


ENGLISH_NEGATORS = {"will": "", "does not": "", "will never": "NEVER", "can't": "CAN", "won't": ""}


@given(
    st.permutations(["Maria", "Bill", "Mary Jane", "Dr. Brown", "Rose", "Xiaoming", "José"]),
    st.sampled_from(sorted(ENGLISH_NEGATORS)),
    st.sampled_from(["{0} {no} pay", "he {no} pay {0}", "{0} said {1} {no} pay"]),
)
def test_english_names_and_negations_survive(en, hostile, names, no, frame):
    text = frame.format(*names, no=no)
    for glosses in translations(en, hostile["en"], text):
        signed = " ".join(glosses)
        assert len(re.findall("NOT|NEVER|N'T|NEG", signed)) == (no != "will"), glosses
        assert ENGLISH_NEGATORS[no] in signed
        spelled = signed.replace("fs-", "")
        assert all(name.upper().replace(".", "") in spelled for name in names if name in text), (
            glosses
        )
