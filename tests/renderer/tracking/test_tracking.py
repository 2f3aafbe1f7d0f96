from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from renderer.canvas import FPS, HEIGHT, WIDTH
from renderer.space import ELBOW, PALM, RAISED_DEPTH, WRIST
from renderer.tracking.tracks import Lost, track
from renderer.video.clips import read_pictures
from tests.renderer.filming import SECONDS, STROKE, draw_signer, film, wrist_at
from tests.renderer.reference import TOLERANCE, Reference, on_canvas
from tests.shared_data import shared


def tracked(images):
    return track(cv2.cvtColor(image, cv2.COLOR_RGB2YUV_I420) for image in images)


def wrists_during(start, end):
    return np.array(
        [wrist_at(frame / FPS) for frame in range(round(start * FPS), round(end * FPS))]
    )


def moved(image, scale, x, y):
    """With the signer `scale` times as large, and the middle of the shoulders at `x` and `y`."""
    matrix = np.array([(scale, 0, x - scale * WIDTH / 2), (0, scale, y - scale * 0.42 * HEIGHT)])
    return cv2.warpAffine(image, matrix, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)


def distances(found, true):
    return np.linalg.norm(found - true, axis=-1)


@pytest.mark.parametrize(("rate", "size"), [(30, (320, 240)), (15, (360, 480)), (50, (400, 300))])
def test_one_arm_is_followed_while_the_other_hangs(tmp_path, rate, size):
    tracks = track(read_pictures(film(tmp_path / "a.mp4", rate, size)))
    assert tracks.arms.shape == (round(SECONDS * FPS), 2, 3, 2)
    assert tracks.signer.shoulder_width == pytest.approx(160, rel=0.08)
    assert distances(np.array([tracks.signer.x, tracks.signer.y]), (320, 0.42 * 480)) < 12
    stroke = tracks.arms[round(STROKE[0] * FPS) : round(STROKE[1] * FPS), 0]
    wrists, elbow = wrists_during(*STROKE), np.array([-0.64, 0.8])
    palms = wrists + 0.2 * (wrists - elbow) / distances(wrists, elbow)[:, None]
    for joint, true in ((ELBOW, elbow), (WRIST, wrists), (PALM, palms)):
        assert distances(stroke[:, joint], true).mean() < TOLERANCE
    assert tracks.arms[:, 1, WRIST, 1].min() > RAISED_DEPTH
    assert tracks.arms[[0, -1], 0, WRIST, 1].min() > RAISED_DEPTH


@pytest.mark.parametrize("frames", [3, 4, 24])
def test_a_clip_may_start_and_end_with_the_hand_up(frames):
    wrists = wrists_during(*STROKE)[:frames]
    tracks = tracked(map(draw_signer, wrists))
    assert distances(tracks.arms[:, 0, WRIST], wrists).max() < TOLERANCE


def test_a_rising_hand_is_followed_without_lag():
    wrists = wrists_during(0.3, 1.1)
    depths = tracked(map(draw_signer, wrists)).arms[:, 0, WRIST, 1]
    assert np.argmax(depths < 0.6) == pytest.approx(np.argmax(wrists[:, 1] < 0.6), abs=1)


def test_a_left_handed_signer_is_followed():
    wrists = wrists_during(*STROKE)
    tracks = tracked(draw_signer(wrist)[:, ::-1] for wrist in wrists)
    assert distances(tracks.arms[:, 1, WRIST], wrists * (-1, 1)).max() < TOLERANCE
    assert tracks.arms[:, 0, WRIST, 1].min() > RAISED_DEPTH


@pytest.mark.parametrize(("scale", "x", "y"), [(0.4, 150, 300), (0.7, 450, 150), (1.7, 320, 290)])
def test_place_and_size_follow_the_framing(scale, x, y):
    images = [draw_signer(wrist) for wrist in wrists_during(1.2, 1.5)]
    usual = tracked(images).signer
    signer = tracked(moved(image, scale, x, y) for image in images).signer
    assert signer.shoulder_width == pytest.approx(usual.shoulder_width * scale, rel=0.04)
    assert distances(np.array([signer.x, signer.y]), (x, y)) < 0.08 * signer.shoulder_width


def test_an_arm_that_leaves_a_picture_cut_off_at_the_chest_hangs():
    images = [draw_signer(wrist) for wrist in wrists_during(0.3, 1.3)]
    for image in images:
        image[310:] = 0
    depths = tracked(images).arms[:, :, WRIST, 1]
    assert min(depths[:6, 0].min(), depths[:, 1].min()) > RAISED_DEPTH
    assert depths[-1, 0] == pytest.approx(0.3, abs=TOLERANCE)


def test_a_clip_may_open_on_black():
    wrists = wrists_during(*STROKE)
    tracks = tracked([np.zeros((HEIGHT, WIDTH, 3), np.uint8)] * 4 + [*map(draw_signer, wrists)])
    assert distances(tracks.arms[6:, 0, WRIST], wrists[2:]).max() < TOLERANCE
    assert tracks.arms[:, 1, WRIST, 1].min() > RAISED_DEPTH


def test_a_clip_with_nobody_in_it_is_lost():
    blotches = np.random.default_rng(0).integers(256, size=(12, 16, 3), dtype=np.uint8)
    title = np.full((HEIGHT, WIDTH, 3), 230, np.uint8)
    cv2.putText(title, "Lesson 8", (60, 260), cv2.FONT_HERSHEY_SIMPLEX, 3, (20, 20, 90), 6)
    assert isinstance(tracked([np.full_like(title, 90)] * 3), Lost)
    assert isinstance(tracked([cv2.resize(blotches, (WIDTH, HEIGHT))] * 3), Lost)
    assert isinstance(tracked([title] * 3), Lost)


def test_a_signer_who_is_gone_for_most_of_the_clip_is_lost():
    image = draw_signer(wrist_at(1))
    assert isinstance(tracked([image] * 4 + [np.full_like(image, 90)] * 12), Lost)


def test_threads_do_not_disturb_each_other():
    clips = [[*map(draw_signer, wrists_during(start, start + 0.3))] for start in (0.2, 0.7, 1.4)]
    with ThreadPoolExecutor(3) as pool:
        for together, clip in zip(pool.map(tracked, clips), clips, strict=True):
            np.testing.assert_allclose(together.arms, tracked(clip).arms, atol=1e-3)


@pytest.mark.parametrize("clips", ["tsl-video", "asl-video"])
def test_real_clips_are_followed(clips):
    shared(f"signs/tracks/{clips}")
    errors = []
    for path in sorted(shared(f"signs/{clips}").glob("*.mp4"))[::45]:
        tracks = track(read_pictures(path))
        reference = Reference(path, len(tracks.arms))
        errors += list(reference.errors(on_canvas(tracks)[:, :, WRIST]))
        assert tracks.signer.shoulder_width == pytest.approx(reference.shoulder_width, rel=0.12)
    assert np.mean(np.array(errors) <= TOLERANCE) >= 0.85
