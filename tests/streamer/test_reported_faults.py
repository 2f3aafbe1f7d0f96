"""Faults that users of such products report, tried on a running server.

Those of one stage, of a page, of a broker or of a transcript are beside that part's other tests.
"""

import json
from contextlib import ExitStack

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosedError

from recognizer.synthesis import speak
from streamer.protocol import MAX_TEXT_CHARACTERS
from tests.streamer.classroom import CAPTION, GLOSSES
from tests.streamer.serving import RATE, Served, client


@pytest.fixture(scope="module")
def labels(typing_server):
    """What viewers are told will be signed, in a Mandarin or an English room."""
    english = typing_server.call("POST", "/rooms", json={"language": "en"}).json()

    def labels_of(text):
        room = typing_server.urls if any(each > "\u3000" for each in text) else english
        with client(room["watch_url"]) as viewer, client(room["speak_url"]) as speaker:
            speaker.send("text", text=text)
            sign = viewer.until("sign")
            speaker.send("text", text="。", replaces=sign["sentence"])
            viewer.until("idle")
        return " ".join(sign["labels"]).upper()

    yield labels_of
    typing_server.call("DELETE", f"/rooms/{english['name']}")


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("My name is Abraham", "ABRAHAM"),
        ("我叫王小明", "王小明"),
        ("What is your name", "WHAT"),
        ("你叫什麼名字", "什麼"),
        ("I met José", "JOSÉ"),
        ("room one hundred and fifty", "ROOM 1 5 0"),
        ("３０５", "305"),
    ],
)
def test_names_numbers_and_order_reach_the_viewer(labels, text, ending):
    assert labels(text).endswith(ending)


def test_a_negation_reaches_the_viewer_whole(labels):
    assert labels("不要不來").count("不") == 2
    assert "NOT" in labels("I cannot go")


def test_cheek_is_not_forced_into_nose_teeth_or_hair(models, tmp_path):
    models("small", "facebook/wav2vec2-base-960h")
    (grammar := tmp_path / "parts.txt").write_text("nose\nteeth\nhair\n")
    with (
        Served("--language", "en", "--grammar", grammar) as served,
        served.ready().watch() as viewer,
        served.speak() as speaker,
    ):
        for word in "cheek", "nose":
            samples = np.pad(speak(word, "en-us", 140).at(RATE), RATE // 2)
            speaker.send_speech((samples * 32767).astype("<i2").tobytes())
            speaker.send("end")
        assert viewer.until("caption", final=True)["text"] == "nose"
        assert len(viewer.events("rejected")) == 1


def test_after_five_minutes_of_silence_a_phrase_needs_no_longer_pause(speech_server, classroom):
    """Counted in sound sent, so that the machine's speed has no part in it."""
    quiet = np.random.default_rng(0).normal(0, 3, 300 * RATE).astype("<i2").tobytes()
    with speech_server.watch() as viewer, speech_server.speak() as speaker:

        def pause_needed():
            heard = len(viewer.events("caption", text=CAPTION, final=True))
            speaker.send_speech(classroom.speech())
            for tenths in range(1, 30):
                speaker.socket.send(quiet[: RATE // 5])
                speaker.send("text", text="。")  # captioned once the sound before it is heard
                viewer.until("caption", text="。")
                if len(viewer.events("caption", text=CAPTION, final=True)) > heard:
                    return tenths
            pytest.fail("the phrase was not heard")

        first = pause_needed()
        speaker.socket.send(quiet)
        assert abs(pause_needed() - first) <= 1
        for caption in viewer.events("caption", text=CAPTION, final=True):
            speaker.send("text", text="。", replaces=caption["sentence"])
        viewer.until("caption", replaces=caption["sentence"])
        viewer.until("idle")


def test_of_thirty_viewers_none_notices_a_late_a_stalled_or_a_slow_one(speech_server):
    served, filler = speech_server, "。" * MAX_TEXT_CHARACTERS
    with ExitStack() as stack:
        stalled, speaker = map(stack.enter_context, (served.stalled_viewer(), served.speak()))
        slow, *viewers = (stack.enter_context(served.watch()) for _ in range(28))
        for _ in range(2 * 2**20 // len(json.dumps(filler, ensure_ascii=False).encode() * 2)):
            speaker.send("text", text=filler)
            viewers[0].until("idle")
        speaker.send("text", text=CAPTION)
        viewers[0].until("sign", index=2)
        late = stack.enter_context(served.watch())
        for viewer in [*viewers, late, slow]:  # the slow one begins to read only now
            viewer.until("sign", gloss=GLOSSES[-1])
            viewer.until("idle")
        with pytest.raises(ConnectionClosedError):
            stalled.until("never")
    assert [sign["gloss"] for sign in slow.events("sign")] == GLOSSES
    assert all(viewer.received == slow.received for viewer in viewers)
    assert late.frames()[0].key_frame
    assert late.frames()[-1].pts == slow.frames()[-1].pts
