import numpy as np
import pytest

from renderer.errors import RendererError
from renderer.packs.pack import Part
from renderer.packs.preparing import prepare
from renderer.space import WRIST
from renderer.splitting.recordings import (
    MAX_SENTENCE_SECONDS,
    MIN_SPAN_SECONDS,
    Split,
    split_recording,
)
from tests.renderer.filming import blank_clip, draw_signer, write_clip
from tests.renderer.splitting.acting import PUSH, REST, SWEEP, WAVE, act


@pytest.fixture(scope="module")
def sentence(tmp_path_factory):
    arms, strokes = act([PUSH, WAVE, SWEEP], before=0.4, after=0.4, rate=25)
    images = [draw_signer(wrist, (320, 240)) for wrist in arms[:, 0, WRIST]]
    return write_clip(tmp_path_factory.mktemp("films") / "sentence.mp4", images, 25), strokes


def test_a_filmed_sentence_is_split_at_its_strokes(sentence):
    path, strokes = sentence
    split = split_recording(path, ["PUSH", "WAVE", "SWEEP"])
    assert not split.is_guess
    assert split.seconds == pytest.approx(3.9, abs=0.05)
    assert np.array(split.spans) == pytest.approx(strokes, abs=0.25)


def test_the_shortest_span_makes_a_take_without_margins(sentence, tmp_path):
    stroke = 46 / 30, 46 / 30 + MIN_SPAN_SECONDS
    part = Part(start=stroke[0], end=stroke[1], stroke=stroke)
    phases = prepare(sentence[0], part, tmp_path / "take").footage.phases
    assert (phases.stroke_first, phases.stroke_last) == (0, 5)


def test_a_film_with_no_signing_is_divided_equally(tmp_path):
    nobody = blank_clip(tmp_path / "nobody.mp4", 30)
    idle = write_clip(tmp_path / "idle.mp4", [draw_signer(np.array(REST), (320, 240))] * 30)
    for path in (nobody, idle):
        assert split_recording(path, ["A", "B"]) == Split(1, ((0, 0.5), (0.5, 1)), is_guess=True)


@pytest.mark.parametrize("frames", [1, 17])
def test_a_film_too_short_for_its_signs_is_refused(tmp_path, frames):
    with pytest.raises(RendererError, match="too short for 3 signs"):
        split_recording(blank_clip(tmp_path / "short.mp4", frames), ["A", "B", "C"])


def test_a_film_past_the_limit_is_refused(tmp_path):
    images = [np.zeros((48, 64, 3), np.uint8)] * (MAX_SENTENCE_SECONDS + 1)
    with pytest.raises(RendererError, match="over the limit of 40 s"):
        split_recording(write_clip(tmp_path / "long.mp4", images, rate=1), ["A"])


def test_a_film_that_was_cut_short_is_refused(sentence, tmp_path):
    whole = sentence[0].read_bytes()
    (path := tmp_path / "half.mp4").write_bytes(whole[: len(whole) // 2])
    with pytest.raises(RendererError, match="cut short"):
        split_recording(path, ["A", "B"])
