"""Lists of phrases, and how they are told from JSGF."""

import pytest

from recognizer.errors import RecognizerError
from recognizer.grammar import Grammar
from recognizer.network import build_network
from recognizer.phrases import MAX_PHRASE_CHARACTERS, MAX_PHRASES
from recognizer.spelling import spelling

CLEAN = {("Where", "is", "the", "toilet?"), ("Yes,", "please"), ("我要掛號",)}


def sentences(text):
    automaton = Grammar.from_text(text).automaton
    found, pending = set(), [(0, ())]
    while pending:
        state, words = pending.pop()
        found |= {words} if state in automaton.finals else set()
        pending += [(to, (*words, word)) for word, (to, _) in automaton.arcs[state].items()]
    return found


@pytest.mark.parametrize(
    "text",
    [
        "Where is the toilet?\nYes, please\n我要掛號",
        "\r\n  Where  is the\u00a0toilet?\r\n\r\nYes, please \r\n我要掛號\u3000\r\n",
        "Where is the toilet ?\rYes , please\r我要掛號\r",
        "- Where is the toilet?\n* Yes, please\n•我要掛號\n-----",
        "1. Where is the toilet?\n2) Yes, please\n3、我要掛號",
        "1\tWhere is the toilet?\n2\tYes, please\n3\t我要掛號",
        '1,Where is the toilet?\n2,"Yes, please"\n3,我要掛號',
        '"Where is the toilet?",,\n"Yes, please",,\n,,\n我要掛號,,',
        'sep=;\nPhrase;\nWhere is the toilet?;\n"Yes, please";\n;我要掛號',
        "Counter phrases:\nWhere is the toilet?\nYes, please\n我要掛號",
        "# Not JSGF\nWhere is the toilet?  # often\n// rare\nYes, please\n＃中文\n我要掛號",
        "Where is the toilet?\nYes, please\n我要掛號\nwhere is the toilet\nYES PLEASE!\n我要掛號。",
    ],
)
def test_a_list_as_people_save_it_reads_as_a_clean_one(text):
    assert sentences(text) == CLEAN


@pytest.mark.parametrize(
    "line",
    [
        "2 coffees",
        "3.5 percent",
        "-3 degrees",
        "#1 with fries",
        "1,000 dollars",
        "10:30",
        "C# & F#",
        "public toilet",
        "grammar lesson",
        'say "hello" again',
        '"Hello", she said',
        "你好,請問",
    ],
)
def test_what_only_looks_like_markup_is_said(line):
    assert sentences(f"{line}\nno") == {tuple(line.split()), ("no",)}


def test_punctuation_joins_the_word_that_it_belongs_to():
    assert sentences("« tea » ( hot ) !\nwait - no\n3 - 5 days\n.5\n5") == {
        ("«tea»", "(hot)!"),
        ("wait—", "no"),
        ("3-5", "days"),
        (".5",),
        ("5",),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n# nothing\n...", "g: no phrases"),
        ("tea\nyes | no", r"g:2: '\|' means nothing in a list"),
        ("tea\n[please] sit", "g:2: '.please.' means nothing"),
        ("tea\ncoffee,drink", "g:2: more than one column"),
        ("咖啡\t飲料", "g:1: more than one column"),
        ("咖啡,coffee", "g:1: more than one column"),
        ('"tea","hot"', "g:1: more than one column"),
        ('"tea\nplease"', "g:1: an unclosed quote"),
        ("tea\n305. That is my room", "g:2: 305 may be said or may number the list"),
        ("t\0e\0a\0", "g:1: a control character"),
        ("a" * (MAX_PHRASE_CHARACTERS + 1), "g:1: longer than the limit"),
        ("\n".join(f"w{n}" for n in range(MAX_PHRASES + 1)), "g:5001: over the limit of 5,000"),
        ("#JSGF V1.0;\nyes\nno", "g:2: expected a rule"),
        ("public <a> = yes | no", "g:1: expected ';'"),
        ("public a = yes;", "g:1: expected a rule"),
        ("<a> yes;", "g:1: expected '='"),
        ("grammar kiosk;\nyes", "g:2: expected a rule"),
        ("＜a＞ ＝ 是；", "g: no public rule"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_ambiguous_or_broken_is_named(text, message):
    with pytest.raises(RecognizerError, match=message):
        Grammar.from_text(text, "g")


def test_jsgf_needs_no_header():
    assert sentences("// drinks\npublic <a> = [hot] tea;") == {("tea",), ("hot", "tea")}


def test_an_enrolled_voice_says_the_phrases_as_they_were_typed():
    units = {spelling(text): n for n, text in enumerate(["wait", "no", "thank you", "谢谢"])}
    network = build_network(Grammar.from_text("Wait - no!\nThank you.\n《謝謝》"), units, 1)
    assert set(network.words) == {("Wait—",), ("no!",), ("Thank", "you."), ("《謝謝》",)}
    with pytest.raises(RecognizerError, match="g:3: the voice has no recording of 'tea'"):
        build_network(Grammar.from_text("no\n\nno tea", "g"), units, 1)
