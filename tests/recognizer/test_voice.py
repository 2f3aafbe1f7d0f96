from pathlib import Path

import numpy as np
import pytest

from recognizer.audio import Audio
from recognizer.errors import RecognizerError
from recognizer.stream import Recognizer
from recognizer.voice import Take, Voice
from tests.recognizer import tunes
from tests.recognizer.recordings import play, words_in

STORED = Path(__file__).with_name("voice-format-1.npz")


def test_a_voice_of_format_1_opens_whole():
    voice = Voice.load(STORED)
    assert [(take.text, take.speaker) for take in voice.takes] == [("rise", "a"), ("下", "")]
    assert words_in(play(Recognizer(voice), tunes.say("fall", "rise"))) == ["下", "rise"]


def test_a_newer_format_is_refused(tmp_path):
    np.savez(tmp_path / "v.npz", handcast_voice=2)
    with pytest.raises(RecognizerError, match="format 2 needs a newer Handcast"):
        Voice.load(tmp_path / "v.npz")


def test_a_damaged_voice_is_refused_or_still_whole(tmp_path):
    whole, data = Voice.load(STORED), STORED.read_bytes()
    for at in [*range(0, 1_200, 7), *range(len(data) - 400, len(data), 3), len(data) // 2]:
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :]):
            (tmp_path / "v").write_bytes(damaged)
            try:
                takes = Voice.load(tmp_path / "v").takes
            except RecognizerError:
                continue
            assert [(t.text, t.pcm.tobytes()) for t in takes] == [
                (t.text, t.pcm.tobytes()) for t in whole.takes
            ]


def test_a_take_keeps_the_word_and_not_the_click_before_it():
    sound = tunes.say(1.0, "rise", 1.0)
    sound.samples[4_000:4_100] = np.random.default_rng(0).uniform(-1, 1, 100)
    take = Take.record("rise", "", [sound])
    assert (take.stop - take.start) / 16_000 == pytest.approx(0.44, abs=0.05)


@pytest.mark.parametrize(
    ("sound", "message"),
    [
        (tunes.say(2.0), "no speech"),
        (Audio(np.zeros(16_000, np.float32), 16_000), "no speech"),
        (Audio(np.zeros(0, np.float32), 16_000), "no speech"),
        (tunes.say(*["rise"] * 25), "limit of 10 s"),
        (tunes.say("rise", 1.6, "rise"), "one word or phrase a file"),
        (tunes.say("rise", 61.0), "limit of 60 s"),
    ],
)
def test_unusable_recordings_are_refused(sound, message):
    with pytest.raises(RecognizerError, match=message):
        Take.record("rise", "", [sound])
