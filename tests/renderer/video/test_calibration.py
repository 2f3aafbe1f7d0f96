"""Calibration is given the drawn signer's true place, so that these tests are of it alone."""

import cv2
import numpy as np
import pytest
from PIL import Image

from renderer.canvas import HEIGHT, WIDTH
from renderer.imaging import from_image, small_luma, to_image
from renderer.space import BACKDROP, ORIGIN, SHOULDER_PIXELS, arms_from_wrists, to_canvas
from renderer.tracking.signer import Signer
from renderer.tracking.tracks import Tracks
from renderer.video.activity import change
from renderer.video.calibration import Calibration
from renderer.video.film import zoomed
from renderer.video.framing import frame, reach
from renderer.video.light import light_for
from renderer.video.morphing import End, morph
from renderer.video.scene import CANVAS
from renderer.video.setting import survey
from tests.renderer.filming import draw_signer

CLOTH, SKIN = (70, 100, 85), (225, 175, 145)
RESTING = (-0.62, 1.45)


def arms_at(wrist):
    return arms_from_wrists(np.array([wrist, (0.62, 1.45)], np.float32))


def calibrated(wrist=(-0.3, 0.3), scale=1.0, shift=(0, 0), cloth=CLOTH, retouch=None):
    """The RGB picture of the raised hand, and the calibration that made it."""
    warp = np.array([[scale, 0, shift[0]], [0, scale, shift[1]]], float)
    wrists, pictures = [RESTING, RESTING, wrist, RESTING], []
    for each in wrists:
        wide = draw_signer(np.array(each), (2 * WIDTH, HEIGHT))
        from_wide = warp - [[0, 0, scale * WIDTH / 2], [0, 0, 0]]
        image = cv2.warpAffine(wide, from_wide, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
        is_cloth = np.abs(image.astype(int) - CLOTH).sum(axis=2, keepdims=True) < 12
        image = np.where(is_cloth, cloth, image).astype(np.uint8)
        if retouch:
            retouch(image)
        pictures.append(from_image(Image.fromarray(image)))
    signer = Signer(*warp @ (WIDTH / 2, 0.42 * HEIGHT, 1), scale * HEIGHT / 3)
    arms = np.array([arms_at(each) for each in wrists])
    setting = survey(dict(enumerate(pictures)), CANVAS, Tracks(signer, arms), range(2, 3))
    calibration = Calibration(setting, signer, arms[2:3])
    picture = calibration.apply(zoomed(pictures[2], calibration.zoom), arms[2])
    return np.asarray(to_image(picture)).astype(int), calibration


def is_skin(image):
    return (image[..., 0] > 170) & (image[..., 0] - image[..., 2] > 40)


def lettered(place):
    return lambda image: cv2.putText(image, "SCHOOL", place, 0, 0.8, (255, 255, 255), 2)


def white_pixels(image):
    return np.count_nonzero(image.min(axis=2) > 200)


@pytest.mark.parametrize(
    ("scale", "shift", "cloth"),
    [
        (0.6, (40, 120), CLOTH),
        (1.1, (-90, 10), (0, 220, 140)),
        (0.8, (150, 40), np.linspace(110, 170, WIDTH)[:, None]),
        (0.9, (30, 30), (20, 20, 20)),
        (0.9, (30, 30), (0, 0, 0)),
    ],
)
def test_any_place_size_and_plain_backdrop_give_the_same_picture(scale, shift, cloth):
    usual, _ = calibrated()
    image, calibration = calibrated(scale=scale, shift=shift, cloth=cloth)
    assert np.abs(image[:, :120] - BACKDROP).max() <= 3
    assert np.abs(image - usual).mean() < 3
    assert is_skin(image).sum() == pytest.approx(is_skin(usual).sum(), rel=0.12)
    shoulders = to_canvas(calibration.placed(np.array([[-0.5, 0], [0.5, 0]], np.float32)))
    assert shoulders.mean(axis=0) == pytest.approx(ORIGIN)
    assert np.ptp(shoulders[:, 0]) == pytest.approx(SHOULDER_PIXELS)


@pytest.mark.parametrize("cloth", [CLOTH, (0, 0, 0)])
def test_a_hand_outside_the_usual_space_is_not_cut(cloth):
    skin = is_skin(calibrated((-1.9, 0.2), scale=0.6, shift=(160, 150), cloth=cloth)[0])
    assert not skin[:, 0].any()
    assert skin[:, :70].any()


def test_the_signer_is_moved_to_make_room_for_the_hands_and_reduced_only_if_that_fails():
    signer = Signer(320, 240, 82)
    high, spread = [arms_at((-0.5, -1.4))], [arms_at((-1.9, 0.2)), arms_at((1.9, 0.2))]
    for arms, is_reduced in (high, False), (spread, True):
        hands = reach(signer, np.array(arms))
        framing = frame(signer, [hands])
        assert CANVAS.grown(0.01).holds(framing.of(hands))
        assert (framing.zoom < 2) == is_reduced


@pytest.mark.parametrize("place", [(8, 24), (530, 470), (265, 440), (430, 300)])
def test_a_publisher_s_mark_is_shown_whole_wherever_it_was(place):
    alone = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    lettered(place)(alone)
    image, calibration = calibrated(scale=0.8, shift=(64, 40), retouch=lettered(place))
    (box,) = calibration.marks
    assert white_pixels(image[box.grown(30).slices]) == pytest.approx(white_pixels(image), rel=0.02)
    assert white_pixels(image) == pytest.approx(white_pixels(alone) * calibration.zoom**2, rel=0.25)


def test_black_bars_go_but_lettering_in_them_and_a_solid_logo_stay():
    def retouch(image):
        image[:50] = image[440:] = image[:, :30] = 0
        lettered((40, 470))(image)
        cv2.circle(image, (600, 90), 20, (250, 30, 30), -1)

    image, calibration = calibrated(scale=0.7, shift=(96, 90), retouch=retouch)
    assert len(calibration.marks) == 2
    assert white_pixels(image) > 500
    assert np.count_nonzero((image[..., 0] > 200) & (image[..., 1] < 80)) > 600
    for box in calibration.marks:
        image[box.slices] = BACKDROP
    assert np.abs(image[:, :130] - BACKDROP).max() <= 3
    assert np.abs(image[:, 500:] - BACKDROP).max() <= 3


def test_bold_lettering_does_not_stain_the_backdrop():
    def retouch(image):
        cv2.putText(image, "ACME", (4, 460), 0, 2.2, (255, 255, 255), 8)

    image, calibration = calibrated(scale=0.8, shift=(64, 40), retouch=retouch)
    (box,) = calibration.marks
    image[box.slices] = BACKDROP
    assert np.abs(image[:, :170] - BACKDROP).max() <= 3


def test_a_hand_that_signs_at_the_hip_is_within_reach():
    stroke = np.array([arms_at((-0.5, depth)) for depth in (0.6, 0.9, 1.2, 1.2)])
    assert reach(Signer(0, 0, 1), stroke).bottom > 1.7


def test_a_busy_background_or_one_like_the_skin_is_kept():
    blocks = np.random.default_rng(0).integers(30, 160, (12, 16, 3)).repeat(40, 0).repeat(40, 1)
    for cloth in blocks, (215, 170, 145):
        image, _ = calibrated(cloth=cloth)
        assert np.abs(image[100:300, 40:120] - BACKDROP).mean() > 20


def test_a_cast_is_corrected_and_a_dark_face_stays_dark():
    def corrected(yuv):
        return light_for(np.array(yuv, np.float32)) @ np.subtract(yuv, (16, 128, 128))

    assert corrected((160, 113, 146)) == pytest.approx([144, -15, 18], abs=0.5)
    luma, blue, red = corrected((210, 130, 130))
    assert luma < 175
    assert blue < -8 < 10 < red
    assert corrected((70, 120, 139))[0] <= 1.2 * 54 + 0.1


def test_one_finger_that_bends_ends_a_hold_and_a_slow_drift_does_not():
    def luma(finger, drift=0.0):
        image = np.full((HEIGHT, WIDTH, 3), (40, 60, 140), np.uint8)
        cv2.circle(image, (290, 260), 20, SKIN, -1)
        cv2.line(image, (290, 260), (290, 260 - finger), SKIN, 8)
        image = cv2.warpAffine(image, np.array([[1, 0, drift], [0, 1, 0]]), (WIDTH, HEIGHT))
        return small_luma(from_image(Image.fromarray(image)))

    arms = arms_at((-0.25, 0.35))
    assert change(luma(42), luma(42, drift=0.5), arms) < 1 < change(luma(42), luma(36), arms)


def test_in_a_bridge_one_solid_hand_travels_and_the_mark_stays():
    wrists, ends = [(-1.0, 0.1), (-0.1, 0.6)], []
    for wrist in wrists:
        image, calibration = calibrated(wrist, retouch=lettered((270, 400)))
        picture = from_image(Image.fromarray(image.astype(np.uint8)))
        ends.append(End(picture, arms_at(wrist)[None], [box.edges for box in calibration.marks]))
    pictures = [ends[0].picture, *morph(*ends, 7), ends[1].picture]
    images = [np.asarray(to_image(picture)).astype(int) for picture in pictures]
    hands = [np.argwhere(is_skin(image)[205:440]) for image in images]
    assert min(map(len, hands)) > 0.6 * len(hands[0])
    assert max(np.ptp(hand, axis=0).max() for hand in hands) < 90
    across = np.diff([hand[:, 1].mean() for hand in hands])
    assert 0 < across.min() < across.max() < 45
    assert np.abs(images[4][:190] - images[0][:190])[:, 240:].max() < 40  # the face
    assert white_pixels(images[4][400:440]) > 0.9 * white_pixels(images[0][400:440])


@pytest.mark.parametrize("seed", range(25))
def test_whatever_the_tracker_reports_gives_pictures(seed):
    chance = np.random.default_rng(seed)
    width, height = chance.choice([(WIDTH, HEIGHT), (WIDTH, 40), (60, HEIGHT), (270, HEIGHT)])
    frame = CANVAS.inset((WIDTH - width) / 2, (HEIGHT - height) / 2)
    image = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    image[frame.slices] = draw_signer(np.array(RESTING), (width, height))
    lettered(chance.integers(0, 480, 2).tolist())(image)
    picture = from_image(Image.fromarray(image))
    signer = Signer(*chance.uniform(-100, 740, 2), chance.uniform(20, 500))
    arms = chance.normal(0.4, chance.choice([0, 0.5, 2]), (3, 2, 3, 2)).astype(np.float32)
    setting = survey({0: picture, 2: picture}, frame, Tracks(signer, arms), range(3))
    calibration = Calibration(setting, signer, arms)
    made = calibration.apply(zoomed(picture, calibration.zoom), arms[0])
    marks = [box.edges for box in calibration.marks]
    assert all(CANVAS.holds(box) for box in calibration.marks)
    ends = End(made, calibration.placed(arms[:2]), marks), End(picture, arms[1:])
    assert [each.shape for each in morph(*ends, 2)] == [picture.shape] * 2
