"""Which neural ear hears which language."""

from pathlib import Path

from recognizer.errors import RecognizerError
from recognizer.letter_ear import LetterEar
from recognizer.models.wav2vec2 import Wav2Vec2
from recognizer.models.whisper import Whisper
from recognizer.syllable_ear import SyllableEar
from recognizer.syllable_table import load_table
from recognizer.typed_ear import TypedEar


def open_ear(language: str, whisper: Whisper, letters: Wav2Vec2 | None, cache: Path) -> TypedEar:
    if language == "zh":
        return SyllableEar(load_table(whisper, cache))
    if letters is None:
        raise RecognizerError("hearing typed English words needs a wav2vec2 model")
    return LetterEar(letters)
