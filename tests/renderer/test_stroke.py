import numpy as np
import pytest

from renderer.packs.pack import Part
from renderer.space import arms_from_wrists, grid_cell
from renderer.stroke import annotated_phases, find_phases

TIME = np.arange(90)


def phases_of(times, depths, motion=None):
    """Of a right wrist that passes `depths` at `times`."""
    depths = np.interp(TIME, times, depths)
    wrists = np.tile([[-0.4, 1.4], [0.6, 1.4]], (len(TIME), 1, 1))
    wrists[:, 0, 1] = depths
    moving = np.abs(np.gradient(depths)) ** 0.5
    return find_phases(arms_from_wrists(wrists), moving if motion is None else motion)


def test_the_stroke_lies_between_a_rise_and_a_fall():
    phases = phases_of([15, 25, 60, 70], [1.4, 0.4, 0.4, 1.4])
    assert 8 <= phases.rise <= 15
    assert 22 <= phases.stroke_first <= 25
    assert 60 <= phases.stroke_last <= 63
    assert 70 <= phases.rest <= 77


def test_motion_in_which_no_hand_was_tracked_is_kept_as_stroke():
    def stroke_first(motion_begins):
        motion = 100.0 * ((motion_begins <= TIME) & (TIME < 68))
        return phases_of([30, 38, 60, 68], [1.4, 0.3, 0.3, 1.4], motion).stroke_first

    assert stroke_first(30) >= 34
    assert stroke_first(15) <= 15


def test_a_hold_low_down_at_the_end_belongs_to_the_stroke():
    assert phases_of([10, 18, 30, 38, 60, 66], [1.4, 0.3, 0.3, 1.2, 1.2, 1.4]).stroke_last >= 60


def test_a_stroke_that_goes_up_from_the_chest_is_not_taken_for_the_rise():
    assert phases_of([10, 30, 50, 70], [1.4, -0.6, -0.6, 1.4]).stroke_first <= 21


def test_a_fall_from_the_face_is_stroke_unless_the_sign_had_time_to_end_there():
    assert phases_of([10, 25, 28, 48], [1.4, -0.6, -0.6, 1.4]).stroke_last >= 37
    assert phases_of([10, 25, 55, 75], [1.4, -0.6, -0.6, 1.4]).stroke_last <= 58


def test_an_end_at_which_the_hand_is_up_is_all_stroke():
    phases = phases_of([60, 70], [0.2, 1.4])
    assert (phases.rise, phases.stroke_first) == (0, 0)
    assert phases_of([15, 25], [1.4, 0.2]).stroke_last == TIME[-1]


def test_hands_clasped_at_the_waist_are_at_rest():
    assert phases_of([15, 22, 60, 67], [1.0, 0.4, 0.4, 1.0]).stroke_first > 15
    assert phases_of([0, 89], [1.0, 1.0]) is None


def test_an_annotated_stroke_is_believed():
    phases = annotated_phases(Part(start=10, end=12, stroke=(10.5, 11.5)), 60)
    assert dict(phases) == {"rise": 0, "stroke_first": 15, "stroke_last": 45, "rest": 59}


@pytest.mark.parametrize(
    ("wrist", "cell"), [((0, 0.3), 12), ((-0.1, -0.6), 2), ((-1.6, -1.5), 0), ((-0.6, 1.4), None)]
)
def test_the_grid_numbers_the_signing_space_in_reading_order(wrist, cell):
    assert grid_cell(arms_from_wrists(np.array([wrist, wrist]))[0]) == cell
