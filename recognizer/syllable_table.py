"""Every Mandarin syllable as Whisper's encoder hears it from espeak-ng.

One synthetic voice is a poor template for a person. Several are averaged, and what differs between
them shows which directions of the encoder's frames to ignore (linear discriminant analysis).
"""

import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from recognizer.audio import Audio, Samples
from recognizer.models.spectrogram import FRAME, RATE
from recognizer.models.whisper import Floats, Whisper
from recognizer.pinyin import all_syllables
from recognizer.synthesis import speak

ROWS = 8  # frames to a syllable
_RECIPE = 2  # names the cached file, so raise it when the table would differ
_DIMENSIONS = 64
_SHRINKAGE = 3.0
_IN_A_BREATH = 16


class _Voice(NamedTuple):
    variant: str
    words_a_minute: int
    rate: int  # Hz; a telephone's takes the high sounds away
    hiss: float


_VOICES = (
    _Voice("", 200, 16_000, 0.002),
    _Voice("+f3", 200, 8_000, 0.002),
    _Voice("+f2", 230, 16_000, 0.01),
    _Voice("+m3", 230, 8_000, 0.0005),
    _Voice("+klatt", 230, 16_000, 0.0005),
    _Voice("+f4", 140, 16_000, 0.001),
)


Watch = Callable[[Sequence[_Voice]], Iterable[_Voice]]


class SyllableTable(NamedTuple):
    syllables: list[str]
    rows: Floats  # ROWS for each syllable × dimensions, of length 1
    centre: Floats
    projection: Floats

    def project(self, frames: Floats) -> Floats:
        return _unit((_level(frames) - self.centre) @ self.projection)


def load_table(whisper: Whisper, cache: Path, watch: Watch = iter) -> SyllableTable:
    """Made once for each model, which takes about a minute. `watch` may show its steps.

    The default model's lies beside this file. To renew it, copy the one that `cache` gets.
    """
    path = cache / f"syllables-{_RECIPE}-{whisper.fingerprint}.npz"
    for stored in Path(__file__).with_name(path.name), path:
        with (
            suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile),
            np.load(stored) as npz,
        ):
            syllables, *arrays = (npz[field] for field in SyllableTable._fields)
            return SyllableTable(syllables.tolist(), *arrays)
    table = _build_table(whisper, watch)
    with suppress(OSError):  # on a read-only or full disk it is only slower next time
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            np.savez(Path(scratch, path.name), **table._asdict())
            Path(scratch, path.name).replace(path)
    return table


def _build_table(whisper: Whisper, watch: Watch) -> SyllableTable:
    """A row is the mean of its syllable in all tones, plus that of its tone in all syllables."""
    syllables = all_syllables()
    bases = sorted({syllable[:-1] for syllable in syllables})
    by_base: Any = 0.0
    scatter: Any = 0.0
    by_tone, centres = defaultdict(list), []
    for number, voice in enumerate(watch(_VOICES)):
        tones = ("13", "24", "12", "34", "14", "23")[number]
        said = [base + tone for tone in tones for base in bases]
        frames = _hear_voice(whisper, said, voice, np.random.default_rng(number))
        centres.append(frames.mean(axis=0))
        frames -= centres[-1]
        scatter = scatter + frames.T @ frames / len(frames) / len(_VOICES)
        halves = frames.reshape(2, len(bases), ROWS, -1)
        by_base = by_base + halves.mean(axis=0) / len(_VOICES)
        for tone, half in zip(tones, halves, strict=True):
            by_tone[tone].append(half.mean(axis=0))
    base_rows = dict(zip(bases, np.asarray(by_base), strict=True))
    common = np.mean(by_base, axis=0)
    tone_rows = {tone: np.mean(rows, axis=0) - common for tone, rows in by_tone.items()}
    means = np.concatenate([base_rows[s[:-1]] + tone_rows.get(s[-1], 0) for s in syllables])

    flat = np.concatenate(list(base_rows.values()))
    spreads, axes = np.linalg.eigh(scatter - flat.T @ flat / len(flat))
    whitening = axes / np.sqrt(spreads + _SHRINKAGE * spreads.mean())
    _, telling = np.linalg.eigh(whitening.T @ (means.T @ means) @ whitening)
    projection = whitening @ telling[:, -_DIMENSIONS:]
    return SyllableTable(syllables, _unit(means @ projection), np.mean(centres, axis=0), projection)


def _hear_voice(
    whisper: Whisper, syllables: list[str], voice: _Voice, chance: np.random.Generator
) -> Floats:
    order = chance.permutation(len(syllables))

    def breaths() -> Iterator[tuple[Samples, list[int]]]:
        for first in range(0, len(order), _IN_A_BREATH):
            sounds = [_say(syllables[n], voice) for n in order[first : first + _IN_A_BREATH]]
            samples = np.concatenate([np.zeros(10 * FRAME, np.float32), *sounds])
            samples += chance.normal(0, voice.hiss, len(samples)).astype(np.float32)
            narrowed = Audio(Audio(samples, RATE).at(voice.rate), voice.rate).at(RATE)
            yield narrowed, np.cumsum([10] + [len(sound) // FRAME for sound in sounds]).tolist()

    def hear(breath: tuple[Samples, list[int]]) -> Floats:
        samples, edges = breath
        places = np.linspace(edges[:-1], np.array(edges[1:]) - 1, ROWS, axis=1).round().astype(int)
        return _level(whisper.encode(samples).frames.take(places, axis=0, mode="clip"))

    with ThreadPoolExecutor(2) as pool:
        heard = np.concatenate(list(pool.map(hear, breaths())))
    return heard[np.argsort(order)].reshape(len(syllables) * ROWS, -1)


def _say(syllable: str, voice: _Voice) -> Samples:
    name = f"cmn-latn-pinyin{voice.variant}"
    samples = speak(syllable, name, voice.words_a_minute, lively=True).at(RATE)
    loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
    return np.pad(samples[loud[0] : loud[-1]], (0, (loud[0] - loud[-1]) % FRAME))


def _level(frames: Floats) -> Floats:
    return _unit(frames - frames.mean(axis=-1, keepdims=True))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
