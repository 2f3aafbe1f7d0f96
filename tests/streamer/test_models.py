"""The model store, through `handcast models`, against a stand-in hub that holds Whisper tiny."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from recognizer.errors import RecognizerError
from recognizer.models.manifest import MANIFEST, read_manifest
from streamer.errors import StreamerError
from streamer.models.hub import RemoteFile, check_room
from streamer.models.store import Store
from tests.speech_models import model_folder, source_folder
from tests.streamer.serving import PATIENCE, wait_for
from tests.streamer.stand_in_hub import NAME, WEIGHTS

FETCH = "models", "fetch", "--whisper", "tiny"
KEY = "openai--whisper-tiny"
MB = 10**6


@contextmanager
def fetching(hub):
    command = [sys.executable, "-m", "streamer", *FETCH]
    with subprocess.Popen(command, env=hub.env, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def small_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (10 * MB, 10 * MB))


def downloaded(home):
    return sum(path.stat().st_size for path in home.glob(f"models/.download/*/*/{WEIGHTS}"))


def assert_only_the_model(home):
    assert {path.name for path in (home / "models").iterdir()} - {".lock"} == {KEY}
    assert read_manifest(home / "models" / KEY).kind == "whisper"


def last_line(result):
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr.splitlines()[-1]


def test_a_model_is_fetched_once_and_then_travels(handcast, hub, home, tmp_path):
    hub.files["../model-1-of-2.safetensors"] = b"not wanted"
    hub.cuts, hub.refusals = [20 * MB, 50 * MB], [503]
    result = handcast.run(*FETCH, "--json", env=hub.env | {"HF_TOKEN": "private"})
    assert json.loads(result.stdout)["name"] == NAME
    assert f"downloading {NAME}: 151 MB" in result.stderr
    assert hub.starts == [0, 20 * MB, 50 * MB]
    assert_only_the_model(home)
    for path, headers in hub.requests:
        assert NAME in path
        assert "Authorization" not in headers
        assert "agent/" not in headers["User-Agent"]

    hub.requests.clear()
    shutil.copytree(home / "models", tmp_path / "elsewhere" / "models")
    elsewhere = hub.env | {"HANDCAST_HOME": str(tmp_path / "elsewhere")}
    again = handcast.json("models", "fetch", "--whisper", "OpenAI/Whisper-Tiny", env=elsewhere)
    assert again == handcast.json("models", "list", env=elsewhere)
    assert not hub.requests


def test_interruptions_at_each_step_lose_no_download_and_leave_nothing(handcast, hub, home):
    for number, offset in (signal.SIGINT, 30 * MB), (signal.SIGKILL, 60 * MB):
        hub.stall_at = offset
        with fetching(hub) as process:
            wait_for(lambda: downloaded(home) > offset - MB)  # noqa: B023
            process.send_signal(number)
            assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
    assert "is unfinished: 6" in handcast.run("models", "list").stderr
    with fetching(hub) as process:
        wait_for(lambda: list(home.glob(f"models/.handcast-*/{KEY}")))  # it is converting
    assert not (home / "models" / KEY).exists()
    converting = handcast.run(*FETCH, env=hub.env, preexec_fn=small_disk)
    assert last_line(converting).endswith("models: File too large")
    handcast.json(*FETCH, env=hub.env)
    assert hub.starts == pytest.approx([0, 30 * MB, 60 * MB], abs=MB)
    assert_only_the_model(home)


def test_a_second_process_waits_and_downloads_nothing(hub, home):
    hub.stall_at = MB
    with fetching(hub) as first:
        assert hub.stalled.wait(PATIENCE)
        with fetching(hub) as second:
            assert "waiting for another" in second.stderr.readline()
            hub.flowing.set()
            assert first.wait(PATIENCE) == second.wait(PATIENCE) == 0
    assert hub.starts == [0]
    assert_only_the_model(home)


def test_failed_writes_and_a_bad_link_are_survived(handcast, hub, home):
    def failure(**options):
        return last_line(handcast.run(*FETCH, env=hub.env, **options))

    hub.refusals = [429]
    assert "wait five minutes" in failure()
    assert "cannot be prepared in" in failure(preexec_fn=small_disk)
    hub.corrupts = True
    assert f"{WEIGHTS} arrived damaged" in failure()
    hub.corrupts, hub.ignores_ranges, hub.cuts = False, True, [20 * MB] * 4
    assert "the connection to 127.0.0.1 failed" in failure()
    assert downloaded(home) == 20 * MB
    handcast.json(*FETCH, env=hub.env)
    assert_only_the_model(home)


def test_a_damaged_model_is_named_and_made_again(handcast, hub, home):
    folder = shutil.copytree(model_folder("tiny"), home / "models" / KEY)
    os.truncate(max(folder.iterdir(), key=lambda path: path.stat().st_size), 100)
    assert "incomplete" in handcast.json("models", "list")[0]["fault"]
    assert "is damaged here and cannot be downloaded" in handcast.refusal(*FETCH)
    with pytest.raises(RecognizerError, match="incomplete"):
        Store().obtain(str(folder), "whisper")
    handcast.json(*FETCH, env=hub.env)
    assert_only_the_model(home)


def test_a_newer_model_is_refused_and_kept(home):
    (home / "models" / KEY).mkdir(parents=True)
    (home / "models" / KEY / MANIFEST).write_text('{"handcast_model": 99}')
    with pytest.raises(RecognizerError, match="needs a newer Handcast"):
        Store().obtain("tiny", "whisper")
    assert (home / "models" / KEY / MANIFEST).exists()


def test_what_cannot_be_had_is_explained_and_costs_no_weights(handcast, hub, home):
    def refusal(*arguments):
        return handcast.refusal(*arguments, env=hub.env)

    assert "no public model of that name" in refusal("models", "fetch", "--whisper", "no/such")
    assert "does not know the language 'nan'" in refusal(*FETCH, "--language", "nan")
    socks = hub.env | {
        "all_proxy": f"socks5://127.0.0.1:{hub.server_port}",
        "no_proxy": "127.0.0.1",
    }
    assert "the proxy setting" in handcast.refusal("models", "fetch", env=socks)
    hub.files["config.json"] = b'{"model_type": "gpt2"}'
    assert "a gpt2 model, not a whisper one" in refusal(*FETCH)
    hub.is_portal = True
    assert "log in" in refusal(*FETCH)
    hub.close()
    assert f"copy its folder to {home / 'models'}" in refusal(*FETCH)
    assert not hub.starts
    assert {path.name for path in (home / "models").iterdir()} <= {".lock"}


def test_a_folder_is_converted_once_and_again_when_its_weights_change(tmp_path):
    source, store = shutil.copytree(source_folder(NAME), tmp_path / "我的 model"), Store()
    first = store.obtain(str(source), "whisper")
    assert store.find(str(source), "whisper") == store.find(str(first), "whisper") == first
    for folder in source, first:
        with pytest.raises(StreamerError, match="a whisper model, not a wav2vec2 one"):
            store.obtain(str(folder), "wav2vec2")
    os.utime(source / WEIGHTS, (0, 0))
    assert [store.obtain(str(source), "whisper")] == store.folders() != [first]
    os.truncate(source / WEIGHTS, MB)
    with pytest.raises(StreamerError, match="我的 model: the model is damaged"):
        store.obtain(str(source), "whisper")
    assert (source / WEIGHTS).exists()


def test_a_download_that_would_fill_the_disk_is_not_begun(tmp_path):
    huge = RemoteFile(WEIGHTS, "", shutil.disk_usage(tmp_path).total, "")
    with pytest.raises(OSError, match="MB of disk space is needed"):
        check_room([huge], tmp_path)
