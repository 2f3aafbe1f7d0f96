"""Tables, read as people type them and as spreadsheets save them."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from streamer.errors import StreamerError
from streamer.textfiles import CONTROL, MAX_CELLS, read_text

HEADER_WITHIN_ROWS = 20
_ONE_CELL = ", parted by tabs or half-width commas (a title needs a header below it)"
_UNCLOSED = 'an unclosed quote; close it, or write "" for a quote within quotes'
_QUOTED_CELL = re.compile(r'(?<![^\t,;\n]) *+"(?:[^"]|"")*+" *+(?![^\t,;\n])')
_QUOTED_BETWEEN_TABS = re.compile(r'(?<![^\t\n]) *+"(?:[^"\t]|"")*+" *+(?![^\t\n])')
_SEPARATOR_LINE = re.compile(r'\A(\n?)"?sep=.?"?$', re.MULTILINE)  # which only Excel heeds
_COMMENT = re.compile(r"[#＃](?![A-Z\d])")  # #ALL is a gloss, and #1 may begin a text
_MIXED_COMMAS = re.compile(r'^[^,"\n]+,[^ ,"\n][^,"\n]*, +\S', re.MULTILINE)
_FILE_HEADINGS = {"file", "filename", "file name", "path", "audio", "video", "clip", "檔案", "檔名"}
_HEADINGS = {
    "file": _FILE_HEADINGS,
    "path": _FILE_HEADINGS,
    "text": {
        *("sentence", "transcript", "transcription", "word", "phrase", "source", "translation"),
        *("sentences", "phrases", "spoken", "english", "english sentence", "chinese", "mandarin"),
        *("文字", "句子", "內容", "中文", "中文句子", "國語", "華語", "原文"),
    },
    "gloss": {"glosses", "word", "name", "手語", "詞彙"},
    "glosses": {
        *("gloss", "signs", "signed", "target", "translation", "asl", "asl gloss", "tsl"),
        *("手語", "手语", "台灣手語", "臺灣手語", "手語翻譯", "手語詞序"),
    },
    "aliases": {"alias", "別名"},
}

Records = list[tuple[int, list[str]]]


@dataclass(frozen=True, slots=True)
class Row:
    place: str  # "file:line", to begin a message about this row
    cells: dict[str, str]
    has_header: bool = False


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
        records = readings[separator] = _without_comments(split_records(path, text, separator))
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
    records = _without_margin(_without_title(readings[separator]))
    if separator == "," and len(layouts) > 1 and (mixed := _MIXED_COMMAS.search(text)):
        line = text.count("\n", 0, mixed.start()) + 1
        cause = "a comma may be part of the text; quote it, or add a header"
        raise StreamerError(f"{path}:{line}: {cause}")
    widths = [len(cells) for _, cells in records if len(cells) in by_width]
    return _rows(path, records, by_width[max(widths, default=len(required))], required, known)


def _without_comments(records: Records) -> Records:
    return [(line, cells) for line, cells in records if cells[1:] or not _COMMENT.match(cells[0])]


def _without_margin(records: Records) -> Records:
    """A sheet may begin in its second or third column."""
    margins = (next(n for n, cell in enumerate(cells) if cell) for _, cells in records)
    if not records or records[0][1][0] or not (margin := min(margins)):
        return records
    return [(line, cells[margin:]) for line, cells in records]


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
    header = [unicodedata.normalize("NFKC", cell).casefold().rstrip(": ") for cell in cells]
    if len(set(filter(None, header))) == 1:
        return []  # a word and its gloss, such as Translation and TRANSLATION
    header = [joined if (joined := re.sub("[ -]", "_", h)) in known else h for h in header]
    for name in known:
        usual = (n for n, heading in enumerate(header) if heading in _HEADINGS.get(name, ()))
        if name not in header and (position := next(usual, None)) is not None:
            header[position] = name
    return header


def split_records(path: Path, text: str, separator: str) -> Records:
    """The rows that hold something, by line number, without their trailing empty cells."""
    # A program that quotes cells quotes every one that holds a quote. Among tabs they are
    # otherwise part of the sentence, and must not swallow the next rows.
    is_quoted = separator != "\t" or '"' not in _QUOTED_BETWEEN_TABS.sub("", text)
    lines = _SEPARATOR_LINE.sub(r"\1", text, count=1).split("\n")
    reader = csv.reader(
        (line + "\n" for line in lines),
        delimiter=separator,
        quotechar='"' if is_quoted else None,
        skipinitialspace=True,
    )
    records, line = [], 1
    try:
        for row in reader:
            if reader.line_num > line or (row and row[-1].endswith("\n")):
                _check_closed("\n".join(lines[line - 1 : reader.line_num]))
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                records.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if separator != "\t" and "\t" in text:
            return []  # it is no table of this kind, but may be one of tabs
        cause = _UNCLOSED if reader.line_num > line else error
        raise StreamerError(f"{path}:{line}: {cause}") from error
    return records


def _check_closed(row: str) -> None:
    """Even in a column that is not read, an open quote would hide the rows below it."""
    if '"' in _QUOTED_CELL.sub("", row):
        raise csv.Error(_UNCLOSED)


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
        place, named = f"{path}:{line}", dict(zip(columns, cells, strict=False))
        read = {name: one_line(place, named.get(name, "")) for name in known}
        if len(cells) > len(columns):
            cause = f"{len(cells)} columns, too many; expected {', '.join(known)}"
            raise StreamerError(f"{place}: {cause}, or a header that names every column")
        if missing := [name for name in required if not read[name]]:
            hint = _ONE_CELL * (len(cells) == 1 and not rows)
            raise StreamerError(f"{place}: no {missing[0]}; expected {', '.join(known)}{hint}")
        rows.append(Row(place, read))
    return rows


def one_line(place: str, cell: str) -> str:
    """Refuses a cell of several lines, which may be one text or several."""
    if "\n" in cell:
        raise StreamerError(f"{place}: a line break within a cell; keep each cell on one line")
    if CONTROL.search(cell):
        raise StreamerError(f"{place}: a control character; delete it")
    return cell
