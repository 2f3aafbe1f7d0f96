import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from renderer.bridging import glide
from renderer.poses.blending import between
from renderer.poses.hands import TIPS, bones_of, length
from renderer.poses.mirroring import mirrored
from renderer.poses.rest import REST
from renderer.poses.skeleton import ELBOWS, FACE_POINTS, HANDS, WRISTS, arms_of
from renderer.space import HANGING
from tests.renderer.poses.acting import acted, right_hand

RIGHT = HANDS[0]
BONES = length(bones_of(REST[RIGHT]))


def holding(hand, wrist=(-0.3, 0.2, -0.6)):
    pose = REST.copy()
    pose[RIGHT] = hand + wrist
    pose[WRISTS[0]] = wrist
    return pose[None]


def palm_side(hands):
    return np.cross(hands[..., 5, :] - hands[..., 17, :], hands[..., 9, :] - hands[..., 0, :])


def test_the_resting_signer_hangs_and_is_symmetric():
    np.testing.assert_allclose(arms_of(REST), HANGING, atol=1e-6)
    np.testing.assert_allclose(mirrored(REST), REST, atol=1e-6)
    # The right palm faces the thigh, with the thumb in front, and its fingers curl that way.
    assert palm_side(right_hand())[2] < 0 < palm_side(REST[RIGHT])[0]
    assert REST[RIGHT][5, 2] < REST[RIGHT][17, 2]
    assert REST[RIGHT][12, 0] > REST[RIGHT][9, 0]


def test_mirroring_swaps_hands_and_sides_of_the_face():
    frames = acted()
    frames[:, FACE_POINTS["right brow"], 1] -= 0.03
    other = mirrored(frames)
    np.testing.assert_array_equal(other[:, HANDS[1]], frames[:, RIGHT] * [-1, 1, 1])
    assert (other[:, FACE_POINTS["left brow"], 1] < REST[FACE_POINTS["left brow"], 1]).all()
    np.testing.assert_array_equal(mirrored(other[None])[0], frames)


@pytest.mark.parametrize("steps", [0, 1, 9])
def test_arms_glide_with_the_hands_on_them(steps):
    before, after = acted()[36:40], acted((0.2, -0.4), (0.3, 0.5))[30:33]
    frames = between(before, after, steps)
    joints = [*ELBOWS, *WRISTS]
    assert (frames.shape, frames.dtype) == ((steps, *REST.shape), np.float32)
    path = glide(before[:, joints, :2], after[:, joints, :2], steps)
    np.testing.assert_allclose(frames[:, joints, :2], path, atol=1e-6)
    np.testing.assert_array_equal(frames[:, RIGHT.start], frames[:, WRISTS[0]])


@pytest.mark.parametrize("seed", range(12))
def test_a_hand_keeps_its_bones_through_any_turn_and_change_of_shape(seed):
    random = np.random.default_rng(seed)
    axis = random.normal(size=3)
    angle = (np.pi, 0, random.uniform(0, np.pi))[seed % 3]
    turn = Rotation.from_rotvec(axis / length(axis) * angle)
    before = holding(right_hand(random.integers(0, 2, 5)))
    after = holding(turn.apply(right_hand(random.integers(0, 2, 5))))
    frames = np.concatenate([before, between(before, after, 40), after])
    hands = frames[:, RIGHT]
    np.testing.assert_allclose(length(bones_of(hands)) / BONES, 1, atol=0.01)
    np.testing.assert_allclose(length(palm_side(hands)), length(palm_side(hands[0])), rtol=0.01)
    assert length(np.diff(hands, axis=0)).max() < 0.1
    others = between(mirrored(before), mirrored(after), 40)
    np.testing.assert_allclose(mirrored(others), frames[1:-1], atol=1e-3)


def test_a_fist_closes_towards_the_palm_and_before_the_wrist_arrives():
    after = holding(right_hand([1] * 5), (0.4, 0.2, -0.6))
    hands = between(holding(right_hand()), after, 9)[:, RIGHT]
    assert (hands[:, TIPS, 2] <= hands[:, :1, 2]).all()
    np.testing.assert_allclose(hands[-2] - hands[-2, 0], right_hand([1] * 5), atol=1e-3)
    assert hands[-2, 0, 0] < 0.36


@pytest.mark.parametrize("degrees", [170, 180, 190])
def test_a_palm_turns_round_by_way_of_the_other_hand(degrees):
    turned = Rotation.from_euler("y", degrees, degrees=True).apply(right_hand())
    (half,) = between(holding(right_hand()), holding(turned), 1)[:, RIGHT]
    assert half[5, 2] > half[17, 2] + 0.1  # the little finger is towards the viewer
