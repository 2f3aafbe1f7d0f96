"""The neural models, each opened once however many rooms listen with it."""

import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TypeVar

from recognizer.letter_ear import LetterEar
from recognizer.models.manifest import DamagedModel
from recognizer.models.wav2vec2 import Wav2Vec2
from recognizer.models.whisper import Whisper
from recognizer.typed_ear import TypedEar
from streamer.capacity import usable_cores
from streamer.errors import StreamerError
from streamer.output import progress, remark
from streamer.storage import home

Step = TypeVar("Step")

_opening = threading.Lock()  # or two rooms that start together would each open a copy
_whispers: dict[Path, Whisper] = {}
_wav2vec2, _letter_ear = cache(Wav2Vec2), cache(LetterEar)


def open_models(
    whisper: Path, wav2vec2: Path | None, is_other_core_free: bool
) -> tuple[Whisper, Wav2Vec2 | None]:
    """A second thread saves a quarter of Whisper's time on a free core, and uses a fifth more CPU.
    In English, wav2vec2 has that core."""
    threads = min(2, usable_cores()) if is_other_core_free and not wav2vec2 else 1
    try:
        with _opening, ThreadPoolExecutor() as pool:
            words = pool.submit(_whisper, whisper, threads)
            letters = pool.submit(_wav2vec2, wav2vec2) if wav2vec2 else None
            # Meanwhile on the other core, since numba takes as long to start as they do.
            from recognizer.alignment import compile_alignment

            compile_alignment()
        return words.result(), letters.result() if letters else None
    except DamagedModel as error:
        advice = "delete the model's folder, and fetch it again"
        raise StreamerError(f"{str(error).rstrip('. ')}; {advice}") from error


def open_ear(whisper: Whisper, letters: Wav2Vec2 | None) -> TypedEar:
    with _opening:
        return _letter_ear(letters) if letters else _syllable_ear(whisper)


def _whisper(folder: Path, threads: int) -> Whisper:
    """The first to ask decides on the threads, as another number would need another copy."""
    if folder not in _whispers:
        _whispers[folder] = Whisper(folder, threads)
    return _whispers[folder]


@cache
def _syllable_ear(whisper: Whisper) -> TypedEar:
    from recognizer.syllable_ear import SyllableEar
    from recognizer.syllable_table import load_table

    def watch(steps: Sequence[Step]) -> Iterable[Step]:
        remark("preparing Mandarin's syllables, once for this model; it takes a minute or two")
        return progress(steps, "Preparing", len(steps))

    return SyllableEar(load_table(whisper, home() / "cache", watch))
