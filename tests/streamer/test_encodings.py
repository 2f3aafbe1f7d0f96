"""`--encoding`, through every command that reads a user's text file."""

import json
import shlex
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from streamer.cli import app
from streamer.commands.options import codec_named
from streamer.errors import StreamerError
from streamer.textfiles import read_text
from tests.recognizer.tunes import say, write_wav
from tests.renderer.packing import poses
from tests.streamer.serving import Served

# In Big5 the second byte of 許 and 功 is a backslash, and that of 會 is a |.
FILES = {
    "pairs.tsv": "許老師會來\t許 老師 來 會\n我不會去\t我 去 不會\n你成功了\t你 成功\n",
    "lines.txt": "許老師會來\n我不會去\n你成功了\n",
    "glosses.txt": "許 老師 來 會\n我 去 不會\n你 成功\n",
    "book.csv": "成功,功夫 好\n",
    "takes.csv": "rise.wav,成功\nfall.wav,不會\n",
    "grammar.jsgf": "public <話> = 成功 | 不會;\n",
    "terms.txt": "許功蓋\n",
    "clips/index.csv": "path,gloss\na.pose,成功\n",
}
HEARING = "--voice ana --grammar grammar.jsgf"
# Each with what it prints only if it has read its files rightly.
COMMANDS = [
    ("enroll", "bo takes.csv", '"words": 2'),
    ("recognize", f"rise.wav {HEARING}", "成功"),
    ("translate", "--file lines.txt", "許老師會來"),
    ("translate", "成功 --phrasebook book.csv", "功夫"),
    ("train", "pairs.tsv --dev pairs.tsv --output model --method ibm2", '"dev": {"pairs": 3'),
    ("evaluate", "pairs.tsv", '"pairs": 3'),
    ("align", "lines.txt glosses.txt", '"source": [2], "target": [2]'),
    ("plan", "pairs.tsv --missing", "成功"),
    ("plan", "--text lines.txt --phrasebook book.csv", "成功"),
    ("sign", f"--audio rise.wav {HEARING} --phrasebook book.csv", "功夫"),
    ("signs import", "clips --name mine", '"clips": 1'),
    ("signs check", "--file lines.txt --phrasebook book.csv --recorded-only", "成功"),
    ("doctor", "--port 0 --glossary terms.txt", "dictation in zh"),
    ("doctor", "--port 0 --phrasebook book.csv", "the one for zh translates"),
    ("doctor", "--port 0 --voice ana --kiosk kiosk.toml", "describes one in zh"),
]


def run(command, arguments):
    language = [] if command in {"enroll", "align"} else ["--language", "zh"]
    words = [*command.split(), *shlex.split(arguments), *language, "--json"]
    return CliRunner().invoke(app, words)


@pytest.fixture
def saved_in_big5(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("clips").mkdir()
    poses(Path("clips"), "a")
    for name, text in FILES.items():
        Path(name).write_text(text, "big5")
    for word in "rise", "fall":
        write_wav(Path(f"{word}.wav"), say(word))
    Path("kiosk.toml").write_text(
        'language = "zh"\ngrammar_file = "grammar.jsgf"\n[phrases]\n"不會" = "會 不"', "utf-8"
    )
    assert run("enroll", "ana takes.csv --encoding big5").exit_code == 0


def printed(result):
    lines = map(json.loads, result.stdout.splitlines())
    return "\n".join(json.dumps(line, ensure_ascii=False) for line in lines)


@pytest.mark.parametrize(("command", "arguments", "expected"), COMMANDS)
def test_big5_is_read_when_named_and_else_refused(saved_in_big5, command, arguments, expected):
    refused = run(command, arguments)
    assert refused.exit_code == 1
    assert "not UTF-8 text; give --encoding (big5" in f"{refused.exception}{refused.stdout}"
    assert expected in printed(run(command, f"{arguments} --encoding big5"))


def test_a_server_takes_its_encoding_from_a_settings_file_in_utf_8(saved_in_big5):
    Path("mine.toml").write_text('encoding = "Big5"  # 大五碼\nphrasebook = "book.csv"', "utf-8")
    options = "--settings", "mine.toml", *HEARING.split()
    with Served(*options) as served, served.ready().watch() as viewer, served.speak() as speaker:
        speaker.send("text", text="成功")
        assert viewer.until("sign")["gloss"] == "功夫"


def test_every_command_with_the_option_is_tried_here():
    def having_it(group, above=""):
        for name, command in group.commands.items():
            if hasattr(command, "commands"):
                yield from having_it(command, f"{name} ")
            elif any("--encoding" in parameter.opts for parameter in command.params):
                yield above + name

    assert set(having_it(get_command(app))) == {"serve", *(each[0] for each in COMMANDS)}


@pytest.mark.parametrize(
    ("text", "saved_as", "named"),
    [
        ("這裏的碁", "cp950", "Big5"),  # which Windows added to the standard
        ("朱镕基", "gbk", "gb2312"),
        ("don’t, café", "cp1252", "windows-1252"),
        ("不\t要", "utf-16", "UTF16"),
        ("不\t要", "utf-16-le", "utf-16-le"),
        ("不\t要", "utf-8-sig", "utf-8"),
    ],
)
def test_encodings_by_their_usual_names(tmp_path, text, saved_as, named):
    (tmp_path / "t").write_bytes(f"{text}\r\n".encode(saved_as))
    assert read_text(tmp_path / "t", codec_named(named)) == f"{text}\n"


@pytest.mark.parametrize(
    ("saved_as", "named", "message"),
    [
        ("utf-16", "utf-8", "t:1: not UTF-8 text; give --encoding"),
        ("utf-16-le", "utf-8", "t:1: a NUL, as in UTF-16"),
        ("utf-16-le", "utf-16", "t:1: not UTF-16 text with a byte order mark; .*utf-16-le"),
        ("big5", None, "t:2: not UTF-8 text; save the file as UTF-8"),
    ],
)
def test_the_wrong_encoding_is_named_with_its_line(tmp_path, saved_as, named, message):
    (tmp_path / "t").write_bytes("no\n不".encode(saved_as))
    with pytest.raises(StreamerError, match=message):
        read_text(tmp_path / "t", named)


@pytest.mark.parametrize("name", ["ansi", "base64", "unicode-escape"])
def test_what_is_no_encoding_of_text_is_refused(name):
    result = run("translate", f"好 --encoding {name}")
    assert result.exit_code == 2
    assert "try big5" in result.stderr
