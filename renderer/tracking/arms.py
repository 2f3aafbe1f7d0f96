"""Elbows, wrists and palms, followed through a clip's heat maps."""

import cv2
import numpy as np

from renderer.space import ELBOW, PALM, WRIST
from renderer.tracking.network import ARM_JOINTS, STRIDE, VIEW_PIXELS, Heat
from renderer.tracking.peaks import best_cells, centres, probabilities
from renderer.tracking.views import Points

_CELLS = VIEW_PIXELS / STRIDE  # in a shoulder width
# From one map to the next a joint mostly stays near, sometimes moves fast, and hardly ever jumps.
_SLOW, _FAST = 0.1 * _CELLS, 0.3 * _CELLS
_FAST_SHARE = 0.25
_JUMP_CHANCE = 1e-6
_REACH = {PALM: 0.3 * _CELLS, ELBOW: 0.85 * _CELLS}  # from the wrist


def follow_arms(heat: Heat, unseen_row: int) -> tuple[Points, float]:
    """Cells of shape (maps, 2 arms, 3 joints, xy), and the mean confidence in the worse wrist.

    The maps' rows from `unseen_row` on lie below the picture.
    """
    maps = heat[:, ARM_JOINTS].reshape(len(heat), 2, 3, *heat.shape[2:])
    arms = np.empty((len(heat), 2, 3, 2), np.float32)
    rows, columns = np.indices(heat.shape[2:], np.float32)
    confidences = []
    for side in range(2):
        arms[:, side, WRIST], shares = _follow(
            _gather(probabilities(maps[:, side, WRIST]), unseen_row)
        )
        confidences.append(float(shares.mean()))
        x, y = arms[:, side, WRIST].T[..., None, None]
        distances = np.hypot(columns - x, rows - y)
        for joint, reach in _REACH.items():
            too_far = np.maximum(distances - reach, 0) ** 2
            arms[:, side, joint], _ = _follow(probabilities(maps[:, side, joint] - too_far))
    return arms, min(confidences)


def _gather(chances: Heat, row: int) -> Heat:
    """Put all that lies from `row` down into one cell, or any sharp false peak would outbid it."""
    if row < chances.shape[1]:
        below = chances[:, row:].sum(axis=1)
        chances[:, row:] = 0
        chances[:, row, below.sum(axis=0).argmax()] = below.sum(axis=1)
    return chances


def _follow(chances: Heat) -> tuple[Points, Points]:
    """Choose each map's peak in the light of all the others, by the forward-backward algorithm."""
    context = _predictions(chances) * _predictions(chances[::-1])[::-1]
    return centres(chances, best_cells(chances * context))


def _predictions(chances: Heat) -> Heat:
    """Where the joint is expected in each map, from the maps before it."""
    expected = np.ones_like(chances)
    for number in range(1, len(chances)):
        belief = expected[number - 1] * chances[number - 1]
        belief /= belief.sum()
        slow, fast = (cv2.GaussianBlur(belief, (0, 0), spread) for spread in (_SLOW, _FAST))
        expected[number] = cv2.addWeighted(slow, 1 - _FAST_SHARE, fast, _FAST_SHARE, _JUMP_CHANCE)
    return expected
