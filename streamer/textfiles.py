"""Text and tables, read as people and spreadsheets save them."""

import codecs
import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from streamer.errors import StreamerError

MAX_TEXT_BYTES = 64 * 2**20
MAX_LINES = 1_000_000
MAX_CELLS = 10_000_000
HEADER_WITHIN_ROWS = 20
UTF_8 = "utf-8"
_NAME_THE_ENCODING = (
    "give --encoding (big5, gbk, cp1252, utf-16, or utf-16-le if it has no byte order mark), "
    "or save every file as UTF-8"
)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_MIXED_COMMAS = re.compile(r'^[^,"\n]+,[^ ,"\n][^,"\n]*, +\S', re.MULTILINE)
CONTROL = re.compile(r"[\0-\x08\n-\x1f]")
_FILE_HEADINGS = {"file", "filename", "file name", "path", "audio", "video", "clip", "檔案", "檔名"}
_HEADINGS = {
    "file": _FILE_HEADINGS,
    "path": _FILE_HEADINGS,
    "text": {
        *("sentence", "transcript", "transcription", "word", "phrase", "source", "translation"),
        *("english", "chinese", "mandarin", "文字", "句子", "中文", "國語", "華語", "原文"),
    },
    "gloss": {"glosses", "word", "name", "手語", "詞彙"},
    "glosses": {
        *("gloss", "signs", "target", "translation", "asl", "tsl"),
        *("手語", "手语", "台灣手語", "臺灣手語"),
    },
    "aliases": {"alias", "別名"},
}

Records = list[tuple[int, list[str]]]


@dataclass(frozen=True, slots=True)
class Row:
    place: str  # "file:line", to begin a message about this row
    cells: dict[str, str]
    has_header: bool = False


def read_text(path: Path, encoding: str | None = None) -> str:
    """The file's text, with every line ending as a line feed.

    `encoding` is that of `--encoding`. Without it the file is of a kind that is always UTF-8.
    """
    with path.open("rb") as file:
        content = file.read(MAX_TEXT_BYTES + 1)  # a pipe states no size, and may have no end
    if len(content) > MAX_TEXT_BYTES:
        raise StreamerError(f"{path}: larger than the limit of {MAX_TEXT_BYTES >> 20} MB")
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
        line = _with_line_feeds(content[: error.start].decode(codec, "replace")).count("\n") + 1
        raise StreamerError(f"{path}:{line}: not {codec.upper()} text; {advice}") from error
    except UnicodeError as error:
        cause = f"not {codec.upper()} text with a byte order mark"
        raise StreamerError(f"{path}:1: {cause}; {advice}") from error
    text = _with_line_feeds(text.removeprefix("\ufeff"))
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise StreamerError(f"{path}:{line}: a NUL, as in UTF-16 or a binary file; {advice}")
    return text


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """Without the line breaks and control characters that would end a cue or spoil a picture."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def read_table(path: Path, *layouts: Sequence[str], encoding: str | None = None) -> list[Row]:
    """Read a table split by tabs, commas or semicolons, with or without a header.

    Each layout names the columns of a headerless file of that width. The first holds the columns
    that every row must fill and the last holds them all; one that the file lacks reads as "".
    """
    text = read_text(path, encoding)
    if sum(map(text.count, "\t,;")) > MAX_CELLS:
        raise StreamerError(f"{path}: more than the limit of {MAX_CELLS:,} cells")
    required, known = layouts[0], layouts[-1]
    separators = [separator for separator in "\t,;" if separator in text] or ["\t"]
    readings: dict[str, Records] = {}
    for separator in separators:
        records = readings[separator] = split_records(path, text, separator)
        for position, (_, cells) in enumerate(records[:HEADER_WITHIN_ROWS]):
            header = _as_header(cells, known)
            if len(set(header) & set(known)) > 1:
                body = [record for record in records[position + 1 :] if record[1] != cells]
                rows = _rows(path, body, header, required, known)
                return [Row(row.place, row.cells, has_header=True) for row in rows]

    by_width = {len(layout): layout for layout in layouts}

    def fit(separator: str) -> tuple[int, int]:
        # A mark with a space after it is more likely the sentence's than the table's.
        fitting = sum(len(cells) in by_width for _, cells in readings[separator])
        if separator == "\t" and all(len(cells) > 1 for _, cells in readings[separator]):
            fitting = len(readings[separator])  # so that a column too many is reported as that
        return fitting, -text.count(f"{separator} ") * (separator != "\t")

    separator = max(readings, key=fit)
    records = _without_title(readings[separator])
    if separator == "," and len(layouts) > 1 and (mixed := _MIXED_COMMAS.search(text)):
        line = text.count("\n", 0, mixed.start()) + 1
        cause = "a comma may be part of the text; quote it, or add a header"
        raise StreamerError(f"{path}:{line}: {cause}")
    widths = [len(cells) for _, cells in records if len(cells) in by_width]
    return _rows(path, records, by_width[max(widths, default=len(required))], required, known)


def _without_title(records: Records) -> Records:
    """With no header, a title differs from a bad row only by a `#`, or by an empty line below."""
    for position, (_, cells) in enumerate(records[:HEADER_WITHIN_ROWS]):
        if len(cells) > 1:
            lines = [line for line, _ in records[max(position - 1, 0) : position + 2]]
            gaps = [later - earlier for earlier, later in pairwise(lines)]
            set_apart = position > 0 and gaps[0] > max(gaps[1:], default=1)
            marked = all(title[0].startswith("#") for _, title in records[:position])
            return records[position:] if set_apart or marked else records
    return records


def _as_header(cells: list[str], known: Sequence[str]) -> list[str]:
    """The cells as column names, with other usual headings turned into the known ones."""
    header = [cell.casefold() for cell in cells]
    header = [joined if (joined := re.sub("[ -]", "_", h)) in known else h for h in header]
    for name in known:
        usual = (n for n, heading in enumerate(header) if heading in _HEADINGS.get(name, ()))
        if name not in header and (position := next(usual, None)) is not None:
            header[position] = name
    return header


def split_records(path: Path, text: str, separator: str) -> Records:
    """The rows that hold something, by line number, without their trailing empty cells."""
    # With tabs a leading quote is part of the sentence, and must not swallow the next rows.
    quote = None if separator == "\t" else '"'
    # A program that quotes cells quotes every one that holds a quote; elsewhere they are text.
    with_quotes = (cell.strip() for cell in re.split("[\t\n]", text) if '"' in cell)
    is_quoted = separator == "\t" and all(map(_QUOTED.fullmatch, with_quotes))
    lines = (line + "\n" for line in text.split("\n"))
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    records, line = [], 1
    try:
        for row in reader:
            cells = [_unquote(cell.strip()) if is_quoted else cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                records.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if separator == "\t" or "\t" not in text:
            raise StreamerError(f"{path}:{reader.line_num}: {error}") from error
    return records


def _unquote(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _rows(
    path: Path,
    records: Records,
    columns: Sequence[str],
    required: Sequence[str],
    known: Sequence[str],
) -> list[Row]:
    if not records:
        raise StreamerError(f"{path}: no rows; expected the columns {', '.join(required)}")
    rows: list[Row] = []
    for line, cells in records:
        named = dict(zip(columns, cells, strict=False))
        if any(CONTROL.search(named.get(name, "")) for name in known):
            raise StreamerError(f"{path}:{line}: an unclosed quote, or a control character")
        missing = [name for name in required if not named.get(name)]
        if missing or len(cells) > len(columns):
            cause = f"no {missing[0]}" if missing else f"{len(cells)} columns, too many"
            hint = " (a title needs a header below it)" * (len(cells) == 1 and not rows)
            raise StreamerError(f"{path}:{line}: {cause}; expected {', '.join(known)}{hint}")
        rows.append(Row(f"{path}:{line}", {name: named.get(name, "") for name in known}))
    return rows
