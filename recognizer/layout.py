"""How templates lie in memory: side by side, so that one vector lane is one template.

A block holds LANES templates of like length. Its row j holds their frames j, and a cell is one
lane of one row. A frame of local distances is one byte for each cell.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recognizer.lanes import LANES

Integers = NDArray[np.int32]
# A ring of frames × cells. Its length is a power of two, and frame i is at i modulo that.
Distances = NDArray[np.uint8]

MAX_TEMPLATE_FRAMES = 1_000


class Layout(NamedTuple):
    first_row: Integers  # of each block, then the number of rows
    lengths: Integers  # of each template, longest first; 0 for a spare lane
    units: Integers  # what each template is a take of

    @property
    def cells(self) -> int:
        return int(self.first_row[-1]) * LANES

    def cells_of(self, template: int) -> slice:
        block, lane = divmod(template, LANES)
        first = int(self.first_row[block]) * LANES + lane
        return slice(first, first + int(self.lengths[template]) * LANES, LANES)


def lay_out(lengths: Sequence[int], units: Sequence[int]) -> tuple[Layout, list[int]]:
    """The layout, and which of the given templates each of its templates is."""
    order = sorted(range(len(lengths)), key=lambda n: -lengths[n])
    spare = [0] * (-len(order) % LANES)
    laid_lengths = np.array([lengths[n] for n in order] + spare, np.int32)
    laid_units = np.array([units[n] for n in order] + spare, np.int32)
    first_row = np.cumsum([0, *laid_lengths[::LANES]], dtype=np.int32)
    return Layout(first_row, laid_lengths, laid_units), order
