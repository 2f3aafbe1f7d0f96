"""Which of ACDP's matches are worth realigning exactly."""

import numpy as np

from recognizer.compiled import kernel
from recognizer.connecting import Costs
from recognizer.lanes import LANES
from recognizer.layout import Integers, Layout

MAX_PROPOSALS = 24
# Takes of one word must not crowd out the other words.
_MAX_FOR_A_UNIT = 4


def propose(lags: Costs, starts: Integers, layout: Layout, beam: float) -> Integers:
    """Rows of a template and the first of LANES starts, for the matches that lagged least."""
    near = np.flatnonzero(lags < beam)
    proposals = np.empty((MAX_PROPOSALS, 2), np.int32)
    return proposals[: _choose(near[lags[near].argsort(kind="stable")], starts, layout, proposals)]


@kernel
def _choose(ranked: Integers, starts: Integers, layout: Layout, proposals: Integers) -> int:
    count = 0
    for match in ranked:
        template, begin = match % len(layout.lengths), max(0, starts[match] - LANES // 2)
        alike = 0
        for other in range(count):
            alike += layout.units[proposals[other, 0]] == layout.units[template]
            if proposals[other, 0] == template and abs(proposals[other, 1] - begin) < LANES // 2:
                alike = _MAX_FOR_A_UNIT
        if alike < _MAX_FOR_A_UNIT:
            proposals[count, 0], proposals[count, 1] = template, begin
            count += 1
            if count == len(proposals):
                break
    return count
