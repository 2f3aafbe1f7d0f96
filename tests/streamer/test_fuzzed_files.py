"""Spoilt subtitles, transcripts, kiosks and settings are refused by name, or else can be used."""

from pathlib import Path

import pytest
from typer.main import get_command

from recognizer.grammar import Grammar
from streamer.aligning.annotations import TierChoice
from streamer.aligning.reading import read_input
from streamer.cli import app
from streamer.kiosk.reading import read_grammar, read_settings
from streamer.kiosk.script import Script
from streamer.output import remark
from streamer.pairs import read_phrasebook
from streamer.subtitles import read_cues
from streamer.toml_text import parse_toml
from streamer.transcripts.exporting import FORMATS
from streamer.transcripts.lessons import read_lesson
from tests.fuzzing import check_each, mutants, mutated_json, mutated_text

HERE = Path(__file__).parent
SUBTITLES = (
    "1\n00:00:01,000 --> 00:00:02,500\n<i>- JOHN: I can't</i>\n{\\an8}[door] go,\n\n"
    "2\n00:00:03,000 --> 00:00:04,000\n（笑）不要去。\n",
    "WEBVTT\n\nNOTE a\n\nid\n00:01.000 --> 00:02.000 line:0\n<v Li>&lt;3 &#20320;<rt>ni</rt>\n",
)


def test_subtitles_give_sentences(tmp_path):
    def read(text):
        (tmp_path / "mine.srt").write_text(text, "utf-8")
        assert read_input(tmp_path / "mine.srt", TierChoice("source", (), 500)).sentences

    check_each(mutants(mutated_text, SUBTITLES, 200), read, r"mine\.srt")


def test_a_transcript_that_opens_is_exported_in_every_format(tmp_path):
    def spoil(random, rows):
        at = random.randrange(len(rows))
        return "\n".join([*rows[:at], mutated_json(random, rows[at]), *rows[at + 1 :]])

    def export(text):
        (path := tmp_path / "mine.jsonl").write_text(text, "utf-8")
        written = {name: each.write(read_lesson(path)) for name, each in FORMATS.items()}
        for name in "srt", "vtt":
            said = "".join(cue.text for cue in read_cues(path, written[name]))
            assert sorted("".join(said.split())) == sorted("".join(written["txt"].split()))

    rows = (HERE / "transcript-v1.jsonl").read_text("utf-8").split("\n")
    check_each(mutants(spoil, [rows], 100), export, r"mine\.jsonl")


def test_a_kiosk_that_is_read_tags_its_buttons(tmp_path):
    def set_up(text):
        (path := tmp_path / "mine.toml").write_text(text, "utf-8")
        settings = read_settings(path)
        origin, rules = read_grammar(path, settings) or (None, None)
        script = Script(path, settings, rules and Grammar.from_text(rules, str(origin)))
        for button in settings.buttons:
            script.must_confirm(button.text, script.tags(button.text))
        if settings.phrases:
            read_phrasebook([path], settings.language)

    sample = (HERE / "kiosk/kiosk-v1.toml").read_text("utf-8")
    check_each(mutants(mutated_text, [sample], 150), set_up, r"mine\.toml")


def test_settings_become_options(tmp_path):
    handcast = get_command(app)

    def parse(text):
        (path := tmp_path / "mine.toml").write_text(text, "utf-8")
        parent = handcast.make_context("handcast", ["serve"])
        handcast.commands["serve"].make_context("serve", ["--settings", str(path)], parent)

    sample = (HERE / "settings-v1.toml").read_text("utf-8")
    check_each(mutants(mutated_text, [sample], 100), parse, r"mine\.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = " + "9" * 5000, "too many digits"),
        ("a = " + "[" * 5000, "too deep"),
        ("\n" + 'a."b".' * 50 + "c = 1", "over 100 parts"),
    ],
    ids=["number", "brackets", "key"],
)
def test_toml_past_its_parser_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_toml(text)


def test_a_reference_to_no_character_is_replaced():
    (cue,) = read_cues(HERE, f"00:01.000 --> 00:02.000\n&#20320;&#{'9' * 5000};")
    assert cue.text == "你\ufffd"


def test_a_remark_neither_steers_nor_floods_the_terminal(capsys):
    remark(f"a pack for \x1b[2J\nor {'9' * 5000}, not for en")
    shortened = f"{'9' * 300}…{'9' * 199},"
    assert capsys.readouterr().err == f"handcast: a pack for \\x1b[2J or {shortened} not for en\n"
