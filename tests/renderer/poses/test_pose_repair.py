import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from renderer.poses.hands import bones_of, length
from renderer.poses.mirroring import mirrored
from renderer.poses.reading import read_pose
from renderer.poses.rest import REST
from renderer.poses.skeleton import ELBOWS, FACE, FACE_POINTS, HANDS, SHOULDERS, WRISTS
from tests.renderer.poses.acting import acted, right_hand, store
from tests.shared_data import shared

RIGHT, LEFT = HANDS
STROKE = slice(28, 50)
BONES = length(bones_of(REST[RIGHT]))
POINTING = (1, 0, 1, 1, 1)
CHIN, FOREHEAD = FACE_POINTS["oval"][[18, 0]]


@pytest.fixture
def clean(tmp_path):
    return lambda frames, **how: read_pose(store(tmp_path / "sign.pose", frames, **how))


def error(posed, truth, part=RIGHT):
    return length((posed.landmarks - truth)[STROKE, part, :2]).max()


def two_handed(start=(-0.6, 0.3), end=(-0.4, 0.1), curls=POINTING):
    frames = acted(start, end, curls=curls)
    left = np.r_[ELBOWS[1], WRISTS[1], LEFT]
    frames[:, left] = mirrored(frames)[:, left]
    return frames


def resize(frames, part, factor, about):
    frames[:, part] += (frames[:, part] - frames[:, about, None]) * (factor - 1)


def test_five_missing_frames_are_carried_along_the_arm(clean):
    truth = acted()
    truth[35:42, np.r_[WRISTS[0], RIGHT], 1] -= 0.15 * np.sin(np.linspace(0, np.pi, 7))[:, None]
    frames = truth.copy()
    frames[36:41, RIGHT] = np.nan
    posed = clean(frames)
    assert error(posed, truth) < 0.03
    assert posed.problems == ()


def test_a_gap_with_no_arm_either_is_bridged(clean):
    frames = acted()
    frames[36:41, np.r_[WRISTS[0], ELBOWS[0], RIGHT]] = np.nan
    assert error(clean(frames), acted()) < 0.03


def test_a_hand_that_turns_unseen_keeps_its_size(clean):
    frames = acted()
    turned = Rotation.from_euler("y", -170, degrees=True).apply(right_hand())
    frames[40:52, RIGHT] = frames[40:52, WRISTS[0], None] + turned
    frames[35:40, RIGHT] = np.nan
    hands = clean(frames).landmarks[33:42, RIGHT]
    np.testing.assert_allclose(length(hands[:, 5] - hands[:, 17]), 0.175, atol=0.01)
    assert length(np.diff(hands, axis=0)).max() < 0.2


def test_a_lost_hand_keeps_its_shape_while_raised_and_is_reported(clean):
    truth = acted(curls=POINTING)
    frames = truth.copy()
    frames[38:, RIGHT] = np.nan
    posed = clean(frames)
    assert error(posed, truth) < 0.03
    np.testing.assert_allclose(posed.landmarks[-1], REST, atol=0.005)
    (problem,) = posed.problems
    assert problem.startswith("the right hand is missing in 5")


def test_a_hand_never_seen_hangs_and_is_reported(clean):
    frames = two_handed()
    frames[:, LEFT] = np.nan
    posed = clean(frames)
    assert np.abs(posed.landmarks[:, LEFT] - REST[LEFT]).max() < 0.005
    assert posed.problems[0].startswith("the left arm is raised but its hand is never seen")


def test_arms_below_the_picture_come_from_rest_and_return(clean):
    frames = acted()
    frames[frames[..., 1] > 0.65] = np.nan
    landmarks = clean(frames).landmarks
    np.testing.assert_allclose(landmarks[[0, -1]], [REST, REST], atol=0.005)
    assert length(np.diff(landmarks[:, WRISTS[0]], axis=0)).max() < 0.25
    arm = landmarks[40, [SHOULDERS[0], ELBOWS[0], WRISTS[0]]]
    np.testing.assert_allclose(length(np.diff(arm, axis=0)), [0.8, 0.73], atol=0.02)
    assert arm[1, 1] > 0.5


def test_swapped_hands_are_put_back(clean):
    truth = two_handed()
    frames = truth.copy()
    frames[33:42, RIGHT], frames[33:42, LEFT] = truth[33:42, LEFT], truth[33:42, RIGHT]
    posed = clean(frames)
    assert max(error(posed, truth, hand) for hand in HANDS) < 0.03
    assert posed.problems == ("the left and right hands were confused in some frames",)


@pytest.mark.parametrize("aside", [0, 0.08])
def test_one_hand_found_twice_counts_once(clean, aside):
    truth = two_handed((-0.25, 0.3), (-0.2, 0.2))
    frames = truth.copy()
    frames[35:42, LEFT] = truth[35:42, RIGHT] + aside
    posed = clean(frames)
    assert max(error(posed, truth, hand) for hand in HANDS) < 0.03


@pytest.mark.parametrize("part", [RIGHT, FACE, np.r_[WRISTS[0], RIGHT]])
def test_a_single_wild_frame_is_removed(clean, part):
    frames = acted()
    frames[40, part] += 0.4
    assert error(clean(frames), acted(), part) < 0.03


def test_jitter_goes_and_a_flick_of_a_finger_stays(clean):
    frames = acted((-0.5, 0.3), (-0.5, 0.3), curls=(1,) * 5)
    frames[44:46, RIGHT] = frames[44:46, WRISTS[0], None] + right_hand(POINTING)
    flicked = frames[44, RIGHT][8, 1]
    frames[:, RIGHT] += np.random.default_rng(0).normal(0, 0.005, (len(frames), 21, 3))
    hands = clean(frames).landmarks[:, RIGHT]
    shake = [length(np.diff(h[28:42, :, :2], axis=0)).mean() for h in (frames[:, RIGHT], hands)]
    assert shake[1] < 0.6 * shake[0]
    np.testing.assert_allclose(hands[44:46, 8, 1], flicked, atol=0.03)
    assert hands[43, 8, 1] > flicked + 0.25


@pytest.mark.parametrize("place", [CHIN, FOREHEAD, FACE_POINTS["lips"][0]])
@pytest.mark.parametrize(
    ("hand_size", "head_size", "neck"), [(0.75, 1.15, 0.1), (1.3, 0.85, -0.08)]
)
def test_a_fingertip_stays_on_the_face_of_another_build(clean, place, hand_size, head_size, neck):
    frames = acted((-0.2, 0), (-0.2, 0), curls=POINTING)
    resize(frames, RIGHT, hand_size, WRISTS[0])
    resize(frames, FACE, head_size, CHIN)
    frames[:, FACE, 1] += neck
    frames[20:58, np.r_[WRISTS[0], RIGHT]] += frames[40, place] - frames[40, RIGHT][8]
    pose = clean(frames).landmarks[40]
    assert length(pose[RIGHT][8, :2] - pose[place, :2]) < 0.03
    assert pose[RIGHT, 2].max() < pose[FACE, 2].min()
    np.testing.assert_allclose(pose[FACE], REST[FACE], atol=0.005)
    np.testing.assert_allclose(length(bones_of(pose[RIGHT])), BONES, atol=1e-3)


@pytest.mark.parametrize("hand_size", [0.75, 1.3])
@pytest.mark.parametrize("front", [0, 1])
def test_hands_of_another_size_still_meet_with_the_same_one_in_front(clean, hand_size, front):
    frames = two_handed((-0.5, 0.5), (-0.5, 0.5))
    sideways = Rotation.from_euler("z", 70, degrees=True).apply(right_hand(POINTING)) * hand_size
    frames[20:58, RIGHT] = sideways - sideways[8] + [0, 0.2, -0.6]
    frames[20:58, LEFT] = frames[20:58, RIGHT] * [-1, 1, 1]
    frames[20:58, HANDS[front], 2] -= 0.15
    frames[:, WRISTS] = frames[:, [RIGHT.start, LEFT.start]]
    pose = clean(frames).landmarks[40]
    assert length(pose[RIGHT][8, :2] - pose[LEFT][8, :2]) < 0.02
    assert pose[HANDS[front]][8, 2] < pose[HANDS[1 - front]][8, 2] - 0.03


def test_a_tilted_camera_is_levelled(clean):
    tilted = acted() @ Rotation.from_euler("z", 9, degrees=True).as_matrix()
    assert error(clean(tilted), acted(), slice(FACE.start, None)) < 0.03


def test_expression_and_head_movement_are_kept(clean):
    frames = acted()
    face, lids = REST.copy(), FACE_POINTS["left eye"]
    face[np.r_[FACE_POINTS["right brow"], FACE_POINTS["left brow"]], 1] -= 0.03
    face[np.r_[FACE_POINTS["mouth"][11:], FACE_POINTS["lips"][11:]], 1] += 0.04
    face[lids[1:8], 1] = face[lids[:8:-1], 1]
    turn = Rotation.from_euler("yz", [20, 8], degrees=True)
    frames[STROKE, FACE] = turn.apply(face[FACE] - face[CHIN]) + face[CHIN]
    np.testing.assert_allclose(
        clean(frames).landmarks[40, FACE, :2], frames[40, FACE, :2], atol=0.012
    )


def test_a_head_tilted_throughout_a_trimmed_sign_stays_tilted(clean):
    frames = acted()[STROKE]
    turn = Rotation.from_euler("z", 20, degrees=True)
    frames[:, FACE] = turn.apply(REST[FACE] - REST[CHIN]) + REST[CHIN]
    pose = clean(frames).landmarks[10]
    x, y, _ = pose[FOREHEAD] - pose[CHIN]
    assert np.degrees(np.arctan2(x, -y)) == pytest.approx(20, abs=1)


def test_real_signers_all_get_one_build_and_hands_in_front():
    paths = sorted(shared("signs/asl-pose").glob("*.pose"))[1::3]
    paths += sorted(shared("signs/asl-alphabet/ase").glob("*.pose"))[::4]
    for path in paths:
        landmarks = read_pose(path).landmarks
        for hand, wrist in zip(HANDS, WRISTS, strict=True):
            np.testing.assert_allclose(length(bones_of(landmarks[:, hand])) / BONES, 1, atol=0.02)
            np.testing.assert_array_equal(landmarks[:, hand.start], landmarks[:, wrist])
            assert length(np.diff(landmarks[:, wrist, :2], axis=0)).max() < 0.6, path
            assert landmarks[landmarks[:, wrist, 1] < 0.9, hand, 2].max(initial=-1) < -0.3


@pytest.mark.parametrize(
    ("word", "tip", "height"), [("father", 4, -0.82), ("know", 12, -0.85), ("eat", 8, -0.47)]
)
def test_real_signs_reach_their_place_on_the_face(word, tip, height):
    landmarks = read_pose(shared(f"signs/asl-pose/{word}.pose")).landmarks
    tips = landmarks[:, RIGHT.start + tip, :2] - (landmarks - REST)[:, FACE, :2].mean(axis=1)
    assert ((abs(tips[:, 1] - height) < 0.08) & (abs(tips[:, 0]) < 0.23)).sum() >= 4
