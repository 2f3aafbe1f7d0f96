"""How `handcast serve` starts, refuses to start, and stops."""

import os
import signal
import socket

import pytest

from streamer.protocol import MAX_TEXT_CHARACTERS
from tests.streamer.serving import Served, wait_for


def test_a_port_in_use_is_refused(handcast, typing_server):
    assert "is in use" in handcast.refusal("serve", "--port", typing_server.port)


@pytest.mark.parametrize("content", [None, b"", b"no sound"])
def test_a_bad_recording_is_refused(handcast, tmp_path, content):
    path = tmp_path / "lesson.wav"
    if content is not None:
        path.write_bytes(content)
    assert "lesson.wav" in handcast.refusal("serve", "--port", 0, "--play", path)


def test_a_microphone_whose_model_cannot_be_had_is_refused(handcast, microphone):
    line = handcast.refusal("serve", "--mic", "--port", 0, env=microphone.env)
    assert "openai/whisper-small cannot be downloaded" in line
    assert "Typed text and enrolled voices work" in line


def test_an_unknown_microphone_is_refused_with_the_choices(handcast, classroom, microphone):
    options = ("serve", "--port", 0, *classroom.options, "--mic", "no such")
    line = handcast.refusal(*options, env=microphone.env)
    assert "no such" in line
    assert "0 (default)" in line


def test_missing_portaudio_is_refused(handcast, classroom, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    line = handcast.refusal("serve", "--port", 0, *classroom.options, "--mic", env=env)
    assert "libportaudio2" in line


def test_a_person_is_told_the_links():
    with Served("--recorded-only", as_json=False) as served:
        assert served.process.stdout.readline() == "Handcast is ready.\n"
        status, rest = served.stop(signal.SIGTERM)
    assert status == 0
    assert rest.count("http://127.0.0.1:") == 3
    assert rest.count("#secret=") == 2  # the presenter's page and the studio
    assert "No signs for zh" in rest


def test_ctrl_c_while_loading():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with Served("--port", port) as served:
        wait_for(is_listening)  # the port is taken before anything is loaded
        assert served.stop(signal.SIGINT)[0] == 0
        assert served.log() == ""


def test_ctrl_c_mid_sentence_with_a_stalled_viewer():
    with (
        Served() as served,
        served.ready().stalled_viewer(),
        served.watch() as viewer,
        served.speak() as speaker,
    ):
        # Enough to fill the stalled viewer's socket, and too little to have it dropped.
        for _ in range(2**19 // (6 * MAX_TEXT_CHARACTERS)):
            speaker.send("text", text="。" * MAX_TEXT_CHARACTERS)
            viewer.until("idle")
        speaker.send("text", text="老師明天去學校，" * 20)
        viewer.until("sign")
        assert served.stop(signal.SIGINT) == (0, "")
