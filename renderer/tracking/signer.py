"""Where the signer stands in a clip, and how large."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, dist

import numpy as np

from renderer.canvas import HEIGHT, WIDTH
from renderer.tracking.network import HEAD, SHOULDERS, VIEW_PIXELS, VIEW_TOP, Heat, heat_maps
from renderer.tracking.peaks import best_cells, centres, probabilities
from renderer.tracking.views import Halved, Window

_VIEW_SIZE = (112, 96)
# Shoulder widths on the canvas. The largest come first: they cost least, and a nearer person wins.
_SEARCHED_PIXELS = (300, 205, 140, 96, 66)
_LEAST_PIXELS, _MOST_PIXELS = 40, 480
_HEAD_HEIGHT = 0.65  # shoulder widths
_REFINEMENTS = 3
_LEAST_CONFIDENCE = 0.5
_SURE = 0.96  # all but 1% of the tuning clips' pictures reach this


@dataclass(frozen=True, slots=True)
class Signer:
    x: float  # canvas pixels, midway between the shoulders
    y: float
    shoulder_width: float

    def window(self) -> Window:
        """The signing space, as the network knows it best."""
        step = self.shoulder_width / VIEW_PIXELS
        top = self.y + VIEW_TOP * self.shoulder_width
        return Window(self.x - _VIEW_SIZE[0] / 2 * step, top, step, _VIEW_SIZE)


def find_signer(pictures: Sequence[Halved]) -> Signer | None:
    """Search the middle picture, then the last and the first, until somebody is found for sure."""
    best, most = None, _LEAST_CONFIDENCE
    for number in dict.fromkeys((len(pictures) // 2, len(pictures) - 1, 0)):
        for pixels in _SEARCHED_PIXELS:
            step = pixels / VIEW_PIXELS
            width, height = (ceil(side / step / 16) * 16 for side in (WIDTH, HEIGHT))
            window = Window((WIDTH - width * step) / 2, 0, step, (width, height))
            signer, confidence = _close_in(window, pictures[number])
            if confidence >= _SURE:
                return signer
            if confidence > most:
                best, most = signer, confidence
    return best


def measure_signer(window: Window, heat: Heat) -> tuple[Signer, float]:
    """The signer in (pictures, joints, rows, columns) maps, and the confidence, from 0 to 1."""
    maps = heat[:, [SHOULDERS.start, SHOULDERS.start + 1, HEAD]].reshape(-1, *heat.shape[2:])
    cells, shares = centres(probabilities(maps), best_cells(maps))
    presence = 1 / (1 + np.exp(-maps.max(axis=(1, 2)).clip(-30)))
    confidence = np.median((shares * presence).reshape(-1, 3), axis=0).min()
    left, right, head = window.to_canvas(cells).reshape(-1, 3, 2).transpose(1, 0, 2)
    x, y = np.median((left + right) / 2, axis=0).tolist()
    width = float(np.median(np.linalg.norm(right - left, axis=1)))
    is_plausible = (
        _LEAST_PIXELS < width < _MOST_PIXELS
        and 0 < y < HEIGHT
        and np.median(right[:, 0] - left[:, 0]) > 0.8 * width
        and dist(np.median(head, axis=0), (x, y - _HEAD_HEIGHT * width)) < 0.4 * width
    )
    return Signer(x, y, width), float(confidence) if is_plausible else 0.0


def _close_in(window: Window, picture: Halved) -> tuple[Signer, float]:
    """Frame whoever the window seems to show better and better, as long as they stay in sight."""
    for refinement in range(_REFINEMENTS + 1):
        signer, confidence = measure_signer(window, heat_maps(window.view(picture))[None])
        if confidence < (_LEAST_CONFIDENCE if refinement > 1 else 0.05):
            break
        window = signer.window()
    return signer, confidence
