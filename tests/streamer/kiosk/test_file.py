"""A kiosk's file, as people write and save it."""

import codecs
import re

import pytest

from streamer.errors import REFUSALS
from streamer.kiosk.numerals import has_numeral
from streamer.kiosk.reading import read_settings
from streamer.kiosk.setup import set_up
from streamer.pairs import read_phrasebook
from streamer.recognition.recognizers import Recognition
from streamer.room_records import Choices
from streamer.stages import Sources
from tests.streamer.kiosk.counter import SAMPLE

ENGLISH = 'language = "en"\n'
TAGGED = ENGLISH + 'grammar = "public <a> = hello {greeting};"\n'


def prepare(path, **recognition):
    sources, choices, *_ = set_up(path, Sources(Recognition("zh", **recognition)), Choices(), None)
    read_phrasebook(sources.phrasebooks, choices.language)
    return sources, choices


def test_the_stored_sample_opens_also_as_notepad_saves_it(tmp_path):
    sources, choices = prepare(SAMPLE)
    assert (choices.language, choices.title) == ("zh", "測試<b>櫃檯")
    assert repr(sources) == repr(prepare(SAMPLE)[0])
    saved = tmp_path / "KIOSK.TOML"
    saved.write_bytes(codecs.BOM_UTF8 + SAMPLE.read_bytes().replace(b"\n", b"\r\n"))
    assert read_settings(saved) == read_settings(SAMPLE)
    saved.write_text(SAMPLE.read_text(encoding="utf-8"), encoding="utf-16")
    with pytest.raises(REFUSALS, match=r"KIOSK\.TOML:1: not UTF-8"):
        read_settings(saved)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ": language: it is missing"),
        ('langauge = "en"', ": langauge: unknown key; did you mean language?"),
        ('language = "English"', ": language: expected a language code"),
        ("version = 2\nnew = 1", ": version: a kiosk of version 2; upgrade Handcast"),
        ("language = “en”", 'column 12); write " , and = as plain half-width marks'),
        (ENGLISH + '[phrases]\n你好 = "你 好"', "put quotes around the text before ="),
        (ENGLISH + "\u3000title = 'a'", "column 1); replace the full-width or no-break space"),
        (ENGLISH + r'grammar_file = "desk\terms.txt"', ": grammar_file: put a Windows path in"),
        (ENGLISH + 'idle_seconds = "90"', ": idle_seconds: expected a number, without quotes"),
        (ENGLISH + "idle_seconds = 0", ": idle_seconds: expected greater than or equal to 2"),
        (ENGLISH + "confirm = true", ": confirm: expected 'never', 'numbers' or 'always'"),
        (ENGLISH + 'replies = "Yes"', ": replies: expected a list"),
        (ENGLISH + 'replies = ["Yes", " "]', ": replies[2]: it is empty"),
        (ENGLISH + 'buttons = [{text = "a", lable = "b"}]', "].lable: unknown key; did you mean"),
        (ENGLISH + '[[buttons]]\ntext = "a"\ntalk = "hands-free"', "].talk: it belongs to the"),
        (ENGLISH + '[phrases]\nconfirm = "always"', ": phrases.confirm: it belongs to the table"),
        (ENGLISH + '[phrases]\n"Room {no}" = "A"', ": phrases.'Room {no}': unknown slot {no}"),
        (ENGLISH + 'device = "USB"', ': device: it is only for microphone = "server"'),
        (ENGLISH + "\ngrammar = '''\npublic <a> = b;\npublic <c> = <d>;'''", " (grammar):5: "),
        (ENGLISH + 'grammar = ""', " (grammar): no phrases"),
        (ENGLISH + 'grammar = "cafe.txt"', ": grammar: this names a file; write grammar_file"),
        (ENGLISH + 'grammar_file = "gone.txt"', ": grammar_file: gone.txt: No such file"),
        (TAGGED + 'grammar_file = "a.txt"', ": grammar_file: there is a grammar too"),
        (TAGGED + 'confirm_tags = ["greting"]', "the tag 'greting'; did you mean greeting?"),
        (TAGGED + '[answers]\nbye = "Bye"', ": answers: no sentence has the tag 'bye'; choose"),
    ],
)
def test_a_mistake_is_refused_by_file_key_and_cause(tmp_path, text, message):
    path = tmp_path / "kiosk.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(REFUSALS, match=f"^{re.escape(str(path))}.*{re.escape(message)}"):
        prepare(path)


def test_the_command_refuses_in_one_line(handcast, tmp_path):
    path = tmp_path / "kiosk.toml"
    path.write_text(ENGLISH + "idle = 5")
    assert "kiosk.toml: idle: unknown key" in handcast.refusal(
        "serve", "--port", 0, "--kiosk", path
    )


def test_a_grammar_is_a_list_or_a_file_beside_it_or_the_command_lines(tmp_path):
    path, beside = tmp_path / "kiosk.toml", tmp_path / "phrases.txt"
    beside.write_text("Hello\nThank you")
    for line, options in (
        ('grammar = ["Hello", "Thank you"]', {}),
        ('grammar_file = "phrases.txt"', {}),
        ("", {"grammar": beside}),
    ):
        path.write_text(ENGLISH + line)
        assert prepare(path, **options)[0].recognition.grammar_text.strip() == "Hello\nThank you"
    with pytest.raises(REFUSALS, match="--grammar names another"):
        prepare(SAMPLE, grammar=beside)


@pytest.mark.parametrize(
    ("language", "numbers", "others"),
    [
        (
            "zh",
            "你是25號|３０５|兩顆|两颗|半顆|一天三次|一點|十一起|第一|壹佰元|陸元|廿三|〇|①|Ⅳ|½|雙倍|"
            "十幾|星期三|一萬一|按一下|room five",
            "請等一下|一起去|你叫什麼|請參加|收拾東西|千萬不要|萬一下雨|你好",
        ),
        (
            "en",
            "Room 3|$4.50|B12|twenty-two|Twice a day|half a pill|the third floor|a dozen|zero|"
            "a couple|hundreds|in the fifties|two-thirds|FIVE's|one|at noon|on Monday",
            "May I help you?|Someone is often alone|Anything else?|Please wait|tennis tonight",
        ),
    ],
)
def test_a_numeral_is_found_in_figures_and_in_words(language, numbers, others):
    found = [text for text in f"{numbers}|{others}".split("|") if has_numeral(text, language)]
    assert found == numbers.split("|")
