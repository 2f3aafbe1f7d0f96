import numpy as np

from renderer.stroke import find_phases

TIME = np.arange(90)


def test_motion_in_which_no_hand_was_tracked_is_kept_as_stroke():
    depths = np.interp(TIME, [30, 38, 60, 68], [1.4, 0.3, 0.3, 1.4])

    def stroke_first(motion_begins):
        return find_phases(depths, 100.0 * ((motion_begins <= TIME) & (TIME < 68))).stroke_first

    assert stroke_first(30) >= 34
    assert stroke_first(15) <= 15


def test_a_hold_low_down_at_the_end_belongs_to_the_stroke():
    depths = np.interp(TIME, [10, 18, 30, 38, 60, 66], [1.4, 0.3, 0.3, 1.2, 1.2, 1.4])
    assert find_phases(depths, np.abs(np.gradient(depths)) ** 0.5).stroke_last >= 60
