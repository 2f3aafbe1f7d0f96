"""Text files, read as people save them."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from streamer.errors import StreamerError

MAX_TEXT_BYTES = 64 * 2**20
MAX_LINES = 1_000_000
MAX_CELLS = 10_000_000
UTF_8 = "utf-8"
_NAME_THE_ENCODING = (
    "give --encoding (big5, gbk, cp1252, utf-16, or utf-16-le if it has no byte order mark), "
    "or save every file as UTF-8"
)
_SAVE_AS_TEXT = "save it as plain UTF-8 text, or a table as CSV"
_DOCUMENTS = {
    b"PK\x03\x04": "an office document or an archive",
    b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": "an office document",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "an RTF document",
    b"<!DOCTYPE": "a web page",
}
# Copied from a page or left where files were joined. Joiners stay, as some scripts spell with them.
_INVISIBLE = re.compile("[\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]+")
_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_FORMULA_MARKS = tuple("=+-@＝＋－＠")
CONTROL = re.compile(r"[\0-\x08\n-\x1f]")


def read_text(path: Path, encoding: str | None = None) -> str:
    """The file's text, `as_typed`.

    `encoding` is that of `--encoding`. Without it the file is of a kind that is always UTF-8.
    """
    with path.open("rb") as file:
        content = file.read(MAX_TEXT_BYTES + 1)  # a pipe states no size, and may have no end
    if len(content) > MAX_TEXT_BYTES:
        raise StreamerError(f"{path}: larger than the limit of {MAX_TEXT_BYTES >> 20} MB")
    for opening, kind in _DOCUMENTS.items():
        if content.startswith(opening):
            raise StreamerError(f"{path}: this is {kind}; {_SAVE_AS_TEXT}")
    text = _decoded(path, content, encoding)
    if text.count("\n") > MAX_LINES:
        raise StreamerError(f"{path}: more than the limit of {MAX_LINES:,} lines; use it in parts")
    return text


def _decoded(path: Path, content: bytes, encoding: str | None) -> str:
    codec = encoding or UTF_8
    advice = _NAME_THE_ENCODING if encoding else "save the file as UTF-8"
    try:
        # Unlike `bytes.decode`, this assumes no byte order for UTF-16 that lacks its mark.
        text = codecs.getincrementaldecoder(codec)().decode(content, final=True)
    except UnicodeDecodeError as error:
        line = as_typed(content[: error.start].decode(codec, "replace")).count("\n") + 1
        raise StreamerError(f"{path}:{line}: not {codec.upper()} text; {advice}") from error
    except UnicodeError as error:
        cause = f"not {codec.upper()} text with a byte order mark"
        raise StreamerError(f"{path}:1: {cause}; {advice}") from error
    text = as_typed(text)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise StreamerError(f"{path}:{line}: a NUL, as in UTF-16 or a binary file; {advice}")
    return text


def as_typed(text: str) -> str:
    """With line feeds, and without what saving and copying add. Each line keeps its number."""
    text = _INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    return _CODE_FENCE.sub("", text) if "```" in text else text


def printable(text: str) -> str:
    """Without the line breaks and control characters that would end a cue or spoil a picture."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def write_rows(
    file: TextIO, rows: Iterable[Sequence[str]], separator: str, before_formula: str
) -> None:
    """`before_formula` is put before a cell that a spreadsheet would run."""
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(
        [before_formula * cell.startswith(_FORMULA_MARKS) + cell for cell in row] for row in rows
    )
