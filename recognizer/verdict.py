"""Whether the best sentence of the grammar is what was said."""

from dataclasses import dataclass

import numpy as np

from recognizer.features import Frames
from recognizer.search import Search


@dataclass(frozen=True, slots=True)
class Fit:
    """How one unit of a path matches."""

    start: int  # frames
    end: int
    distance: float  # the mean local distance
    nearest: float  # the mean of each frame's least distance to any template frame


def fits(search: Search, node: int) -> list[Fit]:
    trellis, found = search.trellis, []
    for reached in trellis.best_path(node):
        _, distance, _, source, end = trellis.links[reached, 0].item()
        start = trellis.nodes[source].item()[2]
        nearest = sum(search.nearest[start:end].tolist())
        found.append(Fit(start, end, distance / (end - start), nearest / (end - start)))
    return found


def is_believable(path: list[Fit], loudness: Frames) -> bool:
    return True


def is_speech(loudness: Frames) -> bool:
    return np.count_nonzero(loudness > 10) > 12
