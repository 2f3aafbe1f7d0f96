import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderer.epenthesis import Curve, fluent_cut, paper_cut, transition_curves
from renderer.packs.pack import Phases
from renderer.preferences import Join
from renderer.space import SHOULDER_PIXELS, arms_from_wrists

PHASES = Phases(rise=2, stroke_first=10, stroke_last=20, rest=30)
DIAGONAL = 800 / SHOULDER_PIXELS
PAPER = [join for join in Join if join is not Join.FLUENT]


def curve(frames, points, tangents, others=None):
    """The right hand leads. The left stands still, or at `others`."""
    still = np.zeros(len(frames))
    points = np.c_[points, still if others is None else others].astype(complex)
    return Curve(frames, points, np.c_[tangents, still].astype(complex), 0, len(frames))


def test_each_of_the_four_cases_cuts_where_the_paper_says():
    final = curve(range(20, 24), [0, 0.5, 2.4, 3], [1, 1j, -1j, 1j])
    initial = curve(range(9, 7, -1), [0, 0.5j], [-1, -1j])
    cuts = {join: paper_cut(final, initial, join) for join in PAPER}
    assert {join: (cut.leave, cut.enter) for join, cut in cuts.items()} == {
        Join.DISTANCE: (20, 9),
        Join.DIRECTION: (22, 8),
        Join.BOTH: (22, 8),
        Join.DIRECT: (23, 8),
    }
    assert cuts[Join.BOTH].distance == pytest.approx(0.5 * math.hypot(2.4, 0.5) / DIAGONAL)


def test_the_other_hand_counts_in_a_fluent_cut_only():
    final = curve(range(20, 23), [0, 0, 0], [0, 0, 0], others=[0, 0.4j, 0.8j])
    initial = curve(range(9, 8, -1), [0], [0], others=[0.8j])
    assert paper_cut(final, initial, Join.DISTANCE).leave == 20
    assert fluent_cut(final, initial).leave == 22


@given(st.integers(0, 10_000))
def test_the_cut_is_the_pair_of_least_d_and_outside_both_strokes(seed):
    walks = arms_from_wrists(np.random.default_rng(seed).normal(0, 0.07, (2, 33, 2, 2)).cumsum(1))
    final, initial = transition_curves(walks[0], PHASES)[1], transition_curves(walks[1], PHASES)[0]

    def d(row, column):
        ends = (row, final.leading), (column, initial.leading)
        a, b = final.tangents[ends[0]], initial.tangents[ends[1]]
        angle = math.acos(np.clip((a.real * b.real + a.imag * b.imag) / abs(a) / abs(b), -1, 1))
        gap = abs(final.points[ends[0]] - initial.points[ends[1]])
        return 0.5 * gap / DIAGONAL + 0.5 * angle / math.pi

    least = min(d(*pair) for pair in product(range(final.aloft), range(initial.aloft)))
    assert paper_cut(final, initial, Join.BOTH).distance == pytest.approx(least, abs=1e-4)
    for cut in fluent_cut(final, initial), *(paper_cut(final, initial, join) for join in PAPER):
        assert 20 <= cut.leave <= 30
        assert 2 <= cut.enter <= 10
        assert 0 <= cut.distance <= 1


def test_the_curve_follows_the_moving_hand_and_its_tangent_is_the_velocity():
    time = np.arange(33.0)
    wrists = np.full((33, 2, 2), 1.4)
    wrists[:, 1] = np.c_[0.02 * time, (time - 15) ** 2 / 200]
    final = transition_curves(arms_from_wrists(wrists), PHASES)[1]
    assert final.leading == 1
    assert final.points[5, 1] == pytest.approx(0.5 + 0.5j)
    assert final.tangents[5, 1] == pytest.approx(0.02 + 0.1j)
    assert final.frames[final.aloft - 1] == 26  # half way down from 0.125 to 1.125
