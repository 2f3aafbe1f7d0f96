"""What the two neural ears have in common: they hear frames as costs of a fixed set of symbols,
and a typed word is a string of those symbols."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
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
_USUAL_SECONDS = 5  # of a sentence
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

    def listen(self, samples: Samples) -> Callable[[Encoded], Floats]:
        """Does all that it can without Whisper. The rest gives frames × symbols: costs in nats."""

    def condense(self, costs: Floats) -> Condensed: ...

    def spell(self, saying: Saying) -> list[Symbols]:
        """The states that a word passes through, for each way to pronounce it."""

    def templates(self, spelled: Symbols) -> list[Symbols]:
        """For ACDP, a symbol a condensed frame."""

    def transcribe(self, costs: Floats) -> Symbols:
        """The states of a recorded word."""

    def passable(self, states: Sequence[int]) -> NDArray[np.bool_]:
        """Which states an alignment may leave out, though never two in a row."""


@contextmanager
def listening(ear: TypedEar, samples: Samples) -> Iterator[Callable[[Encoded], Floats]]:
    """The ear listens on another core, while the caller runs Whisper."""
    with ThreadPoolExecutor(1, "ear") as thread:
        begun = thread.submit(ear.listen, samples)
        yield lambda encoded: begun.result()(encoded)


@cache
def hear_something(ear: TypedEar, whisper: Whisper) -> Floats:
    """Costs to search once, so that the first real sentence waits neither for numba nor for the
    models' working memory."""
    samples = np.resize(speak("one", "en-us").at(RATE), _USUAL_SECONDS * RATE)
    with listening(ear, samples) as listen:
        return listen(whisper.encode(samples))[: round(1 / FRAME_SECONDS)].copy()
