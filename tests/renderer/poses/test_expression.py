from itertools import combinations

import numpy as np
import pytest

from renderer.avatar.figure import draw
from renderer.canvas import FPS, planes
from renderer.errors import RendererError
from renderer.imaging import resized
from renderer.poses.expression import EXPRESSIONS, expressed
from renderer.poses.rest import REST
from renderer.poses.skeleton import FACE, FACE_POINTS

CHIN = FACE_POINTS["oval"][18]


def showing(*names, frames=1, first=0, face=REST):
    weights = {name: np.ones(frames, np.float32) for name in names}
    return expressed(np.tile(face, (frames, 1, 1)), weights, first)


def apart(frames, one, other):
    """In face widths, so that the head's movement does not count."""
    width = frames[:, FACE_POINTS["oval"][8]] - frames[:, FACE_POINTS["oval"][28]]
    return np.linalg.norm(frames[:, one] - frames[:, other], axis=1) / np.linalg.norm(width, axis=1)


def brow_height(frames):
    return apart(frames, FACE_POINTS["left brow"][4], FACE_POINTS["left eye"][8])


@pytest.mark.parametrize("name", EXPRESSIONS)
def test_only_the_face_moves_and_only_with_weight(name):
    still = np.tile(REST, (4, 1, 1))
    frames = expressed(still, {name: np.array([0, 0, 1, 1], np.float32)})
    assert frames.dtype == np.float32
    assert (still == REST).all()
    assert np.abs(frames[:2] - REST).max() < 1e-6
    assert np.abs(frames[3, FACE] - REST[FACE]).max() > 0.005
    frames[:, FACE] = REST[FACE]
    assert (frames == REST).all()


def test_no_mixture_moves_the_chin_far_or_crosses_lids_or_lips():
    for names in (*combinations(EXPRESSIONS, 2), EXPRESSIONS):
        frames = showing(*names, frames=12)
        assert np.linalg.norm(frames[:, CHIN] - REST[CHIN], axis=1).max() < 0.0501, names
        for line in (FACE_POINTS["left eye"], FACE_POINTS["mouth"]):
            upper, lower = line[len(line) // 4], line[-len(line) // 4]
            assert (frames[:, lower, 1] - frames[:, upper, 1]).min() > -1e-3, names


def test_a_denied_question_shows_both():
    both = showing("yes-no", "negation", frames=2 * FPS)
    assert brow_height(both) == pytest.approx(brow_height(showing("yes-no"))[0], abs=1e-4)
    sideways = both[:, FACE_POINTS["lips"][5], 0]
    assert np.ptp(sideways) > 0.08
    assert np.abs(np.fft.rfft(sideways - sideways.mean())).argmax() == 5  # in two seconds


def test_grammar_wins_over_a_signs_own_face():
    calm = brow_height(showing())
    assert brow_height(showing("wh", "brows-up")) < 0.8 * calm
    assert brow_height(showing("yes-no", "frown")) > 1.2 * calm


def test_a_face_that_is_turned_and_raised_already_is_not_raised_twice():
    recorded = showing("brows-up", "shake", "tilt", first=3)[0] * 1.1 + 0.05
    raised = brow_height(showing("yes-no", face=recorded))
    assert raised == pytest.approx(brow_height(showing("yes-no")), abs=1e-4)


def test_calls_join():
    parts = [showing("negation", frames=7), showing("negation", frames=5, first=7)]
    assert np.concatenate(parts) == pytest.approx(showing("negation", frames=12), abs=1e-6)


def test_the_kinds_of_sentence_differ_in_a_small_still():
    faces = [showing(*names)[0] for names in ((), ("yes-no",), ("wh",), ("negation",))]
    stills = [planes(resized(draw(face), 480, 360))[0].astype(int) for face in faces]
    for one, other in combinations(stills, 2):
        assert (np.abs(one - other) > 25).sum() > 40


def test_an_unknown_expression_is_named():
    with pytest.raises(RendererError, match="unknown expression wink"):
        showing("wink")
