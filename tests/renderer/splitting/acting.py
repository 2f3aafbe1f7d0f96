"""A right hand that signs a sentence whose strokes are known."""

import numpy as np

from renderer.space import HANGING, WRIST, arms_from_wrists

REST = tuple(HANGING[0, WRIST])
# A sign is its seconds and the places that the wrist passes.
PUSH = 0.5, [(-0.8, 0.1), (-0.8, 0.4)]
WAVE = 0.9, [(-0.2, -0.3), (-0.4, -0.3), (-0.2, -0.3), (-0.4, -0.3), (-0.2, -0.3)]
SWEEP = 0.5, [(-0.7, 0.3), (-0.3, 0.45)]
_TRANSITION_SECONDS = 0.3


def act(signs, before=0.8, after=0.8, pause=0, rest=REST, reach=None, rate=30, slowness=1):
    """The arms in each frame, and each stroke's start and end."""
    marks, strokes = [(0, rest), (before, rest)], []

    def go(seconds, place):
        marks.append((marks[-1][0] + seconds * slowness, place))

    for number, (seconds, places) in enumerate(signs):
        if number and pause:
            go(_TRANSITION_SECONDS, rest)
            go(pause, rest)
        go(_TRANSITION_SECONDS, places[0])
        start = marks[-1][0]
        for place in places[1:]:
            go(seconds / (len(places) - 1), place)
        strokes.append((start, marks[-1][0]))
    go(_TRANSITION_SECONDS, rest)
    go(after, rest)
    if reach:
        go(0.4, reach)
        go(0.5, reach)
    times, places = zip(*marks, strict=True)
    step = np.interp(np.arange(0, times[-1], 1 / rate), times, range(len(times)))
    eased = step // 1 + (1 - np.cos(step % 1 * np.pi)) / 2
    wrists = np.tile(HANGING[:, WRIST], (len(step), 1, 1))
    wrists[:, 0] = np.transpose(
        [np.interp(eased, range(len(times)), a) for a in np.transpose(places)]
    )
    return arms_from_wrists(wrists), np.array(strokes)
