"""The signing space, in which every signer has one size and place.

Lengths are in shoulder widths, from the point midway between the shoulder joints. x points to the
picture's right and y down. Arm 0 is the signer's right, which is on the picture's left.
"""

import numpy as np
from numpy.typing import NDArray

from renderer.canvas import WIDTH, yuv_of

# Where that space lies on the canvas: from above the head to the hips, and an arm's reach wide.
SHOULDER_PIXELS = 164
ORIGIN = (WIDTH // 2, 230)
BACKDROP = (78, 92, 104)  # RGB; both dark clothes and any skin stand out from it
BACKDROP_YUV = yuv_of(BACKDROP)

# Of shape (..., 2 arms, 3 joints, x and y).
Arms = NDArray[np.float32]
ELBOW, WRIST, PALM = range(3)
HANGING: Arms = np.array(
    [[(side * 0.64, 0.78), (side * 0.62, 1.42), (side * 0.6, 1.62)] for side in (-1, 1)], np.float32
)
RAISED_DEPTH = 1.15  # a wrist above this does not hang
RESTING_DEPTH = 0.8  # hands that are clasped at the waist are still below this

# The grid of Chiu, Wu, Su and Cheng (2007) spans the places at which palms sign.
_GRID_SIDE = 5
GRID_CORNER = np.array([-1.25, -1.0])
GRID_CELL = np.array([0.5, 0.45])
Cells = tuple[int | None, int | None]  # of the signer's right and left hand; None at rest


def to_canvas(points: NDArray[np.float32]) -> NDArray[np.float32]:
    """Pixels for the x and y in the last axis."""
    return np.asarray(points[..., :2] * SHOULDER_PIXELS + np.array(ORIGIN, np.float32))


def from_canvas(pixels: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray((pixels - ORIGIN) / SHOULDER_PIXELS, np.float32)


def arms_from_wrists(wrists: NDArray[np.float32]) -> Arms:
    """A guess at the other joints: the elbows hang, and the hands continue the forearms."""
    elbows = np.broadcast_to(HANGING[:, ELBOW], wrists.shape)
    forearms = wrists - elbows
    palms = wrists + 0.18 * forearms / (np.linalg.norm(forearms, axis=-1, keepdims=True) + 0.01)
    return np.stack([elbows, wrists, palms], axis=-2)


def grid_cell(arm: Arms) -> int | None:
    """The hand's cell, 0 to 24 in reading order as the viewer sees it. None at rest."""
    if not arm[WRIST, 1] < RAISED_DEPTH:
        return None
    column, row = ((arm[PALM] - GRID_CORNER) // GRID_CELL).clip(0, _GRID_SIDE - 1)
    return int(row * _GRID_SIDE + column)


def stroke_grid(stroke: Arms) -> tuple[Cells, Cells]:
    """Where the hands are in a stroke's first frame, and in its last."""
    start, end = ((grid_cell(right), grid_cell(left)) for right, left in stroke[[0, -1]])
    return start, end
