from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise

import cv2
import numpy as np
import pytest

from renderer.avatar import hands, palette
from renderer.avatar.anchors import in_pixels, locate_head
from renderer.avatar.figure import draw
from renderer.canvas import HEIGHT, WIDTH
from renderer.imaging import resized, to_image
from renderer.notation.compiling import compiled
from renderer.notation.vocabulary import BUILT_IN, Vocabulary
from renderer.poses.mirroring import mirrored
from renderer.poses.rest import REST
from renderer.poses.skeleton import ELBOWS, FACE, FACE_POINTS, HANDS, HIPS
from renderer.space import BACKDROP, SHOULDER_PIXELS, to_canvas
from tests.renderer.avatar import posing
from tests.renderer.avatar.posing import FACES, FISTS, OPEN, POINTING, holding, turned

BACK = turned(OPEN, "y", 180)


def rgb(landmarks):
    return np.asarray(to_image(draw(landmarks))).astype(int)


def luma(landmarks):
    return draw(landmarks)[:HEIGHT].astype(int)


def drawn_hands(landmarks):
    """The canvas pixels of both hands' points, once they are enlarged."""
    points = in_pixels(landmarks)
    arms = np.array([points[np.r_[hand, elbow]] for hand, elbow in zip(HANDS, ELBOWS, strict=True)])
    return hands.fitted(arms, locate_head(points))[0][:, :21, :2]


def around(image, point, reach=0):
    x, y = np.round(point).astype(int)
    return image[y - reach : y + reach + 1, x - reach : x + reach + 1]


def colour_at(image, point):
    """Which of the large areas' colours is closest."""
    names = ("PALM", "HAND_BACK", "FACE", "SHIRT", "SLEEVE")
    pixel = np.median(around(image, point, 1), axis=(0, 1))
    return min(names, key=lambda name: np.abs(pixel - getattr(palette, name)).sum())


def along(image, start, end):
    return np.array([around(image, point).item() for point in np.linspace(start, end, 60)])


def contrast(lighter, darker):
    """As WCAG defines it."""
    linear = ((np.array([lighter, darker]) / 255 + 0.055) / 1.055) ** 2.4
    return np.divide(*(linear @ (0.2126, 0.7152, 0.0722) + 0.05))


def test_a_picture_is_fresh_and_in_the_format_of_the_canvas():
    picture = draw(REST)
    assert (picture.shape, picture.dtype) == ((HEIGHT * 3 // 2, WIDTH), np.uint8)
    assert np.abs(rgb(REST)[[0, -1], [0, -1]] - BACKDROP).max() <= 2
    kept = picture.copy()
    picture[:] = 0
    assert np.array_equal(draw(REST), kept)


@pytest.mark.parametrize("side", [0, 1])
def test_a_palm_is_light_and_a_back_is_darker_with_nails(side):
    for hand, expected in ((OPEN, "PALM"), (BACK, "HAND_BACK")):
        landmarks = holding(hand, side=side)
        points, brightness = drawn_hands(landmarks)[side], luma(landmarks)
        assert colour_at(rgb(landmarks), points[[0, 13, 17]].mean(axis=0)) == expected
        for tip in (8, 12, 16, 20):
            bone = around(brightness, (points[tip - 2] + points[tip - 3]) / 2).item()
            assert (around(brightness, points[tip]).item() > bone + 15) == (hand is BACK)


@pytest.mark.parametrize("hand", [OPEN, BACK, POINTING, turned(FISTS["T"], "y", 40)])
def test_mirrored_landmarks_give_the_mirrored_hand(hand):
    landmarks = holding(hand)
    flipped = np.roll(luma(mirrored(landmarks))[:, ::-1], 1, axis=1)
    difference = np.abs(luma(landmarks) - flipped)
    assert around(difference, drawn_hands(landmarks)[0, 9], 60).max() < 40
    assert around(difference, drawn_hands(landmarks)[0, 9], 60).mean() < 0.5


def crossed(lead):
    """The index and middle fingers cross, with the index nearer by `lead`."""
    hand = posing.handshape([posing.STRAIGHT] * 4, posing.OUT, (-25, 25, -20, -35))
    hand[6:9, 2] -= lead
    return holding(hand)


@pytest.mark.parametrize(("lead", "near", "far"), [(0.06, 6, 10), (-0.06, 10, 6)])
def test_the_nearer_finger_covers_the_farther_and_is_outlined(lead, near, far):
    landmarks = crossed(lead)
    points, brightness = drawn_hands(landmarks)[0], luma(landmarks)
    whole, cut = (along(brightness, points[n - 1], points[n + 1]) for n in (near, far))
    assert whole.min() > 150
    assert cut.min() < 100


def test_fingers_that_change_places_in_depth_do_so_gradually():
    frames = [luma(crossed(lead)) for lead in np.linspace(-0.03, 0.03, 121)]
    steps = [np.abs(after - before).sum() for before, after in pairwise(frames)]
    assert max(steps) < 0.3 * np.abs(frames[-1] - frames[0]).sum()


@pytest.mark.parametrize(("depth", "expected"), [(-0.9, "HAND_BACK"), (-0.3, "PALM")])
def test_the_nearer_hand_covers_the_other(depth, expected):
    landmarks = holding(BACK, (0, 0.7, depth), 1, holding(OPEN, (0, 0.7, -0.6)))
    centre = drawn_hands(landmarks)[0, [0, 9]].mean(axis=0)
    assert colour_at(rgb(landmarks), centre - (5, 0)) == expected


@pytest.mark.parametrize(("depth", "expected"), [(-1.4, "SLEEVE"), (0.3, "PALM")])
def test_a_forearm_covers_a_hand_that_is_behind_it(depth, expected):
    landmarks = holding(OPEN, (-0.7, 0.55, depth), 1, holding(OPEN, (0, 0.7, -0.5)))
    landmarks[ELBOWS[1], :2] = 0.6, 0.55
    assert colour_at(rgb(landmarks), to_canvas(np.array([-0.06, 0.58]))) == expected


@pytest.mark.parametrize("elbow", [(-0.4, 0.1), (-0.2, 0.6), (-1.2, 0), (-0.9, -0.6)])
def test_a_sleeve_shows_against_the_trunk_wherever_the_elbow_points(elbow):
    landmarks = holding(OPEN, (-1.3, -0.8, -0.6))
    landmarks[ELBOWS[0], :2] = elbow
    image, shoulder = rgb(landmarks), np.array([-0.46, 0.05])
    for place in (shoulder, (shoulder + elbow) / 2, elbow):
        assert colour_at(image, to_canvas(np.array(place))) == "SLEEVE"
    assert colour_at(image, to_canvas(np.array([0, 0.3]))) == "SHIRT"


@pytest.mark.parametrize(("depth", "expected"), [(-0.5, "HAND_BACK"), (0.3, "FACE")])
def test_the_head_hides_only_a_hand_that_is_behind_it(depth, expected):
    landmarks = holding(BACK, (0.1, -0.42, depth))
    assert colour_at(rgb(landmarks), to_canvas(np.array([0.12, -0.58]))) == expected


def test_a_thumb_that_is_tracked_inside_the_palm_is_drawn_on_it():
    hand = posing.handshape([posing.STRAIGHT] * 4, posing.ON_PALM)
    hand[3:5, 2] = 0
    landmarks = holding(hand)
    tip = drawn_hands(landmarks)[0, 4]
    assert along(luma(landmarks), tip, np.add(tip, (0, 12))).min() < 110


def test_hands_stand_out_from_the_shirt_the_backdrop_and_the_face():
    landmarks = holding(BACK, (0, -0.2, -0.5))
    image, points = rgb(landmarks), drawn_hands(landmarks)[0]
    hand, shirt = around(image, points[[0, 9]].mean(axis=0)).ravel(), image[400, 350]
    cheek = around(rgb(REST), to_canvas(np.array([0.14, -0.55]))).ravel()
    assert contrast(hand, shirt) > 6
    assert contrast(hand, palette.SLEEVE) > 5
    assert contrast(hand, image[0, 0]) > 4
    assert contrast(hand, cheek) > 1.5
    assert along(luma(landmarks), points[11], points[11] + (9, 0)).min() < 80


def test_the_fists_of_the_alphabet_differ_at_360_lines():
    small = {
        letter: cv2.resize(draw(holding(hand))[:HEIGHT], (480, 360), interpolation=cv2.INTER_AREA)
        for letter, hand in FISTS.items()
    }
    for first, second in combinations(small, 2):
        assert (cv2.absdiff(small[first], small[second]) > 50).sum() > 60, (first, second)


@pytest.mark.parametrize("names", [[f"fs-{letter}" for letter in "ADEIKMNRSTUVWX"], "6789"])
def test_notated_letters_and_digits_that_are_alike_differ_at_360_lines(names):
    signs = Vocabulary(BUILT_IN / "en" / f"{name}.signs" for name in ("alphabet", "numbers"))
    small = {name: resized(draw(compiled(signs.find(name)).bare[0]), 480, 360) for name in names}
    for first, second in combinations(small, 2):
        assert (cv2.absdiff(small[first], small[second]) > 50).sum() > 150, (first, second)


def test_hands_are_enlarged_without_parting_fingertips_that_touch():
    pointing = turned(POINTING, "z", 70)
    right = holding(pointing, (0, 0.4, -0.6) - pointing[8])
    both = holding(OPEN, (0, 0.4, -0.6) - OPEN[4] * (-1, 1, 1), 1, right)
    points = drawn_hands(both)
    assert np.linalg.norm(points[0, 8] - points[1, 4]) < 2
    given = np.linalg.norm(OPEN[12, :2]) * SHOULDER_PIXELS
    assert np.linalg.norm(points[1, 12] - points[1, 0]) > 1.1 * given

    chin = REST[FACE_POINTS["oval"][18]]
    thumb_first = turned(OPEN, "y", -70)
    on_chin = holding(thumb_first, chin - thumb_first[4])
    assert np.linalg.norm(drawn_hands(on_chin)[0, 4] - to_canvas(chin)) < 3


def test_movement_by_a_fraction_of_a_pixel_is_drawn_evenly():
    start = holding(OPEN)
    frames = [luma(start + np.float32([n / 4 / SHOULDER_PIXELS, 0, 0])) for n in range(17)]
    for centre in (drawn_hands(start)[0, 9], to_canvas(REST[FACE].mean(axis=0))):
        steps = [around(np.abs(b - a), centre, 45).sum() for a, b in pairwise(frames)]
        assert max(steps) < 1.6 * min(steps)


def test_brows_rise_and_knit():
    def brow_height(landmarks):
        x, y = to_canvas(REST[FACE_POINTS["right brow"][3]]).astype(int)
        return -np.flatnonzero(luma(landmarks)[y - 8 : y + 7, x] < 70).mean()

    assert brow_height(FACES["raised"]) > brow_height(REST) + 3
    assert brow_height(FACES["knitted"]) < brow_height(REST) - 1


def test_the_forehead_creases_only_with_the_brows():
    def creased(landmarks, lift, reach):
        between = landmarks[[FACE_POINTS[f"{side} brow"][4] for side in ("right", "left")]]
        return (
            np.ptp(around(luma(landmarks), to_canvas(between.mean(axis=0)) - (0, lift), reach)) > 20
        )

    assert creased(FACES["raised"], 7, 2)
    assert creased(FACES["knitted"], 0, 2)
    for calm in (REST, FACES["nod"], FACES["tilt"], FACES["turn"], FACES["blink"]):
        assert not creased(calm, 7, 2)
        assert not creased(calm, 0, 2)


def test_eyes_shut_and_the_mouth_opens():
    for side in ("right", "left"):
        eye = to_canvas(REST[FACE_POINTS[f"{side} eye"]].mean(axis=0))
        assert around(luma(REST), eye, 8).max() > 200
        assert around(luma(FACES["blink"]), eye, 8).max() < 180
    mouth = to_canvas(FACES["open"][FACE_POINTS["mouth"]].mean(axis=0))
    shut, opened = ((around(luma(face), mouth, 10) < 60).sum() for face in (REST, FACES["open"]))
    assert opened > shut + 40


@pytest.mark.parametrize("degrees", [-40, -20, 20, 40])
def test_the_eyes_stay_on_a_turned_face(degrees):
    landmarks = posing.head_turned("y", degrees)
    for side in ("right", "left"):
        cheek = to_canvas(landmarks[FACE_POINTS[f"{side} eye"]].mean(axis=0)) - (0, -8)
        assert colour_at(rgb(landmarks), cheek) == "FACE"


def test_no_part_is_cut_off_by_the_painted_box():
    generator = np.random.default_rng(1)
    for _ in range(40):
        hand = turned(OPEN, "xyz", generator.uniform(-180, 180, 3))
        signer = posing.head_turned("xyz", generator.uniform(-30, 30, 3))
        landmarks = holding(hand, generator.uniform((-1.2, -0.8, -0.6), (1.2, 1, -0.6)), 0, signer)
        # The hips are not drawn, so they can stretch the box to the whole canvas.
        whole = landmarks.copy()
        whole[list(HIPS), :2] = (-3, -3), (3, 3)
        assert np.abs(luma(landmarks) - luma(whole)).max() < 40


@pytest.mark.filterwarnings("error")
def test_odd_landmarks_are_drawn_without_complaint():
    generator = np.random.default_rng(0)
    odd = [np.zeros_like(REST), holding(OPEN * 0), REST * (1, 1, 0), REST * (0, 1, 1), -REST]
    odd += [REST + shift for shift in (-50, -2, 2, 50, 3e38)]
    for scale in (1e-30, 1e-4, 0.05, 1, 1e3, 1e30):
        noise = generator.normal(size=(4, *REST.shape)) * scale
        odd += [*noise, *(REST + noise * (generator.random((4, len(REST), 1)) < 0.1))]
    for landmarks in odd:
        picture = draw(landmarks.astype(np.float32))
        assert 16 <= picture.min() <= picture.max() <= 240


def test_threads_draw_what_one_thread_draws():
    poses = [holding(hand) for hand in FISTS.values()] * 6
    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(draw, poses)), list(map(draw, poses)))
