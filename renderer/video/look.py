"""A take's set-up, as far as viewers can see it: the colours of a coarse grid over its picture."""

import cv2
import numpy as np

from renderer.canvas import Picture
from renderer.imaging import colours_of

# Rows and columns of a 4 by 5 grid: the face, the chest, the waist, and the backdrop on each side.
_CELLS = ((1, 2), (2, 2), (3, 2), (1, 0), (1, 4))


def look_of(picture: Picture) -> tuple[float, ...]:
    grid = cv2.resize(colours_of(picture), (5, 4), interpolation=cv2.INTER_AREA)
    return tuple(np.array([grid[cell] for cell in _CELLS], float).ravel().tolist())
