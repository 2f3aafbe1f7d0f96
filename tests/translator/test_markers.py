"""Topics, conditions, pauses, labels, and the signs that may go when time is short."""

import pytest

from tests.translator.fixtures import RecordedSigns, trained


def spanned(translator, text, kind):
    (utterance,) = translator.translate(text)
    markers = (marker for marker in utterance.markers if marker.kind == kind)
    return [" ".join(utterance.glosses[m.first : m.last + 1]) for m in markers]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("如果下雨，我不去", ["如果 下雨"]),
        ("如果明天下雨我就不去", ["如果 明天 下雨"]),
        ("如果你去我就去", ["如果 你 去"]),
        ("下雨的話我們就不去", ["下雨 的話"]),
        ("萬一迷路，打電話", ["萬一 迷路"]),
        ("如果你發燒，而且咳嗽，就要回來", ["如果 你 發燒", "而且 咳嗽"]),
        ("She asked me if I was ready", []),
        ("Even if it hurts, wait.", ["IF IT HURT"]),
        ("老師的話很有道理", []),
        ("因為下雨所以我不去", []),
        ("If it rains, we stay.", ["IF IT RAIN"]),
        ("if you go I go", ["IF IX-2p GO"]),
        ("I stay if you go", ["IF IX-2p GO"]),
        ("I wonder if you know", []),
    ],
)
def test_a_condition_spans_its_own_clause(zh, en, text, wanted):
    assert spanned(en if text.isascii() else zh, text, "condition") == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("我不喜歡吃魚", ["魚"]),
        ("至於作業，明天再交", ["至於 作業"]),
        ("我幫你", []),
        ("魚很好吃", []),
        ("As for homework, do it now.", ["AS FOR HOMEWORK"]),
    ],
)
def test_a_topic_is_what_comes_ahead_of_its_subject(zh, en, text, wanted):
    assert spanned(en if text.isascii() else zh, text, "topic") == wanted


@pytest.mark.parametrize(
    "text", ["我撞車", "貓吃魚", "弟弟追老鼠", "他拿我的書", "我坐火車或公車", "我吃過藥"]
)
def test_an_object_never_comes_first_where_it_could_be_the_subject(zh, text):
    assert all(u.glosses[0] == text[: len(u.glosses[0])] for u in zh.translate(text, top=5))


def test_an_object_first_corpus_marks_its_topics():
    rows = [
        (f"{s} {v} {o}", f"{o} {s} {v}")
        for s in ("we", "you")
        for v in ("buy", "eat")
        for o in ("rice", "bread")
    ]
    assert spanned(trained("en", rows), "we buy bread", "topic") == ["bread"]


@pytest.mark.parametrize(
    ("text", "optional"),
    [
        ("Please sit.", ["PLEASE"]),
        ("It is very cold", ["VERY"]),
        ("It is not very cold", []),
        ("Please.", []),
        ("She is not well", []),
        ("Shake well", []),
        ("我請你吃飯", []),
        ("還有十分就下課", []),
        ("請坐", ["請"]),
        ("我非常累", ["很"]),
        ("王小明不要三杯水", []),
    ],
)
def test_only_what_adds_no_fact_is_optional(zh, en, text, optional):
    (utterance,) = (en if text.isascii() else zh).translate(text)
    assert [sign.gloss for sign in utterance.signs if sign.optional] == optional


def test_a_gloss_is_labelled_with_the_word_that_was_meant(en):
    signs = en.translate("She will find my teacher")[0].signs
    assert [sign.label for sign in signs] == ["she", "will", "find", "my", "teacher"]


def test_a_phrase_with_no_recording_gives_way_to_its_words_that_have(en):
    assert en.translate("next week")[0].glosses == ["NEXT-WEEK"]
    takes = RecordedSigns({"NEXT": 1, "WEEK": 1})
    assert en.translate("next week", takes)[0].glosses == ["NEXT", "WEEK"]


def test_a_sentence_translates_alike_alone_in_a_paragraph_and_in_a_file(zh):
    texts = [
        "我明天不想喝咖啡。",
        "你要不要喝水？",
        "如果下雨，我就不去。",
        "",
        "王小明買了三本書。",
    ]
    alone = [zh.translate(text) for text in texts]
    assert list(zh.translate_each(texts)) == alone
    assert zh.translate("".join(texts))[0].glosses == [g for (u,) in alone for g in u.glosses]
