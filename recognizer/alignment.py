"""How well one sentence fits a neural ear's frames, and when each of its words was said."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recognizer.compiled import kernel
from recognizer.models.whisper import Floats
from recognizer.typed_ear import FRAME_SECONDS, SILENCE, Symbols, TypedEar

IMPOSSIBLE = 1e6


class Alignment(NamedTuple):
    cost: float  # IMPOSSIBLE or more, if the sound is too short for the words
    spans: list[tuple[float, float]]  # of each word, in seconds
    frame_costs: Floats
    unexplained: float  # the cost of the frames between the words
    ways: list[Symbols]  # in which each word was said

    @property
    def seconds(self) -> float:
        """Of the words themselves."""
        return max(0.1, sum(end - start for start, end in self.spans))


def align(ear: TypedEar, costs: Floats, words: Sequence[Collection[Symbols]]) -> Alignment:
    """Each word is given as its ways to be said, and takes the one that fits best."""
    chosen = [next(iter(ways)) for ways in words]
    best = _align(ear, costs, chosen)
    for place, ways in enumerate(words):
        for way in islice(ways, 1, None):
            other = [*chosen[:place], way, *chosen[place + 1 :]]
            if (alignment := _align(ear, costs, other)).cost < best.cost:
                best, chosen = alignment, other
    return best


def _align(ear: TypedEar, costs: Floats, words: list[Symbols]) -> Alignment:
    states = [SILENCE, *(state for word in words for state in (*word, SILENCE))]
    local = costs.take(states, axis=1)
    cost, path = best_path(local, ear.passable(states))
    silences = np.cumsum([0] + [len(word) + 1 for word in words])
    frame_costs = local[np.arange(len(path)), path]
    sounding = np.flatnonzero(np.array(states)[path] > ear.last_soundless)
    edges = np.searchsorted(path[sounding], silences)
    frames = np.append(sounding, len(path))
    starts = frames[edges[:-1]] * FRAME_SECONDS
    ends = np.maximum(starts, (frames[edges[1:] - 1] + 1) * FRAME_SECONDS)
    spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
    unexplained = float(frame_costs[np.isin(path, silences)].sum())
    return Alignment(cost, spans, frame_costs, unexplained, words)


def best_path(local: Floats, passable: NDArray[np.bool_]) -> tuple[float, NDArray[np.intp]]:
    """Through frames × states from left to right. The first and last states may be left out."""
    moves, path = np.empty(local.shape, np.int8), np.empty(len(local), np.intp)
    return _viterbi(local, passable, np.empty(len(passable)), moves, path), path


def compile_alignment() -> None:
    best_path(np.zeros((2, 2), np.float32), np.ones(2, np.bool_))


@kernel
def _viterbi(
    local: Floats,
    passable: NDArray[np.bool_],
    totals: NDArray[np.float64],
    moves: NDArray[np.int8],
    path: NDArray[np.intp],
) -> float:
    last = len(totals) - 1
    totals[:] = IMPOSSIBLE
    totals[0] = 0.0
    for frame in range(len(local)):
        for state in range(last, -1, -1):
            least, move = totals[state], 0
            if state >= 1 and totals[state - 1] < least:
                least, move = totals[state - 1], 1
            if state >= 2 and passable[state - 1] and totals[state - 2] < least:
                least, move = totals[state - 2], 2
            totals[state], moves[frame, state] = least + local[frame, state], move
    state = last - 1 if last and totals[last - 1] < totals[last] else last
    cost = totals[state]
    for frame in range(len(local) - 1, -1, -1):
        path[frame] = state
        state -= moves[frame, state]
    return float(cost)
