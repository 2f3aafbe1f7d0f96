import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderer.bridging import glide
from renderer.tempo import positions
from tests.benchmarks.joins import refilling_errors
from tests.shared_data import shared

BRISK, STILL = 4.0, 0.1
SIGN = np.repeat([BRISK, STILL, BRISK], [12, 30, 12]).astype(np.float32)


def moving_and_holding(tempo):
    shown = positions(SIGN, 0, len(SIGN) - 1, tempo)
    holding = np.count_nonzero((shown > 12) & (shown < 41))
    return len(shown) - holding, holding


def test_holds_are_shortened_before_movement():
    assert moving_and_holding(1) == pytest.approx((25, 6), abs=1)
    assert moving_and_holding(1.1) == pytest.approx((25, 3), abs=1)
    assert moving_and_holding(2) == pytest.approx((13, 3), abs=1)
    assert moving_and_holding(0.5) == pytest.approx((50, 12), abs=2)


def test_gentle_movement_is_hurried_only_in_a_long_sign():
    gentle = np.full(61, 1.5, np.float32)
    assert len(positions(gentle, 0, 60, 1)) == 41
    assert positions(gentle, 0, 20, 1) == pytest.approx(range(21))


def test_a_brief_sign_is_never_made_briefer():
    assert len(positions(SIGN, 0, 9, 2)) == 10


@given(st.lists(st.floats(0, 6), min_size=3, max_size=90), st.floats(0.5, 2))
def test_both_ends_are_shown_and_no_movement_runs_at_over_twice_its_speed(change, tempo):
    shown = positions(np.array(change, np.float32), 1, len(change) - 1, tempo)
    assert (shown[0], shown[-1]) == (1, pytest.approx(len(change) - 1))
    assert (np.diff(shown) > 0).all()
    moved = np.interp(shown, range(len(change)), np.cumsum(np.array(change) >= 1))
    assert np.diff(moved).max() <= 3  # twice, and the rounding to whole frames


def test_a_bridge_leaves_and_arrives_in_the_direction_of_its_clips():
    path = glide(np.array([[0, -0.1], [0, 0]]), np.array([[1, 0], [1, -0.1]]), 30)
    steps = np.diff(np.concatenate([[[0, 0]], path, [[1, 0]]]), axis=0)
    assert steps[0] == pytest.approx([0, 0.065], abs=0.01)
    assert steps[-1] == pytest.approx([0, -0.065], abs=0.01)


def test_a_bridge_refills_real_transitions_better_than_a_straight_line():
    shared("signs/dgs-continuous")
    ours, line = refilling_errors()[:, 1:].mean(axis=0)
    assert line == pytest.approx(0.063, abs=0.001)
    assert ours <= 0.050
