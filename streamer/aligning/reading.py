"""A user's file as sentences: text, subtitles or an ELAN tier, told apart by what it holds."""

import codecs
from pathlib import Path

from renderer.packs.elan import ELAN_SUFFIX
from streamer.aligning.annotations import TierChoice, read_annotations
from streamer.aligning.spoken_cues import are_subtitles, read_subtitles
from streamer.aligning.texts import Sentence, Text
from streamer.aligning.tidying import plain, without_labels, without_numbering
from streamer.errors import StreamerError
from streamer.tables import split_records
from streamer.textfiles import read_text
from translator.aligner.aligning import MAX_SENTENCES

MAX_SENTENCE_CHARACTERS = 20_000
_HEAD_BYTES = 4096
_OTHER_FORMATS = {b"[Script Info]": "ASS subtitles", b"<?xml": "XML, but no ELAN file"}


def read_input(path: Path, choice: TierChoice, encoding: str | None = None) -> Text:
    if _is_elan(path):
        text = read_annotations(path, choice)
    elif choice.wanted:
        raise StreamerError(f"{path}: {choice.option} is only for an ELAN file ({ELAN_SUFFIX})")
    else:
        text = _read_written(path, read_text(path, encoding))
    if not any(character.isalnum() for each in text.sentences for character in each.text):
        raise StreamerError(f"{path}: {'it holds no words' if path.stat().st_size else 'empty'}")
    _check_count(path, len(text.sentences), "sentences")
    for sentence in text.sentences:
        if len(sentence.text) > MAX_SENTENCE_CHARACTERS:
            raise StreamerError(
                f"{path}: {text.unit} {sentence.numbers[0] + 1} is longer than the limit of "
                f"{MAX_SENTENCE_CHARACTERS:,} characters; give each sentence its own {text.unit}"
            )
    return text


def _is_elan(path: Path) -> bool:
    """A file of another known format is refused."""
    if path.exists() and not path.is_file():
        raise StreamerError(f"{path}: is a folder, a pipe or a device; name a file")
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
    if head and (path.suffix.lower() == ELAN_SUFFIX or b"<ANNOTATION_DOCUMENT" in head):
        return True
    for opening, kind in _OTHER_FORMATS.items():
        if head.startswith(opening):
            raise StreamerError(f"{path}: this is {kind}; save it as plain UTF-8 text or SRT")
    return False


def _read_written(path: Path, content: str) -> Text:
    if are_subtitles(path, content):
        _check_count(path, content.count("-->"), "cues")
        return read_subtitles(path, content)
    if path.suffix.lower() == ".csv":  # a column, as a spreadsheet saves it
        lines = {line - 1: ", ".join(cells) for line, cells in split_records(path, content, ",")}
    else:
        lines = {number: line for number, line in enumerate(content.split("\n")) if line.strip()}
    _check_count(path, len(lines), "sentences")
    notes: list[str] = []
    said = without_labels(without_numbering([*map(plain, lines.values())], notes), notes)
    sentences = [Sentence((n,), (line,)) for n, line in zip(lines, said, strict=True) if line]
    return Text(path, "line", sentences, notes)


def _check_count(path: Path, count: int, what: str) -> None:
    if count > MAX_SENTENCES:
        limit = f"the limit of {MAX_SENTENCES:,} {what}"
        raise StreamerError(f"{path}: more than {limit}; align it in parts")
