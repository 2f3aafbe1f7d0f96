"""Every Mandarin syllable as Whisper's encoder hears it from espeak-ng.

One synthetic voice is a poor template for a person. Several are averaged, and what differs between
them shows which directions of the encoder's frames to ignore (linear discriminant analysis).
"""

import os
import tempfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recognizer.audio import Audio, Samples
from recognizer.models.spectrogram import FRAME, RATE
from recognizer.models.whisper import Floats, Whisper
from recognizer.pinyin import all_syllables
from recognizer.synthesis import speak

ROWS = 8  # frames to a syllable
_RECIPE = 1  # names the cached file, so raise it when the table would differ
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
)


class SyllableTable(NamedTuple):
    syllables: list[str]
    rows: Floats  # ROWS for each syllable × dimensions, of length 1
    centre: Floats
    projection: Floats

    def project(self, frames: Floats) -> Floats:
        return _unit((_level(frames) - self.centre) @ self.projection)


def load_table(whisper: Whisper, cache: Path) -> SyllableTable:
    """Made once for each model, which takes about a minute."""
    path = cache / f"syllables-{_RECIPE}-{whisper.fingerprint}.npz"
    with (
        suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile),
        np.load(path) as npz,
    ):
        syllables, *arrays = (npz[field] for field in SyllableTable._fields)
        return SyllableTable(syllables.tolist(), *arrays)
    table = build_table(whisper)
    with suppress(OSError):  # on a read-only or full disk it is only slower next time
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            np.savez(Path(scratch, path.name), **table._asdict())
            os.replace(Path(scratch, path.name), path)  # noqa: PTH105
    return table


def build_table(whisper: Whisper) -> SyllableTable:
    syllables = all_syllables()
    total: Floats | float = 0.0
    scatter: Floats | float = 0.0
    centres = []
    for number, voice in enumerate(_VOICES):
        frames = _hear_voice(whisper, syllables, voice, np.random.default_rng(number))
        centres.append(frames.mean(axis=0))
        frames -= centres[-1]
        total, scatter = total + frames, scatter + frames.T @ frames
    means = np.asarray(total) / len(_VOICES)
    between = means.T @ means
    spreads, axes = np.linalg.eigh(scatter / len(_VOICES) - between)
    whitening = axes / np.sqrt(spreads + _SHRINKAGE * spreads.mean())
    _, telling = np.linalg.eigh(whitening.T @ between @ whitening)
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
    samples = speak(syllable, f"cmn-latn-pinyin{voice.variant}", voice.words_a_minute).at(RATE)
    loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
    return np.pad(samples[loud[0] : loud[-1]], (0, (loud[0] - loud[-1]) % FRAME))


def _level(frames: Floats) -> Floats:
    return _unit(frames - frames.mean(axis=-1, keepdims=True))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
