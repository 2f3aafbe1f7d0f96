"""`handcast doctor` finds what is broken, and its fixes mend it."""

import json
import os
import shlex
import socket
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from streamer.cli import app
from streamer.doctor import examination, remedies
from streamer.studio.places import records_path
from streamer.studio.records import Records, Spoken
from streamer.web import certificate
from tests.speech_models import source_folder
from tests.streamer.mqtt.brokers import Mosquitto
from tests.streamer.serving import wait_for
from tests.streamer.stand_in_hub import NAME

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def check(monkeypatch):
    """`check(name, *options)` runs the command with that check alone, and gives its last line."""
    every = examination._CHECKS

    def check(name, *options):
        monkeypatch.setattr(examination, "_CHECKS", [each for each in every if each[0] == name])
        result = CliRunner().invoke(app, ["doctor", "--json", *map(str, options)])
        lines = [json.loads(line) for line in result.stdout.splitlines()]
        assert result.exit_code == any(line["blocks"] for line in lines)
        assert lines[-1]["check"] == name
        return lines[-1]

    return check


def test_a_new_installation_passes_with_notes_and_nothing_is_stored(handcast, home, microphone):
    cache = home.with_name("cache")  # where ONNX Runtime's telemetry would keep its records
    fresh = {name: value for name, value in microphone.env.items() if "TELEMETRY" not in name}
    fresh |= {"XDG_CACHE_HOME": str(cache)}
    lines = handcast.json("doctor", "--port", 0, "--language", "en", env=fresh)
    assert all(line["detail"] and line["ok"] == (line["fix"] is None) for line in lines)
    passed = {line["check"] for line in lines if line["ok"]}
    assert passed >= {"libraries", "home", "microphone", "translator", "signs", "encoder", "port"}
    assert [line["ok"] for line in lines if line["check"] == "model"] == [False, False]
    assert "not configured" in lines[-1]["detail"]
    assert not home.exists()
    assert not [*cache.glob("*"), *Path(fresh["HOME"]).glob(".cache/*")]


def test_broken_libraries_are_findings(handcast, tmp_path):
    (tmp_path / "av.py").write_text("raise ImportError('libavcodec is gone')")
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    broken = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = handcast.run("doctor", "--port", 0, "--mic", env=broken)
    assert (result.returncode, result.stderr) == (1, "")
    assert "FAIL libraries   av does not load: libavcodec is gone" in result.stdout
    assert "pip install --force-reinstall --no-deps av==" in result.stdout
    assert "FAIL microphone  PortAudio does not load" in result.stdout
    assert "ok   broker" in result.stdout


def test_the_microphone_is_really_opened(microphone):
    alone = "import streamer.cli as c, streamer.doctor.examination as e;"
    alone += "e._CHECKS = [each for each in e._CHECKS if each[0] == 'microphone']; c.main()"

    def run(*options):
        command = sys.executable, "-c", alone, "doctor", "--json", *options
        return json.loads(subprocess.run(command, env=microphone.env, capture_output=True).stdout)

    wrong = run("--mic", "absent")
    assert wrong["blocks"]
    assert run(*shlex.split(wrong["fix"].partition("as with ")[2]))["detail"].endswith(" opens")


def test_a_missing_model_blocks_only_speech_and_its_fix_makes_it(check):
    assert not check("model")["blocks"]
    assert check("model", "--mic")["blocks"]
    asked = "--whisper", source_folder(NAME)
    subprocess.run(check("model", *asked)["fix"], shell=True, check=True, capture_output=True)
    assert check("model", *asked)["ok"]


def test_a_language_that_no_model_knows_needs_takes_from_the_studio(check):
    assert not check("recognizer", "--language", "ami")["blocks"]
    assert "in the studio" in check("recognizer", "--language", "ami", "--mic")["fix"]
    takes = {
        name: Spoken(original=f"clips/{name * 20}.wav", seconds=1, text="nga'ay") for name in "ab"
    }
    (path := records_path("ami")).parent.mkdir(parents=True)
    path.write_text(Records(speech=takes).model_dump_json(), encoding="utf-8")
    found = check("recognizer", "--language", "ami", "--mic")
    assert found["ok"]
    assert found["detail"].endswith("takes are used (words enrolled: 1)")


def test_a_kiosk_is_checked_as_its_file_describes_it(check, tmp_path):
    missing = check("model", "--kiosk", EXAMPLES / "cafe.toml")
    assert missing["blocks"]
    assert missing["fix"].endswith("--language en")
    assert check("kiosk", "--kiosk", tmp_path / "absent.toml")["blocks"]


@pytest.mark.parametrize(
    ("name", "option"),
    [
        ("recognizer", "--grammar"),
        ("recognizer", "--voice"),
        ("recording", "--play"),
        ("translator", "--model"),
        ("signs", "--signs"),
        ("certificate", "--tls-cert"),
    ],
)
def test_a_damaged_file_is_named(check, tmp_path, name, option):
    (tmp_path / "damaged").write_bytes(b"\xff\xfe\0")
    found = check(name, option, tmp_path / "damaged")
    assert found["blocks"]
    assert found["detail"].startswith(str(tmp_path))


def test_a_home_that_cannot_be_written_is_a_note(check, home):
    home.write_text("a file")
    found = check("home")
    assert (found["ok"], found["blocks"]) == (False, False)


def test_a_taken_port_from_the_settings_is_found(check, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("HANDCAST_PORT", str(taken.getsockname()[1]))
        found = check("port")
        assert found["blocks"]
        assert check("port", *found["fix"].partition(",")[0].split()[1:])["ok"]


@pytest.mark.parametrize(("days", "ok", "blocks"), [(90, True, 0), (5, False, 0), (-0.5, False, 1)])
def test_a_certificate_is_a_note_before_it_expires(check, monkeypatch, days, ok, blocks):
    monkeypatch.setattr(certificate, "_LIFE", timedelta(days=days))
    found = check("certificate", "--tls-cert", certificate.own_certificate(["localhost"])[1])
    assert (found["ok"], found["blocks"]) == (ok, blocks)


def test_the_broker_is_tried_and_one_that_is_down_is_started_by_the_fix(check):
    with Mosquitto() as broker:
        assert check("broker", "--mqtt", broker.url())["ok"]
        refused = check("broker", "--mqtt", broker.url(password="hunter2"))
    assert "HANDCAST_MQTT_PASSWORD" in refused["fix"]
    assert "hunter2" not in str(refused)
    url = f"mqtt://127.0.0.1:{broker.port}"
    with subprocess.Popen(shlex.split(check("broker", "--mqtt", url)["fix"])) as started:
        try:
            wait_for(lambda: check("broker", "--mqtt", url)["ok"])
        finally:
            started.kill()


@pytest.mark.parametrize(("system", "word"), [("Darwin", "open "), ("Windows", "ms-settings:")])
def test_fixes_are_for_the_system(monkeypatch, system, word):
    monkeypatch.setattr(remedies.platform, "system", lambda: system)
    assert word in remedies.allow_microphone()
    assert "--force-reinstall --no-deps sounddevice==" in remedies.install_portaudio()
    assert remedies.command("a b") == ('"a b"' if system == "Windows" else "'a b'")
