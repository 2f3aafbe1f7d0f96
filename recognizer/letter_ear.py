"""The English ear: wav2vec2's CTC posteriors, against a word's spelling.

CTC marks each letter with a spike and leaves blanks between, so time says little. For ACDP the
blanks are dropped, and its limits on slope then allow a letter too many or too few.
"""

from collections.abc import Callable, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from recognizer.audio import Samples
from recognizer.models.wav2vec2 import Wav2Vec2
from recognizer.models.whisper import Encoded, Floats
from recognizer.pronunciation import GAP, Saying
from recognizer.search import Settings
from recognizer.typed_ear import FRAME_SECONDS, SILENCE, Condensed, Symbols

_LETTERS = GAP + "abcdefghijklmnopqrstuvwxyz"  # symbol n + 1 is letter n
_GAP = 1
_MAX_COST = 10.0  # the model is far too sure of what it did not hear
_UNITS_A_NAT = 20
_FRAMES_A_LETTER = 2
_SKIPPED_LETTER = 150


class LetterEar:
    settings = Settings(boundary_range=1, beam=4_000, word_cost=40, nat=80, keyword_distance=110)
    weight, decisive, last_soundless = 0.1, 45.0, _GAP

    def __init__(self, model: Wav2Vec2) -> None:
        self._model = model
        self._columns = [model.blank, *(model.letters[c.replace(GAP, "|")] for c in _LETTERS)]

    def listen(self, samples: Samples) -> Callable[[Encoded], Floats]:
        costs = np.minimum(-self._model.posteriors(samples)[:, self._columns], _MAX_COST)
        # A pause between words is blanks or gaps, and an apostrophe is no sound.
        costs[:, SILENCE] = np.minimum(costs[:, SILENCE], costs[:, _GAP] + 1)
        return lambda _: np.asarray(costs - costs.min(axis=1, keepdims=True))

    def condense(self, costs: Floats) -> Condensed:
        best = costs.argmin(axis=1)
        changes = np.flatnonzero(np.diff(best, prepend=-1))
        spikes = best[changes] != SILENCE
        least = np.minimum.reduceat(costs, changes)[spikes]
        distances = np.rint(least * _UNITS_A_NAT).astype(np.uint8)
        distances[:, SILENCE] = np.where(best[changes][spikes] == _GAP, 0, _SKIPPED_LETTER)
        starts = np.append(changes[spikes], len(costs)) * FRAME_SECONDS
        steps = np.arange(len(least) * _FRAMES_A_LETTER + 1) / _FRAMES_A_LETTER
        edges = np.interp(steps, np.arange(len(starts)), starts)
        return Condensed(np.repeat(distances, _FRAMES_A_LETTER, axis=0), edges)

    def spell(self, saying: Saying) -> list[Symbols]:
        return [_with_blanks([_LETTERS.index(sound.written) + 1 for sound in saying])]

    def templates(self, spelled: Symbols) -> list[Symbols]:
        letters = [symbol for symbol in spelled if symbol != SILENCE]
        return [tuple(np.repeat(letters, _FRAMES_A_LETTER).tolist())]

    def transcribe(self, costs: Floats) -> Symbols:
        heard = [symbol for symbol, _ in groupby(costs.argmin(axis=1).tolist()) if symbol]
        return _with_blanks(heard)

    def passable(self, states: Sequence[int]) -> NDArray[np.bool_]:
        return np.asarray(np.array(states) == SILENCE)


def _with_blanks(letters: list[int]) -> Symbols:
    return tuple(state for letter in letters for state in (SILENCE, letter))[1:]
