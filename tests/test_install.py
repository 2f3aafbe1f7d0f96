"""Each documented way to install gives a server that works outside the checkout."""

import os
import re
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.recognizer.tunes import RATE, say, write_wav
from tests.shared_data import shared
from tests.speech_models import source_folder
from tests.streamer.serving import Served
from tests.streamer.stand_in_hub import NAME

ROOT = Path(__file__).resolve().parents[1]


def run(*command, **options):
    subprocess.run([*map(str, command)], check=True, timeout=600, **options)


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """A new environment, without the test libraries that could hide a missing dependency."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def wheel(programs, folder):
    run(programs / "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    built = next(folder.glob("*.whl"))
    pages = (path for path in (ROOT / "streamer" / "pages").rglob("[!.]*") if path.is_file())
    names = {path.relative_to(ROOT).as_posix() for path in pages}
    assert any(name.count("/") > 2 for name in names)  # a page's own folder
    with zipfile.ZipFile(built) as archive:
        assert names <= set(archive.namelist())
    return built


def git_url(*_):
    return f"git+{ROOT.as_uri()}"


def check_typed_text(served):
    parts = re.findall(r'"(/pages/[^"]+)"', served.call("GET", "present").text)
    assert parts
    assert all(served.call("GET", part).is_success for part in parts)
    with served.watch() as viewer, served.speak() as speaker:
        speaker.send("text", text="我明天去學校")
        viewer.until("idle")
    assert [sign["gloss"] for sign in viewer.events("sign")] == ["明天", "我", "去", "學校"]
    assert len(viewer.frames()) > 30


def check_neural_speech(programs, folder):
    """Converting, dictating, voicing a grammar and drawing each need libraries of their own."""
    (folder / "phrases.txt").write_text("調高溫度\n打開窗戶\n", encoding="utf-8")
    sound = shared("speech/zh-commands/BAC009S0150W0005.flac")
    command = programs / "handcast", "recognize", sound
    free = "--output", "free.srt", "--output", "free.svg"
    run(*command, "--whisper", source_folder(NAME), *free, cwd=folder)
    run(*command, "--grammar", "phrases.txt", "--output", "typed.srt", cwd=folder)
    assert "度" in (folder / "free.srt").read_text(encoding="utf-8")
    assert "調高溫度" in (folder / "typed.srt").read_text(encoding="utf-8")


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_handcast_hears_and_signs(programs, tmp_path, models, source):
    run(programs / "pip", "uninstall", "--quiet", "--yes", "handcast")
    pinned = "--constraint", ROOT / "deploy" / "requirements.lock"
    run(programs / "pip", "install", "--quiet", "--no-compile", *pinned, source(programs, tmp_path))
    write_wav(tmp_path / "word.wav", say("rise"))
    (tmp_path / "words.tsv").write_text("word.wav\t你好\n", encoding="utf-8")
    run(programs / "handcast", "enroll", "me", "words.tsv", cwd=tmp_path)

    with Served("--voice", "me", program=[programs / "handcast", "serve"], cwd=tmp_path) as served:
        check_typed_text(served.ready())
        with served.watch() as viewer, served.speak() as speaker:
            speaker.send_speech((say("rise", 1.0).samples * 32_767).astype("<i2").tobytes(), RATE)
            assert viewer.until("caption", final=True)["text"] == "你好"

    if source is wheel:  # both hold the same files
        run(programs / "handcast", "doctor", "--port", "0", "--voice", "me", cwd=tmp_path)
        models("small")
        check_neural_speech(programs, tmp_path)


def test_the_run_script_serves_from_any_folder_and_stops_cleanly(tmp_path):
    with Served(program=[sys.executable, ROOT / "deploy" / "run"], cwd=tmp_path) as served:
        check_typed_text(served.ready())
        assert served.stop(signal.SIGINT)[0] == 0
