import json
import os
import pty
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from typer.testing import CliRunner

from renderer.packs.pack import read_manifest
from streamer.cli import app
from streamer.errors import StreamerError
from streamer.publishers import retraining
from streamer.translators import BUILT_IN, load_model, load_translator
from tests.streamer.publishers.stand_in import Reply, pairs_of
from translator.built_in import built_in_pairs
from translator.counts import UNSIGNED
from translator.pairs import Pair
from translator.translation import Translator

PACK = Path("signs", "tsl-chung-cheng")


@pytest.fixture
def run(publishers, monkeypatch):
    """In this process, so that the translator can be trained on a part of the built-in pairs."""
    monkeypatch.setattr(retraining, "built_in_pairs", lambda code: built_in_pairs(code)[:4])

    def invoke(*options, **more):
        publishers.requests.clear()
        command = ["signs", "fetch", *publishers.options, *map(str, options)]
        return CliRunner().invoke(app, command, catch_exceptions=False, **more)

    return invoke


@pytest.fixture
def fetch(run):
    def outcome(*options, status=0):
        result = run("--accept-terms", "--json", *options)
        assert result.exit_code == status, result.stderr
        return json.loads(result.stdout)

    return outcome


def test_without_a_terminal_the_terms_are_shown_and_nothing_is_sent(handcast, publishers, home):
    result = handcast.run("signs", "fetch", "--json", input="y\n")
    assert (result.returncode, result.stdout) == (1, "")
    for told in "Chung Cheng", "Ministry", "Non-commercial", publishers.address, str(home), " MB":
        assert told in result.stderr
    assert "--accept-terms" in result.stderr.splitlines()[-1]
    assert not publishers.requests
    assert not home.exists()


def test_after_a_yes_and_a_kill_the_fetch_continues_and_grows(publishers, fetch, home):
    arrived, killed = threading.Event(), threading.Event()

    def stall():
        arrived.set()
        killed.wait(60)
        return Reply(status=500)

    publishers.fail("clip", stall)
    keyboard, terminal = pty.openpty()
    command = [sys.executable, "-m", "streamer", "signs", "fetch", *publishers.options]
    with subprocess.Popen(command, stdin=terminal, stderr=subprocess.DEVNULL) as process:
        os.write(keyboard, b"y\n")
        arrived.wait(60)
        process.kill()
    killed.set()
    os.close(keyboard)
    os.close(terminal)
    *_, entry, clip = publishers.asked()

    assert fetch("--limit", 1, "--no-translator")["clips"] == 1
    assert publishers.asked() == [clip, entry.replace("entry", "sentences")]
    publishers.entries["205"]["clip"] = ""
    outcome = fetch("--limit", 2, "--no-translator")
    assert (outcome["clips"], outcome["corpus_pairs"], outcome["translator"]) == (2, 200, None)
    assert outcome["skipped"] == ["sign 205 (大): the dictionary has no video"]
    assert len(publishers.asked("clip")) == 1
    manifest = read_manifest(home / PACK)
    assert {take.names for take in manifest.takes} == {("有",), ("公共汽車",)}
    assert any("公車" in take.aliases for take in manifest.takes)
    assert "Chung Cheng" in manifest.credit
    assert "All rights reserved" in manifest.licence
    assert fetch("--limit", 2, "--no-translator") == outcome
    assert not publishers.requests


def test_a_no_sends_nothing(publishers, run, monkeypatch):
    monkeypatch.setattr("typer.testing._NamedTextIOWrapper.isatty", lambda _: True, raising=False)
    with pytest.raises(StreamerError, match="not accepted"):
        run(input="\n")
    assert not publishers.requests


def test_with_the_dictionary_down_the_translator_is_trained_once_and_used(
    handcast, publishers, fetch, home
):
    del publishers.pairs[6:]
    publishers.pairs += [(text, ["飛鼠"]) for text in ("鼯鼠", "鼯鼠。", "鼯鼠！")]
    publishers.fail("list", always=Reply(status=503))
    outcome = fetch(status=1)
    assert outcome["missing"] == ["the dictionary's list of signs: HTTP error 503"]
    assert (outcome["pack"], outcome["trained"], outcome["corpus_pairs"]) == (None, True, 9)
    assert handcast.json("translate", "鼯鼠", "--language", "zh")[0]["glosses"] == ["飛鼠"]
    assert load_translator("zh", BUILT_IN).translate("鼯鼠")[0].glosses == ["鼯鼠"]
    assert not fetch(status=1)["trained"]
    shutil.rmtree(home / "downloads")
    publishers.pairs.pop()
    assert not fetch(status=1)["trained"]  # fewer pairs than it has
    publishers.pairs += pairs_of("tsl-ministry")[10:14]
    shutil.rmtree(home / "downloads")
    assert fetch(status=1)["trained"]

    model = home / "translators" / "zh" / "model.json"
    model.write_bytes(model.read_bytes()[:-99])
    with pytest.raises(StreamerError, match="delete it to use the built-in one"):
        load_model("zh", None)


def test_with_the_ministry_down_the_pack_is_made(publishers, run, home):
    publishers.fail("passages", always=Reply(b"<html>"))
    result = run("--accept-terms", "--limit", 1, "--name", "mine")
    assert result.exit_code == 1
    assert "missing the Ministry's sentence pairs: a web page" in result.stderr.splitlines()[-1]
    assert "0 from the Ministry, 4 from the dictionary" in result.stdout
    assert len(read_manifest(home / "signs" / "mine").takes) == 1
    assert not load_model("zh", None).model.insertions


@pytest.mark.parametrize(
    ("path", "advice"), [(PACK / "notes.txt", "--name"), ("translators/zh/model.json", "move it")]
)
def test_what_a_user_made_is_never_replaced(publishers, run, home, path, advice):
    (home / path).parent.mkdir(parents=True)
    (home / path).write_text("mine")
    with pytest.raises(StreamerError, match=advice):
        run("--accept-terms")
    assert not publishers.requests


def test_an_imported_pack_is_never_replaced(run, home):
    shutil.copytree(Path(__file__).parents[2] / "renderer" / "packs" / "version-1", home / PACK)
    with pytest.raises(StreamerError, match="not made by"):
        run("--accept-terms")


@pytest.mark.parametrize("option", ["--limit=0", "--pause=-1", "--pause=nan", "--timeout=0"])
def test_a_bad_number_is_refused(run, option):
    with pytest.raises(StreamerError, match=f"^{option.partition('=')[0]}: must be"):
        run("--accept-terms", option)


def test_the_signers_liberties_are_not_learnt():
    signers = [Pair(text, tuple(glosses)) for text, glosses in pairs_of("tsl-ministry")[:200]]
    signers += [Pair(f"{who}交作業", (who, "作業", "給")) for who in "你我他她"]
    signers += [Pair(f"{who}吃蘋果", (who, "蘋果")) for who in "你我他她" * 3]
    model = retraining.train_guarded(signers)
    assert model.free
    assert UNSIGNED in model.counts.phrases["是"]
    translator = Translator(model)
    assert "吃" in "".join(translator.translate("我們吃蘋果")[0].glosses)
    assert "交" in translator.translate("我交作業")[0].glosses


def test_a_record_of_version_1_is_read_and_a_newer_one_is_refused(tmp_path):
    here = Path(__file__)
    shutil.copy(here.parents[2] / "translator" / "model-v2" / "model.json", tmp_path)
    shutil.copy(here.with_name("fetched-version-1.json"), tmp_path / "fetched.json")
    assert not retraining.retrain([Pair("你好", ("你", "好"))], tmp_path, is_partial=True)
    (tmp_path / "fetched.json").write_text('{"version": 2}')
    with pytest.raises(StreamerError, match="newer Handcast"):
        retraining.check_ours(tmp_path)
