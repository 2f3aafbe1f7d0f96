"""How fast a corpus's transitions are covered: by a plan, and by choosing at random."""

from collections.abc import Collection, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from translator.planning.transitions import Counting, Transition
from translator.tokens import Glosses


class Curve(NamedTuple):
    """Element n is the filming that covers n transitions."""

    sentences: NDArray[np.float64]
    signs: NDArray[np.float64]

    @property
    def covered(self) -> int:
        return len(self.sentences) - 1

    def cost_of(self, transitions: float) -> tuple[float, float]:
        """The sentences and the signs."""
        return float(self.sentences[ceil(transitions)]), float(self.signs[ceil(transitions)])


class Progress:
    """Some sentences, of whose transitions only the `wanted` ones count."""

    def __init__(
        self, sentences: Sequence[Glosses], counting: Counting, wanted: Collection[Transition]
    ) -> None:
        numbers = {transition: number for number, transition in enumerate(wanted)}
        held = [
            (sentence, numbers[transition])
            for sentence, glosses in enumerate(sentences)
            for transition in counting.transitions(glosses)
            if transition in numbers
        ]
        self._holders, self._held = np.array(held, np.int64).reshape(-1, 2).T
        self._lengths, self._wanted = np.array(list(map(len, sentences)), np.int64), len(numbers)

    def in_order(self) -> Curve:
        return self._curve(np.arange(len(self._lengths)), skips=False)

    def at_random(self, orders: int, skips: bool = False) -> Curve:
        """The mean of seeded shuffles. With `skips`, a sentence that adds nothing is not filmed."""
        shuffled = np.random.default_rng(0).permutation
        curves = [self._curve(shuffled(len(self._lengths)), skips) for _ in range(orders)]
        return Curve(*np.mean(curves, axis=0))

    def _curve(self, order: NDArray[np.int64], skips: bool) -> Curve:
        turns = np.full(self._wanted, len(order))
        np.minimum.at(turns, self._held, np.argsort(order)[self._holders])
        turns = np.sort(turns[turns < len(order)])
        is_filmed = np.isin(np.arange(len(order)), turns) | (not skips)
        costs = is_filmed, is_filmed * self._lengths[order]
        return Curve(*(np.r_[0.0, np.cumsum(cost)[turns]] for cost in costs))
