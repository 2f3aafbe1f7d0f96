"""A spoilt grammar or voice is refused by name, or else it can be listened with."""

import io
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import pytest

from recognizer.errors import RecognizerError
from recognizer.grammar import Grammar
from recognizer.pronunciation import pronounce
from recognizer.stream import Recognizer
from recognizer.voice import Voice
from streamer.recognition.recordings import hear
from tests.fuzzing import check_each, mutants, mutated_bytes, mutated_text
from tests.recognizer import tunes

JSGF = """#JSGF V1.0; grammar a.b; // a note
public <s> = /2/ rise <t>+ {up} | /0.5/ [open] "fall shut" <a.b.u> | /1/ (<NULL> | <VOID>) fall;
<t> = (open | shut)* fall {x}; /* more */ <u> = rise [<u>];"""
LISTS = (
    '# Orders\n1. rise, open\n2. "fall shut"\n- [x] open 3.5% - 4\n',
    "句子\n①我要 2 杯，謝謝。\n（二）不要 3/4 號\n• 10:30 見 Mr. Li\n",
)
STORED_VOICE = Path(__file__).with_name("voice-format-1.npz")
SPEECH = [tunes.say("rise", "fall")]


def test_a_grammar_that_is_read_can_be_searched():
    voice = tunes.voice()

    def listen(text):
        grammar = Grammar.from_text(text, "mine")
        grammar.tags(["rise", "fall"])
        hear_all(Recognizer(voice, grammar))

    check_each(mutants(mutated_text, [JSGF], 150), listen, "^mine")


def test_a_list_that_is_read_can_be_pronounced():
    def say(text):
        grammar = Grammar.from_text(text, "mine")
        with suppress(RecognizerError):
            pronounce(grammar, "en")
        pronounce(grammar, "zh")

    check_each(mutants(mutated_text, LISTS, 100), say, "^mine")


def test_a_voice_that_opens_can_be_listened_with(tmp_path):
    def listen(data):
        (tmp_path / "mine").write_bytes(data)
        hear_all(Recognizer(Voice.load(tmp_path / "mine")))

    def spoil(random, data):
        """The archive, or one member under a right checksum."""
        if random.random() < 0.3:
            return mutated_bytes(random, data)
        with ZipFile(io.BytesIO(data)) as old, ZipFile(spoilt := io.BytesIO(), "w") as new:
            chosen = random.choice(old.namelist())
            for name in old.namelist():
                member = old.read(name)
                new.writestr(name, mutated_bytes(random, member) if name == chosen else member)
        return spoilt.getvalue()

    check_each(mutants(spoil, [STORED_VOICE.read_bytes()], 100), listen, "mine: ")


def hear_all(recognizer):
    return list(hear(recognizer, SPEECH))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("public <a> = yes {y | no {n};", "mine:1: unmatched {"),
        ("public <a> = yes {y;\npublic <b> = no {n};", "mine:1: unmatched {"),
        (f"grammar {'g' * 1001};", "mine:1: 'g+'… is longer than the limit of 1,000"),
        (f"public <a> =\n{'w' * 1001};", "mine:2: 'w+'… is longer than the limit of 1,000"),
    ],
    ids=["alternative", "rule", "name", "word"],
)
def test_an_open_tag_or_an_endless_word_is_refused(text, cause):
    with pytest.raises(RecognizerError, match=cause):
        Grammar.from_text(text, "mine")


def test_tags_keep_their_order_and_their_escaped_braces():
    grammar = Grammar.from_text(r"public <a> = yes {1} { {2\} } {\{3};")
    assert grammar.tags(["yes"]) == ["1", "{2}", "{3"]


def test_a_numbered_line_that_says_nothing_is_passed_over():
    assert list(Grammar.from_text("1. yes\n2. ???\n③\n4. no").lines) == ["yes", "no"]
