"""The script, spacing and punctuation of dictated text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer.questions import punctuate
from recognizer.writing import join_words, traditional
from translator.questions import asker

TRADITIONAL = """
台北 臺灣 了解 里長 皇后 干擾 面對 只有 游泳 周末 范先生
茶几 老么 南庄 阿杰 公里 裡面包含 我姓余 幺三五
"""


@pytest.mark.parametrize(
    "text",
    ["打|開|WiFi|好，|OK？|3:05|見", "I |have |3 |cats.", "3 |5|個|iPhone |15", "「|A|」|B", ""],
)
def test_only_latin_words_and_figures_are_spaced(text):
    assert join_words([word.strip() for word in text.split("|")]) == text.replace("|", "")


@pytest.mark.parametrize(
    "word",
    TRADITIONAL.split(),
)
def test_traditional_text_is_left_as_it_is(word):
    assert traditional(word) == word
    assert traditional(f"他說{word}。") == f"他說{word}。"


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("头发", "頭髮"),
        ("后面", "後面"),
        ("这里", "這裡"),
        ("干净", "乾淨"),
        ("一只", "一隻"),
        ("面包", "麵包"),
        ("什么", "什麼"),
        ("我们在台北了解软件", "我們在台北了解軟件"),
        ("范先生说但是只有皇后", "范先生說但是只有皇后"),
        ("這個问题在后面, OK?", "這個問題在後面, OK?"),
        ("然后我們喜歡听音樂", "然後我們喜歡聽音樂"),
        ("看着裏面", "看著裡面"),
    ],
)
def test_simplified_text_is_converted_in_context(heard, written):
    assert traditional(heard) == written


@given(st.text("头发髮后後里干乾面台么著着說说 a1，𠮷\uf900\0", max_size=12) | st.text(max_size=8))
def test_the_length_never_changes(text):
    assert len(traditional(text)) == len(text)


@pytest.mark.parametrize(
    ("language", "heard", "written"),
    [
        ("zh", "好, 現在3:05, 要3.5元!真的?", "好，現在3:05，要3.5元！真的？"),
        ("zh", "有1,000人上example.com.", "有1,000人上example.com。"),
        ("zh", "他說:等等...", "他說：等等..."),
        ("zh", "你要不要喝水", "你要不要喝水？"),
        ("zh", "下課了.你去哪裡.", "下課了。你去哪裡？"),
        ("zh", "你好嗎,我很好", "你好嗎？我很好"),
        ("zh", "你要去哪裡,怎麼去", "你要去哪裡，怎麼去？"),
        ("zh", "我不知道他是誰", "我不知道他是誰"),
        ("zh", "你怎麼這樣!", "你怎麼這樣！"),
        ("zh", "OK, good.", "OK, good."),
        ("en", "Sit. Is Dr. Lee here at 3.30. Good.", "Sit. Is Dr. Lee here at 3.30? Good."),
        ("en", "You came? Where is it", "You came? Where is it?"),
        ("en", "What I need is water", "What I need is water"),
        ("en", "Is it...", "Is it..."),
    ],
)
def test_marks_are_full_width_and_questions_get_theirs(language, heard, written):
    assert punctuate(heard, language, asker(language)) == written


@given(st.text("你嗎誰好is it 3.,:?!。，\n", max_size=20), st.sampled_from(["zh", "en"]))
def test_punctuating_keeps_every_letter_and_question_mark(text, language):
    written = punctuate(text, language, asker(language))
    assert [*filter(str.isalnum, written)] == [*filter(str.isalnum, text)]
    assert written.count("?") + written.count("？") >= text.count("?")
