"""Real speech through the speak socket, a file and a microphone."""

import signal
import socket

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosedError
from websockets.frames import Opcode

from streamer.protocol import MAX_AUDIO_BYTES
from tests.streamer.classroom import CAPTION, GLOSSES
from tests.streamer.serving import RATE, Served, serve_with


@pytest.fixture
def viewer(speech_server):
    with speech_server.watch() as viewer:
        yield viewer


def test_a_pause_ends_a_sentence_whose_events_share_a_number(speech_server, classroom, viewer):
    with speech_server.speak() as speaker:
        speaker.send_speech(classroom.speech() + bytes(4 * RATE))
        viewer.until("idle")
    *partial, final = viewer.events("caption")
    assert (final["text"], final["final"]) == (CAPTION, True)
    assert partial
    assert all(CAPTION.startswith(each["text"]) and not each["final"] for each in partial)
    assert [event["tags"] for event in viewer.events("match")] == [["plan"]]
    assert [sign["gloss"] for sign in viewer.events("sign", source="video")] == GLOSSES
    events = [message for message in viewer.received if isinstance(message, dict)]
    assert {event["sentence"] for event in events[:-1]} == {final["sentence"]}


def test_speakers_do_not_mix_and_end_by_message_or_by_closing(speech_server, classroom, viewer):
    mono = np.frombuffer(classroom.speech(["你", "去", "医院"], 44100), "<i2")
    first, half = classroom.speech(), 30001
    with speech_server.speak() as one:
        one.send_speech(first[:half])
        with speech_server.speak() as other:
            other.send_speech(mono.repeat(2).tobytes(), 44100, 2, piece=2**22)
        earlier = viewer.until("caption", text="你去醫院", final=True)["sentence"]
        one.socket.send(first[half:])
        one.send("end")
        later = viewer.until("caption", text=CAPTION, final=True)["sentence"]
        assert later != earlier
        for number in later, earlier:  # spares the wait for their signs
            one.send("text", text="。", replaces=number)
    viewer.until("caption", replaces=earlier)
    viewer.until("idle")


def test_speech_outside_the_grammar_is_rejected(speech_server, classroom, viewer):
    with speech_server.speak() as speaker:
        speaker.send_speech(classroom.speech(["对不起", "飞机", "发烧"]))
    assert viewer.until("rejected")["sentence"] > 0
    assert not viewer.events("caption", final=True)


def test_bad_audio_is_refused_by_its_cause(speech_server):
    with speech_server.speak() as speaker:
        speaker.socket.send(bytes(320))
        assert "before binary PCM" in speaker.until("error")["message"]
        speaker.send("audio", rate=5, channels=1)
        assert "sample rate is 5" in speaker.until("error")["message"]
        speaker.send_speech(b"\x1a\x45\xdf\xa3" + bytes(96), piece=50)
        for _ in range(2):
            assert "WebM" in speaker.until("error")["message"]


def test_a_fast_speaker_outlasts_the_ping_and_a_silent_peer_does_not(classroom):
    def without_pongs(send):
        return lambda frame: frame.opcode is Opcode.PONG or send(frame)

    impatient = serve_with("streamer.web.server", PING_SECONDS=1)
    speech = classroom.speech() + bytes(2 * RATE)
    minutes = speech * (MAX_AUDIO_BYTES // len(speech))  # takes longer to hear than a ping lasts
    with Served(*classroom.options, program=impatient) as served:
        with served.ready().speak(ping_interval=None) as speaker:
            speaker.socket.protocol.send_frame = without_pongs(speaker.socket.protocol.send_frame)
            speaker.send_speech(minutes * 2, piece=len(minutes))
            speaker.send("text", text="")
            assert "empty" in speaker.until("error")["message"]
        with served.watch() as viewer:
            viewer.socket.protocol.send_frame = without_pongs(viewer.socket.protocol.send_frame)
            with pytest.raises(ConnectionClosedError):
                viewer.until("never")


def test_a_played_file_is_signed_and_the_server_stays_up(classroom, tmp_path):
    recording = classroom.recording(tmp_path / "lesson.wav")
    with (
        Served(*classroom.options, "--play", recording) as served,
        served.ready().watch() as viewer,
    ):
        viewer.until("caption", text=CAPTION, final=True)
        number = viewer.until("sign", gloss=GLOSSES[0])["sentence"]
        with served.speak() as speaker:
            speaker.send("text", text="你", replaces=number)
            viewer.until("sign", gloss="你")
        assert served.stop(signal.SIGTERM) == (0, "")


def test_a_lost_microphone_is_reported_and_opened_again(classroom, microphone, tmp_path):
    with (
        Served(*classroom.options, "--mic", "0", env=microphone.env) as served,
        served.ready().watch() as viewer,
    ):
        microphone.unplug()
        viewer.until("error", message="the microphone was lost; trying to open it again")
        microphone.plug_in()
        assert "is back" in viewer.until("error")["message"]
        microphone.say(classroom.recording(tmp_path / "sentence.wav"))
        viewer.until("caption", text=CAPTION, final=True)
        status, log = served.stop(signal.SIGINT)
    assert status == 0
    assert "microphone was lost" in log
    assert "Traceback" not in log


def test_a_sentence_is_not_signed_with_an_end_lost_to_the_network(speech_server, classroom, viewer):
    with speech_server.speak() as speaker:
        speaker.send_speech(classroom.speech())
        viewer.until("caption", final=False)
        speaker.socket.socket.shutdown(socket.SHUT_RDWR)  # with no closing handshake
    viewer.until("rejected")
    with speech_server.speak() as speaker:
        speaker.send("audio", rate=RATE, resumed=True)
        speaker.socket.send(classroom.speech()[RATE * 3 // 4 :])
        speaker.send("end")
        viewer.until("rejected")
    assert not viewer.events("caption", final=True)
