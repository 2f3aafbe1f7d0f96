import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderer.epenthesis import Curve, best_cut, transition_curves
from renderer.joins import Join
from renderer.packs.pack import Phases

PHASES = Phases(rise=2, stroke_first=10, stroke_last=20, rest=30)


def test_each_of_the_four_cases_cuts_where_the_paper_says():
    final = Curve(range(20, 24), np.array([0, 80, 400, 500 + 0j]), np.array([1, 1j, -1j, 1j]), 4)
    initial = Curve(range(9, 7, -1), np.array([0j, 80j]), np.array([-1, -1j]), 2)
    cuts = {join: best_cut(final, initial, join) for join in Join}
    assert {join: (cut.leave, cut.enter) for join, cut in cuts.items()} == {
        Join.DISTANCE: (20, 9),
        Join.DIRECTION: (22, 8),
        Join.BOTH: (22, 8),
        Join.DIRECT: (23, 8),
    }
    assert cuts[Join.BOTH].distance == pytest.approx(0.5 * math.hypot(400, 80) / 800)


@given(st.integers(0, 10_000))
def test_the_cut_is_the_pair_of_least_d_and_outside_both_strokes(seed):
    walks = np.random.default_rng(seed).normal(0, 12, (2, 33, 2, 2)).cumsum(axis=1) + 240
    final, initial = transition_curves(walks[0], PHASES)[1], transition_curves(walks[1], PHASES)[0]

    def d(row, column):
        a, b = final.tangents[row], initial.tangents[column]
        angle = math.acos(np.clip((a.real * b.real + a.imag * b.imag) / abs(a) / abs(b), -1, 1))
        return 0.5 * abs(final.points[row] - initial.points[column]) / 800 + 0.5 * angle / math.pi

    least = min(d(*pair) for pair in product(range(final.aloft), range(initial.aloft)))
    assert best_cut(final, initial).distance == pytest.approx(least, abs=1e-4)
    for cut in (best_cut(final, initial, join) for join in Join):
        assert 20 <= cut.leave <= 30
        assert 2 <= cut.enter <= 10


def test_the_curve_follows_the_moving_hand_and_its_tangent_is_the_velocity():
    time = np.arange(33.0)
    wrists = np.full((33, 2, 2), 470.0)
    wrists[:, 1] = np.c_[300 + 2 * time, 100 + (time - 15) ** 2]
    final = transition_curves(wrists, PHASES)[1]
    assert final.points[5] == pytest.approx(350 + 200j)
    assert final.tangents[5] == pytest.approx(2 + 20j)
    assert final.frames[final.aloft - 1] == 26  # half way down from y = 125 to 325
