"""What the two neural ears have in common: they hear frames as costs of a fixed set of symbols,
and a typed word is a string of those symbols."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from recognizer.audio import Samples
from recognizer.models.spectrogram import RATE
from recognizer.models.whisper import Encoded, Floats, Whisper
from recognizer.pronunciation import Saying
from recognizer.search import Settings
from recognizer.synthesis import speak

FRAME_SECONDS = 0.02
SILENCE = 0  # the symbol for no sound of a word
Symbols = tuple[int, ...]


class Condensed(NamedTuple):
    """Frames at the pace of the templates, as ACDP needs them."""

    distances: NDArray[np.uint8]  # frames × symbols
    edges: NDArray[np.float64]  # of the frames, in seconds


class TypedEar(Hashable, Protocol):
    settings: Settings
    weight: float  # of its costs, beside Whisper's
    decisive: float  # a difference in cost that a right sentence never loses by
    last_soundless: int  # symbols up to this one are no part of a word's sound

    def listen(self, samples: Samples, encoded: Encoded) -> Floats:
        """Frames × symbols: each one's cost, in nats."""

    def condense(self, costs: Floats) -> Condensed: ...

    def spell(self, saying: Saying) -> list[Symbols]:
        """The states that a word passes through, for each way to pronounce it."""

    def templates(self, spelled: Symbols) -> list[Symbols]:
        """For ACDP, a symbol a condensed frame."""

    def transcribe(self, costs: Floats) -> Symbols:
        """The states of a recorded word."""

    def passable(self, states: Sequence[int]) -> NDArray[np.bool_]:
        """Which states an alignment may leave out, though never two in a row."""


def hear_something(ear: TypedEar, whisper: Whisper) -> Floats:
    """Costs to search once, so that the first real sentence does not wait for numba."""
    samples = speak("one", "en-us").at(RATE)
    return ear.listen(samples, whisper.encode(samples))
