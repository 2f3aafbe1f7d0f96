from itertools import pairwise, permutations

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer.audio import Audio, PcmDecoder, Resampler, read_blocks
from recognizer.errors import RecognizerError
from recognizer.stream import Recognizer
from tests.recognizer import tunes
from tests.recognizer.recordings import words_in


def encoded(stream, channels, layout):
    frame = av.AudioFrame.from_ndarray(channels.astype(np.float32).reshape(1, -1), "flt", layout)
    frame.rate, frame.pts = stream.rate, 0
    return [*stream.encode(frame), *stream.encode()]


def encode(path, codec, rate, layout):
    """The words are on the first channel only."""
    speech = tunes.say("rise", "open", "fall").at(rate)
    channels = np.zeros((len(speech), av.AudioLayout(layout).nb_channels), np.float32)
    channels[:, 0] = speech
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, rate, layout=layout)
        container.mux(encoded(stream, channels, layout))
    return path


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout"),
    [
        ("a.wav", "pcm_mulaw", 8_000, "mono"),
        ("a.wav", "pcm_s24le", 96_000, "7.1"),
        ("a.wav", "pcm_f32le", 22_050, "stereo"),
        ("a.flac", "flac", 44_100, "stereo"),
        ("a.mp3", "libmp3lame", 44_100, "stereo"),
        ("a.m4a", "aac", 48_000, "mono"),
        ("a.webm", "libopus", 48_000, "stereo"),
    ],
)
def test_common_formats_give_the_same_words(tmp_path, name, codec, rate, layout):
    stream = Recognizer(tunes.voice()).open_stream()
    blocks = read_blocks(encode(tmp_path / name, codec, rate, layout))
    events = [event for block in blocks for event in stream.feed(block)] + stream.end()
    assert words_in(events) == ["rise", "open", "fall"]


@pytest.mark.parametrize("content", [b"", b"not a sound\n" * 99, b"RIFF\0\0\0\0WAVE"])
def test_a_file_that_is_not_audio_is_named(tmp_path, content):
    (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(RecognizerError, match=r"a\.wav: "):
        list(read_blocks(tmp_path / "a.wav"))


@given(st.lists(st.integers(0, 240), max_size=8), st.integers(1, 3))
def test_pcm_may_be_split_anywhere(cuts, channels):
    pcm = np.arange(-60, 60, dtype="<i2") * 500
    decoder, edges = PcmDecoder(16_000, channels), [0, *sorted(cuts), 240]
    parts = (pcm.tobytes()[a:b] for a, b in pairwise(edges))
    decoded = np.concatenate([decoder.decode(part).samples for part in parts])
    np.testing.assert_allclose(decoded, pcm.reshape(-1, channels).mean(axis=1) / 32_768, atol=1e-6)


def test_a_container_sent_as_pcm_is_named(tmp_path):
    data = encode(tmp_path / "a.webm", "libopus", 48_000, "mono").read_bytes()
    with pytest.raises(RecognizerError, match="WebM"):
        PcmDecoder(48_000, 1).decode(data)


def test_joined_mp3s_are_read_whole_but_a_damaged_one_is_refused(tmp_path):
    path = encode(tmp_path / "a.mp3", "libmp3lame", 44_100, "mono")
    seconds = sum(block.seconds for block in read_blocks(path))
    path.write_bytes(2 * path.read_bytes())
    assert sum(block.seconds for block in read_blocks(path)) == pytest.approx(2 * seconds, abs=0.2)

    path = encode(tmp_path / "a.m4a", "aac", 44_100, "mono")
    data = path.read_bytes()
    path.write_bytes(data[:4_000] + b"\xff" * 3_000 + data[7_000:])
    with pytest.raises(RecognizerError, match=r"a\.m4a: "):
        list(read_blocks(path))


@pytest.mark.parametrize("rates", list(permutations([8_000, 16_000, 44_100], 2)))
def test_a_change_of_rate_keeps_each_seconds_length(rates):
    resampler = Resampler(8_000)
    pieces = [resampler.feed(Audio(np.zeros(rate, np.float32), rate)) for rate in rates]
    assert len(np.concatenate([*pieces, resampler.flush()])) == 16_000


@pytest.mark.parametrize("source", [8_000, 11_025, 44_100, 47_999, 48_000])
@pytest.mark.parametrize("rate", [8_000, 16_000])
def test_a_stream_is_resampled_at_once_and_as_the_whole_would_be(source, rate):
    chance, resampler = np.random.default_rng(0), Resampler(rate)
    hiss, edges = chance.normal(0, 0.1, 2 * source), np.sort(chance.integers(2 * source, size=80))
    whole = Audio(hiss.astype(np.float32), source)
    pieces = [resampler.feed(Audio(each, source)) for each in np.split(whole.samples, edges)]
    assert max(edges / source - np.cumsum(list(map(len, pieces[:-1]))) / rate) < 0.013
    streamed = np.concatenate([*pieces, resampler.flush()])
    np.testing.assert_allclose(streamed, whole.at(rate), atol=2e-6)


SPEECH = tunes.say("rise").samples
ROAR = np.random.default_rng(0).normal(0, 0.05, len(SPEECH))


@pytest.mark.parametrize(
    ("tracks", "default", "share"),
    [
        ([[SPEECH, -SPEECH]], None, 1),
        ([[0 * SPEECH, SPEECH]], None, 0.5),
        ([[SPEECH + 0.4, SPEECH - 0.1]], None, 1),
        ([[0 * SPEECH], [SPEECH]], 0, 1),
        ([[ROAR], [SPEECH]], 1, 1),
        ([[SPEECH], [ROAR]], None, 1),
    ],
    ids=["opposite phase", "one side", "offset", "silent track", "default track", "first track"],
)
def test_the_speech_is_found_however_it_was_wired(tmp_path, tracks, default, share):
    with av.open(tmp_path / "a.mkv", "w") as container:
        layouts = [("mono", "stereo")[len(track) - 1] for track in tracks]
        streams = [container.add_stream("pcm_s24le", tunes.RATE, layout=each) for each in layouts]
        if default is not None:
            streams[default].disposition = av.stream.Disposition.default
        for stream, track, layout in zip(streams, tracks, layouts, strict=True):
            container.mux(encoded(stream, np.transpose(track), layout))
    (heard,) = read_blocks(tmp_path / "a.mkv")
    np.testing.assert_allclose(heard.samples, share * SPEECH, atol=1e-3)


def test_live_channels_in_opposite_phase_do_not_cancel():
    pcm = np.round(np.c_[SPEECH, -SPEECH] * 32_768).astype("<i2")
    decoder = PcmDecoder(tunes.RATE, 2)
    heard = [decoder.decode(piece.tobytes()).samples for piece in np.array_split(pcm, 50)]
    np.testing.assert_allclose(np.concatenate(heard), SPEECH, atol=1e-4)
