"""Options from the environment and from a file."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from streamer.cli import app
from streamer.errors import StreamerError
from streamer.links_file import write_links

SAMPLE = Path(__file__).with_name("settings-v1.toml")
GROUP = get_command(app)


def options(command, *arguments):
    """What the command's function would be given."""
    parent = GROUP.make_context("handcast", [command])
    return GROUP.commands[command].make_context(command, [*map(str, arguments)], parent).params


@pytest.fixture
def write(home):
    def write(text, encoding="utf-8"):
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_bytes(text.encode(encoding))
        return home / "settings.toml"

    return write


def test_the_stored_sample_means_what_its_command_lines_do():
    folder = SAMPLE.parent
    broker = f"mqtts://broker.example.org/school?ca={quote(str(folder))}/tls/ca.pem"
    both = ["--mqtt", broker, "--allow-host", "sign.example.org", "--allow-host=sign.lan", "--lan"]
    serving = [
        *("--language", "en", "--port", 8100, "--mic", "--glossary", folder / "terms.txt"),
        *("--signs", "asl", "--signs", folder / "packs/school", "--model", "built-in"),
        *("--phrasebook", folder / "approved.tsv", "--whisper", "openai/whisper-base"),
        *("--tempo", 1.25, "--no-transcript"),
    ]
    for command, own in ("serve", serving), ("doctor", serving), ("relay", ["--port", 8101]):
        assert options(command, "--settings", SAMPLE) == options(command, *both, *own)


def test_the_command_line_overrides_the_environment_which_overrides_the_file(write, monkeypatch):
    write('port = 1\nallow_host = ["a"]\nlan = true\nmic = true\nlanguage = "en"')
    monkeypatch.setenv("HANDCAST_LANGUAGE", "")
    assert options("serve")["port"] == 1
    for name, value in {"PORT": "2", "ALLOW_HOST": "b, c", "LAN": "0", "MIC": "off"}.items():
        monkeypatch.setenv(f"HANDCAST_{name}", value)
    found = options("serve")
    assert (found["port"], list(found["allow_host"])) == (2, ["b", "c"])
    assert (found["lan"], found["mic"], found["language"]) == (False, None, "en")
    monkeypatch.setenv("HANDCAST_PORT", "tcp://10.0.0.1:8000")  # as Kubernetes sets it
    found = options("serve", "--port", 3, "--allow-host", "d", "--lan", "--mic")
    assert (found["port"], list(found["allow_host"])) == (3, ["d"])
    assert (found["lan"], found["mic"]) == (True, "")


def test_a_named_file_replaces_the_usual_one(write, tmp_path, monkeypatch):
    write("port = 1\nlan = true")
    (tmp_path / "other.toml").write_text("port = 2")
    monkeypatch.setenv("HANDCAST_SETTINGS", str(tmp_path / "other.toml"))
    assert (options("serve")["port"], options("serve")["lan"]) == (2, False)
    assert options("serve", "--settings", SAMPLE)["port"] == 8100
    with pytest.raises(FileNotFoundError):
        options("serve", "--settings", tmp_path / "absent.toml")


def test_a_file_may_be_written_as_people_write(write, home):
    (home / "tuned").mkdir(parents=True)
    lines = ['PORT = "9"', "Allow_Host = 'a'", "mic = 1", "grammar = '~/g'", "whisper = 'tuned'"]
    write("\r\n".join([*lines, "[Serve]", "json = 'Yes'", "language = 'zh-TW'"]), "utf-8-sig")
    same = "--port", 9, "--allow-host=a", "--mic=1", "--json", "--language=zh"
    found = options("serve")
    write("")
    paths = "--grammar", Path.home() / "g", "--whisper", home / "tuned"
    assert found == options("serve", *same, *paths)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("prot = 1", ["prot:", "did you mean port?"]),
        ("microphone = true", ["did you mean mic?"]),
        ("[server]\nport = 1", ["server:", "did you mean serve?"]),
        ("[relay]\nkiosk = 'a'", ["relay.kiosk:", "not a setting of relay"]),
        ("serve = 1", ["[serve]"]),
        ("port = 70000", ["port:", "65535"]),
        ("port = 80.5", ["port:", "integer"]),
        ("port = true", ["port:", "one number"]),
        ("[serve]\nhand = 'both'", ["serve.hand:", "left"]),
        ("tempo = 9", ["tempo:", "is not from"]),
        ("lan = 'maybe'", ["lan:", "true or false"]),
        ("signs = [['a']]", ["signs:"]),
        ("grammar = ''", ["grammar:"]),
        ("port = 1\nPort = 2", ["set twice"]),
        ("version = 2", ["version:", "upgrade"]),
        ("home = 'a'", ["HANDCAST_HOME"]),
        ("mqtt_password = 'hunter2'", ["HANDCAST_MQTT_PASSWORD"]),
        ("mqt = 'mqtt://me:hunter2@host'", ["did you mean mqtt?"]),
        ("mqtt = ['mqtt://me:hunter2@host']", ["mqtt:"]),
        ("tempo = 'mqtt://me:hunter2@host'", ["tempo:"]),
        ("'mqtt://me:hunter2@host' = true", ["not a setting"]),
        ("\nmqtt = mqtt://me:hunter2@host", ["line 2", "quotes"]),
        (r'grammar = "C:\Users\me"', ["Windows path"]),
        (r'signs = ["packs\tsl"]', ["signs:", "Windows path"]),
        ("lan = True", ["lower case"]),
        ("port =\u00a08000", ["column 7", "no-break space"]),
    ],
)
def test_a_mistake_is_refused_in_one_line_with_no_password(write, text, words):
    path = write(text)
    with pytest.raises(StreamerError) as refused:
        options("serve")
    (line,) = str(refused.value).splitlines()
    assert line.startswith(f"{path}: ")
    assert all(word in line for word in words), line
    assert "hunter2" not in line


def test_a_file_in_utf_16_is_named_as_that(write):
    write("port = 1", "utf-16")
    with pytest.raises(StreamerError, match="save the file as UTF-8"):
        options("serve")


def test_a_bad_variable_is_refused_and_a_misspelt_one_is_pointed_out(handcast, monkeypatch, capsys):
    for name in "ALLOW_HOSTS", "MQTT_USERNAME", "MQTT_PASSWORD", "SERVICE_HOST":
        monkeypatch.setenv(f"HANDCAST_{name}", "x")
    options("serve")
    (line,) = capsys.readouterr().err.splitlines()
    assert "did you mean HANDCAST_ALLOW_HOST?" in line
    monkeypatch.delenv("HANDCAST_ALLOW_HOSTS")
    monkeypatch.setenv("HANDCAST_PORT", "eighty")
    assert handcast.refusal("serve").startswith("handcast: HANDCAST_PORT: ")


def test_help_shows_no_setting_and_loads_no_heavy_library(write):
    path = write("mqtt = 'mqtt://me:hunter2@host'")
    shown = CliRunner().invoke(app, ["relay", "--settings", str(path), "--help"]).output
    assert "--settings FILE" in shown
    assert "hunter2" not in shown
    command = sys.executable, "-X", "importtime", "-m", "streamer", "--help"
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"av", "cv2", "numba", "onnxruntime", "starlette", "aiomqtt"}


def test_the_links_file_is_private_even_if_an_earlier_one_was_not(tmp_path):
    path = tmp_path / "links.json"
    path.write_text("old")
    path.chmod(0o644)
    write_links(path, {"page_url": "a"})
    assert json.loads(path.read_text()) == {"page_url": "a"}
    assert path.stat().st_mode & 0o777 == 0o600
    assert list(tmp_path.iterdir()) == [path]
    with pytest.raises(StreamerError, match="not an ordinary file"):
        write_links(tmp_path, {})
