"""How written text is said, and how Han characters sound."""

import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer.errors import RecognizerError
from recognizer.pinyin import sounds_of, syllables
from recognizer.readings import pieces, readings
from recognizer.spelling import HAN
from translator.numbers.english import read_english

# The text, its likeliest reading, and some others.
ENGLISH = """
12-ounce | twelve ounce
12oz | twelve ounces | twelve ounce
305 | three hundred five | three hundred and five | three oh five | three zero five
1-5-2 | one five two
15217 | one five two one seven
555-0100 | five five five zero one zero zero | five five five oh one oh oh
3:05 p.m. | three oh five p m | five past three p m
14:45 | fourteen forty five | quarter to three
$4.50 | four dollars and fifty cents | four fifty
$1 | one dollar | a dollar
£0.05 | five pence
$5 million | five million dollars
50% | fifty percent
1st 12th 20th 23rd | first twelfth twentieth twenty third
1999 | nineteen ninety nine
1,500 | one thousand five hundred | fifteen hundred
1990s | nineteen nineties
-3 | minus three | negative three
0.25 | zero point two five | point two five
3/4 | three quarters | march fourth
1½ | one and a half
3-5 | three to five
2024-01-05 | january fifth twenty twenty four
28°C | twenty eight degrees celsius | twenty eight degrees
10² | ten squared
Dr. José & Søren | doctor jose and soren
B12 | b twelve
COVID-19 | covid nineteen
No. 5 | number five
OK | okay
USB | u s b | usb
NASA | nasa | n a s a
Wi-Fi | wi fi | wifi
“Don’t!” 👍 | don't
"""
CHINESE = """
305號 | 三百零五號 | 三零五號
2個 | 兩個 | 二個
第2次 | 第二次
2月 | 二月
1 | 一 | 幺
１１９ | 一百一十九 | 一一九 | 幺幺九
0912-345 | 零九一二三四五 | 零九幺二三四五
1,200元 | 一千兩百元 | 一千二百元 | 一千二元
12000 | 一萬兩千 | 一萬二
3:05 | 三點零五分
2:30 | 兩點半 | 兩點三十分
3:2 | 三比二
25% | 百分之二十五
3.5 | 三點五
-3 | 負三
-3℃ | 零下三度
28°C | 二十八度 | 攝氏二十八度
1/3 | 三分之一
3~5天 | 三到五天
NT$150 | 一百五十元 | 一百五十塊
5 kg | 五公斤
2024/1/5 | 二零二四年一月五日 | 二零二四年一月五號
2024年01月05日 | 二零二四年一月五日
"""


@pytest.mark.parametrize(
    ("language", "row"),
    [("en", row) for row in ENGLISH.strip().split("\n")]
    + [("zh", row) for row in CHINESE.strip().split("\n")],
)
def test_the_usual_readings_are_there_and_the_likeliest_is_first(language, row):
    text, *said = row.split(" | ")
    wanted = [tuple(way.split() if language == "en" else way) for way in said]
    found = readings(text, language)
    assert found[0] == wanted[0]
    assert set(wanted) <= set(found)


def test_chinese_keeps_its_script_and_its_latin_words():
    assert readings("打開WiFi，照X光 头发", "zh") == [(*"打開", "wifi", "照", "x", *"光头发")]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_punctuation_says_nothing_and_other_scripts_cannot_be_said(language):
    assert (readings("?! 。", language), pieces("?! 。", language)) == ([()], [])
    for text in ("да", "tea да", "😀", "ありがとう"):
        assert (readings(text, language), pieces(text, language)) == ([], [[]])


def test_han_is_not_english_and_other_languages_are_refused():
    assert readings("tea 茶", "en") == []
    with pytest.raises(RecognizerError, match="not in 'de'"):
        readings("Tee", "de")


@given(st.integers(0, 10**14))
def test_the_translator_reads_a_number_back(value):
    value %= 10**12
    words = readings(f"{value:,}", "en")[0]
    if value >= 1000 or value < 100:
        assert read_english(words, 0) == (value, len(words))
    assert any(read_english(way, 0) == (value, len(way)) for way in readings(f"{value:,}", "en"))


@given(
    st.text("0123456789012,.:/-~_$%°½² #'aAmsSt號年", max_size=24) | st.text(max_size=12),
    st.sampled_from(["en", "zh"]),
)
def test_any_text_gives_a_few_readings_made_of_its_pieces(text, language):
    found, stretches = readings(text, language), pieces(text, language)
    item = "[a-z']+" if language == "en" else f"[a-z']+|[{HAN}]"
    assert len(set(found)) == len(found) <= 16
    assert all(re.fullmatch(item, word) for reading in found for word in reading)
    for reading in found:
        ends = {0}
        for ways in stretches:
            ends = {at + len(w) for at in ends for w in ways if reading[at : at + len(w)] == w}
        assert len(reading) in ends


def test_many_numbers_are_not_multiplied_out():
    text = "room 305 and " * 300
    assert [len(ways) for ways in pieces(text, "en")] == [1, 4] * 300 + [1]
    assert len(readings(text, "en")) == 16
    assert len(readings("10" * 3000, "zh")[0]) == 6000


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("銀行", "yin2 hang2"),
        ("银行", "yin2 hang2"),
        ("調高音樂", "tiao2 gao1 yin1 yue4"),
        ("我都會", "wo3 dou1 hui4"),
        ("睡著了", "shui4 zhao2 le5"),
        ("著名", "zhu4 ming2"),
        ("乾淨的幹部", "gan1 jing4 de5 gan4 bu4"),
        ("綠頭髮", "lv4 tou2 fa3"),
        ("垃圾", "le4 se4"),
        ("法國企業", "fa4 guo2 qi4 ye4"),
        ("星期一", "xing1 qi2 yi1"),
        ("一個一天", "yi2 ge4 yi4 tian1"),
        ("一四一", "yi1 si4 yi1"),
        ("不要不來", "bu2 yao4 bu4 lai2"),
    ],
)
def test_context_decides_a_character_s_sound(text, wanted):
    assert [ways[0] for ways in syllables(text)] == wanted.split()


def test_both_standards_are_heard_but_no_other_word_s_sound():
    assert syllables([*"垃圾", "wifi", *"銀行"]) == [
        ("le4", "la1"),
        ("se4", "ji1"),
        (),
        ("yin2",),
        ("hang2",),
    ]
    assert {"he2", "han4"} <= set(syllables("我和你")[1])


def test_a_lone_character_has_its_everyday_sounds():
    assert [sounds_of(c) for c in "行說長〇a。"] == [
        ("xing2", "hang2"),
        ("shuo1",),
        ("chang2", "zhang3"),
        ("ling2",),
        (),
        (),
    ]


def test_every_big5_character_has_a_well_formed_sound():
    common = [c for c in map(chr, range(0x4E00, 0xA000)) if c.encode("big5", "ignore")]
    sounds = [*map(sounds_of, common), *syllables(common)]
    assert sum(not ways for ways in sounds) < 10
    assert [s for s in itertools.chain(*sounds) if not re.fullmatch("[a-z]+[1-5]", s)] == []
