"""Places read from heat maps, more finely than their cells."""

import numpy as np
from numpy.typing import NDArray

from renderer.tracking.network import Heat
from renderer.tracking.views import Points

_AROUND = np.arange(-2, 3)
_FOCUS_CELLS = 1.1


def probabilities(heat: Heat) -> Heat:
    """Each map in the last two axes, made to sum to one."""
    odds = np.exp(heat - heat.max(axis=(-2, -1), keepdims=True))
    return np.asarray(odds / odds.sum(axis=(-2, -1), keepdims=True), np.float32)


def best_cells(maps: Heat) -> NDArray[np.intp]:
    """The column and row of the highest cell of each of (n, rows, columns) maps."""
    rows, columns = np.divmod(maps.reshape(len(maps), -1).argmax(axis=1), maps.shape[2])
    return np.stack([columns, rows], axis=1)


def centres(chances: Heat, cells: NDArray[np.intp]) -> tuple[Points, NDArray[np.float32]]:
    """For each map, the centre of the peak at its cell, and the probability that lies around it."""
    padded = np.pad(chances, ((0, 0), (2, 2), (2, 2)))
    columns, rows = (cells[:, axis, None] + _AROUND + 2 for axis in (0, 1))
    patches = padded[np.arange(len(cells))[:, None, None], rows[:, :, None], columns[:, None, :]]
    shifts = np.zeros(cells.shape)
    for _ in range(3):  # mean shift, so that a second peak nearby does not pull
        bells = np.exp(-(((_AROUND - shifts[..., None]) / _FOCUS_CELLS) ** 2) / 2)
        weights = patches * bells[:, 1, :, None] * bells[:, 0, None, :] + 1e-30
        moments = np.stack([weights.sum(axis=1), weights.sum(axis=2)], axis=1) @ _AROUND
        shifts = moments / weights.sum(axis=(1, 2))[:, None]
    return (cells + shifts).astype(np.float32), patches.sum(axis=(1, 2))
