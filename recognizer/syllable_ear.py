"""The Mandarin ear: Whisper's encoder frames, against a word's syllables."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from recognizer.audio import Samples
from recognizer.models.spectrogram import FRAME
from recognizer.models.whisper import Encoded, Floats
from recognizer.pronunciation import Saying
from recognizer.search import Settings
from recognizer.syllable_table import ROWS, SyllableTable
from recognizer.tones import QUARTERS, tone_costs
from recognizer.typed_ear import FRAME_SECONDS, SILENCE, Condensed, Symbols

_ANY_SOUND = 1  # stands for a Latin letter, which the second pass must settle
_FIRST_ROW = 2
_ROWS_A_LETTER = 4
# Costs are cosine distances beyond that of the nearest row.
_NATS = 2.0
_PITCH_WEIGHT = 0.6
_QUIET_COST, _QUIET_DB = 0.6, 6.0  # for a syllable on a silent frame, fading over this range
_ANY_SOUND_COST = 0.2
_SILENCE_A_DB, _MAX_SILENCE, _RANGE_DB = 0.02, 0.6, 35.0
_UNITS_A_NAT, _MAX_DISTANCE = 128, 205
_SLOW_SYLLABLES = 3  # words this short are also said on their own, and slowly


class SyllableEar:
    settings = Settings(
        boundary_range=2,
        beam=6_000,
        match_beam=4_000,
        proposal_beam=4_000,
        word_cost=50,
        nat=128,
        keyword_distance=90,
    )
    weight, decisive, last_soundless = 1.3, 10.0, SILENCE

    def __init__(self, table: SyllableTable) -> None:
        self._table = table
        self._first_rows = {s: _FIRST_ROW + n * ROWS for n, s in enumerate(table.syllables)}
        tones = np.array([int(syllable[-1]) - 1 for syllable in table.syllables])
        self._tone_parts = (tones[:, None] * QUARTERS + np.arange(ROWS) * QUARTERS // ROWS).ravel()
        for syllable in table.syllables:
            self._first_rows.setdefault(syllable[:-1], self._first_rows[syllable])

    def listen(self, samples: Samples) -> Callable[[Encoded], Floats]:
        return partial(self._costs, _loudness(samples), tone_costs(samples))

    def _costs(self, loudness: Floats, pitch: Floats, encoded: Encoded) -> Floats:
        costs = np.empty((len(encoded.frames), _FIRST_ROW + len(self._table.rows)), np.float32)
        likeness = self._table.project(encoded.frames) @ self._table.rows.T
        np.subtract(likeness.max(axis=1, keepdims=True), likeness, out=costs[:, _FIRST_ROW:])
        costs[:, _ANY_SOUND] = _ANY_SOUND_COST
        costs[:, SILENCE] = np.clip(_SILENCE_A_DB * loudness, 0, _MAX_SILENCE)
        costs *= _NATS
        tones = _PITCH_WEIGHT * pitch.reshape(len(costs), -1)
        tones += _QUIET_COST * np.clip(1 - loudness / _QUIET_DB, 0, 1)[:, None]
        costs[:, _FIRST_ROW:] += tones.take(self._tone_parts, axis=1)
        return costs

    def condense(self, costs: Floats) -> Condensed:
        distances = np.minimum(costs * _UNITS_A_NAT, _MAX_DISTANCE).astype(np.uint8)
        return Condensed(distances, np.arange(len(costs) + 1, dtype=np.float64) * FRAME_SECONDS)

    def spell(self, saying: Saying) -> list[Symbols]:
        ways = (
            tuple(state for sound in saying for state in self._states(sound.syllables, choice))[1:]
            for choice in (0, -1)
        )
        return list(dict.fromkeys(ways))

    def templates(self, spelled: Symbols) -> list[Symbols]:
        rows = tuple(symbol for symbol in spelled if symbol != SILENCE)
        slowly = tuple(np.repeat(rows, 2).tolist())
        return [rows, slowly] if len(rows) <= _SLOW_SYLLABLES * ROWS else [rows]

    def transcribe(self, costs: Floats) -> Symbols:
        return tuple((costs[:, _FIRST_ROW:].argmin(axis=1) + _FIRST_ROW).tolist())

    def passable(self, states: Sequence[int]) -> NDArray[np.bool_]:
        return np.ones(len(states), np.bool_)

    def _states(self, syllables: tuple[str, ...], choice: int) -> list[int]:
        said = syllables[choice] if syllables else ""
        first = self._first_rows.get(said) or self._first_rows.get(said[:-1])
        return [SILENCE, *(range(first, first + ROWS) if first else [_ANY_SOUND] * _ROWS_A_LETTER)]


def _loudness(samples: Samples) -> Floats:
    """Each frame's dB above what counts as silence."""
    frames = np.pad(samples, (0, -len(samples) % FRAME)).reshape(-1, FRAME)
    levels = 10 * np.log10(frames.var(axis=1) + 1e-14)
    # A tightly cut recording has no floor of its own to go by.
    floor = min(np.percentile(levels, 15), levels.max() - 20)
    return np.asarray(levels - max(floor, levels.max() - _RANGE_DB))
