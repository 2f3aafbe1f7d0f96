import numpy as np
import pytest

from renderer.canvas import FPS
from renderer.tracking.tracks import track
from renderer.video.clips import read_pictures
from tests.renderer.filming import SECONDS, STROKE, draw_signer, film, wrist_at, write_clip
from tests.renderer.reference import Reference
from tests.shared_data import shared


def tracked(path):
    return track(read_pictures(path))


@pytest.mark.parametrize(("rate", "size"), [(30, (320, 240)), (15, (360, 480)), (50, (400, 300))])
def test_the_wrist_is_followed_and_the_stroke_lies_between_two_transitions(tmp_path, rate, size):
    tracks = tracked(film(tmp_path / "a.mp4", rate, size))
    first, last = (round(time * FPS) for time in STROKE)
    true = [wrist_at(frame / FPS) * 160 + (320, 0.42 * 480) for frame in range(first, last)]
    assert np.linalg.norm(tracks.wrists[first:last, 0] - true, axis=1).mean() < 0.15 * 160
    phases = tracks.phases
    assert 8 <= phases.rise <= 16 < phases.stroke_first <= first
    assert last <= phases.stroke_last < 62 <= phases.rest <= 70


def test_a_stroke_that_starts_low_and_goes_up_is_not_taken_for_the_rise(tmp_path):
    phases = tracked(film(tmp_path / "a.mp4", start=(-0.3, 0.8), end=(-0.3, 0.1))).phases
    assert phases.stroke_first <= STROKE[0] * FPS


def test_a_clip_that_stops_with_the_hand_up_keeps_its_end(tmp_path):
    tracks = tracked(film(tmp_path / "a.mp4", span=(0, STROKE[1])))
    assert tracks.phases.stroke_last == len(tracks.wrists) - 1


@pytest.mark.parametrize("span", [STROKE, (STROKE[0], SECONDS), (0, 0.4)])
def test_a_clip_with_no_rise_from_rest_is_not_cut(tmp_path, span):
    tracks = tracked(film(tmp_path / "a.mp4", span=span))
    assert tracks.phases is None
    assert tracks.failure


def test_a_left_handed_signer_is_followed(tmp_path):
    images = [draw_signer(wrist_at(frame / FPS), (320, 240))[:, ::-1] for frame in range(78)]
    right, left = tracked(write_clip(tmp_path / "a.mp4", images)).wrists[40]
    assert left[1] < 280 < 400 < right[1]


@pytest.mark.parametrize(("clips", "least_share"), [("tsl-video", 0.7), ("asl-video", 0.65)])
def test_real_clips_are_followed_and_never_cut_in_the_stroke(clips, least_share):
    shared(f"signs/tracks/{clips}")
    errors, cut = [], 0
    paths = sorted(shared(f"signs/{clips}").glob("*.mp4"))[1::15]
    for path in paths:
        tracks = tracked(path)
        reference = Reference(path, len(tracks.wrists))
        errors += list(reference.errors(tracks.wrists))
        if tracks.phases and (stroke := reference.stroke()):
            assert tracks.phases.stroke_first <= stroke[0], path
            assert tracks.phases.stroke_last >= stroke[1], path
            cut += 1
    assert cut >= 0.85 * len(paths)
    assert np.mean(np.array(errors) <= 0.15) >= least_share
