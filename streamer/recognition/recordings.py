"""Sound files: as takes of a word, and as speech to recognise."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from recognizer.errors import RecognizerError
from streamer.errors import StreamerError

if TYPE_CHECKING:
    from recognizer.audio import Audio
    from recognizer.events import Event, SpeechRecognizer
    from recognizer.voice import Take


def record_take(place: str, folder: Path, file: str, text: str, speaker: str = "") -> "Take":
    """The take that the row at `place`, of a table in `folder`, names."""
    from recognizer.audio import read_blocks
    from recognizer.voice import Take

    path = folder / file.replace("\\", "/")
    try:
        return Take.record(text, speaker, read_blocks(path))
    except (RecognizerError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        raise StreamerError(f"{place}: {path}: {str(cause).removeprefix(f'{path}: ')}") from error


def open_sound(path: Path) -> Iterator["Audio"]:
    """Reads the first block now, so that a file which is no audio costs no model's loading."""
    from recognizer.audio import read_blocks

    blocks = read_blocks(path)
    return chain(list(islice(blocks, 1)), blocks)


def hear(recognizer: "SpeechRecognizer", sound: Iterable["Audio"]) -> Iterator["Event"]:
    stream = recognizer.open_stream(partials=False)
    for block in sound:
        yield from stream.feed(block)
    yield from stream.end()
