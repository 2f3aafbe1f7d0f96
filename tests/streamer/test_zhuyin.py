"""Captions' zhuyin is Taiwan's, right in context, and absent where it is in doubt."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognizer.pinyin import all_syllables
from streamer.zhuyin import contexts as zhuyin_contexts
from streamer.zhuyin import words as zhuyin_words
from streamer.zhuyin.readings import warm_up, written, zhuyin

SYLLABLE = re.compile("˙[ㄅ-ㄩ]{1,3}|[ㄅ-ㄩ]{1,3}[ˊˇˋ]?")
# The bracketed character, and its reading.
READINGS = """
銀[行] ㄏㄤˊ  [行]走 ㄒㄧㄥˊ  音[樂] ㄩㄝˋ  快[樂] ㄌㄜˋ  睡[覺] ㄐㄧㄠˋ  [覺]得 ㄐㄩㄝˊ
[長]大 ㄓㄤˇ  很[長] ㄔㄤˊ  [垃]圾 ㄌㄜˋ  垃[圾] ㄙㄜˋ  星[期] ㄑㄧˊ  [法]國 ㄈㄚˋ
沒辦[法]國家 ㄈㄚˇ  我[和]你 ㄏㄢˋ  國中[和]高中 ㄏㄢˋ  [和]平 ㄏㄜˊ  暖[和] ˙ㄏㄨㄛ
跑[得]很快 ˙ㄉㄜ  我[得]走了 ㄉㄟˇ  [得]到 ㄉㄜˊ  高興[地]說 ˙ㄉㄜ  在[地]上 ㄉㄧˋ
我[的]書 ˙ㄉㄜ  目[的] ㄉㄧˋ  [還]有 ㄏㄞˊ  [還]書 ㄏㄨㄢˊ  媽[媽] ˙ㄇㄚ  朋[友] ㄧㄡˇ
桌[子] ˙ㄗ  電[子] ㄗˇ  頭[髮] ㄈㄚˇ  [發]現 ㄈㄚ  看[著]火車 ˙ㄓㄜ  睡不[著] ㄓㄠˊ
第3[行] ㄏㄤˊ  银[行] ㄏㄤˊ  [一]個 ㄧ  [不]是 ㄅㄨˋ  [綠]色 ㄌㄩˋ  [雲] ㄩㄣˊ  [二] ㄦˋ
弟弟[得]了第一 ㄉㄜˊ  第三[行]的 ㄏㄤˊ  被[調]到台中 ㄉㄧㄠˋ
"""


@pytest.mark.parametrize(("marked", "reading"), re.findall(r"(\S+) (\S+)", READINGS))
def test_a_character_is_read_in_its_context(marked, reading):
    assert zhuyin(re.sub(r"[][]", "", marked))[marked.index("[")] == reading


@pytest.mark.parametrize("character", "得地行重為調倒和")
def test_a_character_that_nothing_settles_has_no_reading(character):
    assert zhuyin(f"「{character}」") == ["", "", ""]


def test_readings_keep_in_step_with_code_points():
    assert zhuyin("👩‍🏫A１ 好\n𠮷") == [*[""] * 6, "ㄏㄠˇ", "", zhuyin("𠮷")[0]]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters() | st.characters(min_codepoint=0x3400, max_codepoint=0xFAFF)))
def test_any_text_gets_a_syllable_or_nothing_for_each_code_point(text):
    readings = zhuyin(text)
    assert len(readings) == len(text)
    assert all(SYLLABLE.fullmatch(reading) for reading in readings if reading)


def test_the_tables_hold_only_real_syllables():
    warm_up()
    real = {sound[:-1] for sound in all_syllables()} | {"shai"}
    tables = zhuyin_contexts.ALWAYS, zhuyin_contexts.ALONE
    ruled = [sound for table in tables for rules in table.values() for sound, _ in rules if sound]
    listed = [sound for sounds in zhuyin_words.WORDS.values() for sound in sounds]
    for sound in *ruled, *listed, *zhuyin_words.ONE_READING.values():
        assert sound[:-1] in real
        assert SYLLABLE.fullmatch(written(sound))
    assert all(len(word) == len(sounds) for word, sounds in zhuyin_words.WORDS.items())
