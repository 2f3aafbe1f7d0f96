"""The table that names a folder's recordings: a plain index, or a `spoken-to-signed` lexicon."""

import math
import re
from collections import Counter
from pathlib import Path

from renderer.glosses import exact_key
from renderer.packs.catalogue import Index, IndexRow
from renderer.packs.pack import Part
from renderer.packs.regions import region_name
from streamer.errors import StreamerError
from streamer.tables import Row, read_table
from streamer.textfiles import read_text

_NAMES = {"index.csv", "index.tsv"}
_ALIAS_SEPARATOR = re.compile(r"[|｜、;；]")
_COMMA_ALONE = re.compile(r"[^|｜,，]*+[,，][^|｜]*")  # a list, or a phrase such as "no, thanks"
_COLUMNS = ("path", "gloss", "aliases", "region", "priority")
_LEXICON_COLUMNS = (
    *("path", "spoken_language", "signed_language", "start", "end", "words", "glosses"),
    *("priority", "region", "segment_start", "segment_end"),
)
_LEXICON_HEADING = re.compile(r"\bspoken[_ -]language\b", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d?\.\d{3}")  # or seconds, where milliseconds are expected
_LATEST_MS = 24 * 3600 * 1000


def read_index(
    folder: Path,
    language: str,
    signed_language: str | None,
    notes: list[str],
    encoding: str | None = None,
) -> Index | None:
    """The folder's index, if it has one. What is left out of it is added to `notes`."""
    path = next((path for path in sorted(folder.iterdir()) if path.name.lower() in _NAMES), None)
    if path and _LEXICON_HEADING.search(read_text(path, encoding)):
        rows = read_table(path, _LEXICON_COLUMNS[:3], _LEXICON_COLUMNS, encoding=encoding)
        rows = _of_one_language(path, rows, language, signed_language, notes)
        return Index([_lexicon_row(row) for row in rows], is_complete=True)
    if signed_language:
        raise StreamerError(f"{folder}: --signed-language needs a spoken-to-signed index.csv")
    if path is None:
        return None
    rows = read_table(path, _COLUMNS[:2], _COLUMNS[:3], _COLUMNS[:4], _COLUMNS, encoding=encoding)
    for row in rows:
        if not row.has_header and region_name(row.cells["region"]) not in {"", "north", "south"}:
            raise StreamerError(
                f"{row.place}: is {row.cells['region']!r} a region or an alias? "
                "Part aliases with |, or add a header"
            )
    if joined := next((row for row in rows if _COMMA_ALONE.fullmatch(row.cells["aliases"])), None):
        notes.append(f"{joined.place}: {joined.cells['aliases']!r} is one alias; part them with |")
    return Index([_row(row, row.cells["gloss"], row.cells["aliases"]) for row in rows])


def _of_one_language(
    path: Path, rows: list[Row], language: str, signed_language: str | None, notes: list[str]
) -> list[Row]:
    spoken = [re.split(r"\W", exact_key(row.cells["spoken_language"]))[0] for row in rows]
    if language not in spoken:
        raise StreamerError(f"{path}: no rows for {language}; it has {_counted(spoken)}")
    if others := [code for code in spoken if code != language]:
        notes.append(f"{path}: rows of other spoken languages left out: {_counted(others)}")
    rows = [row for row, code in zip(rows, spoken, strict=True) if code == language]
    signed = [exact_key(row.cells["signed_language"]) for row in rows]
    chosen = exact_key(signed_language) if signed_language else signed[0]
    if chosen not in signed or (not signed_language and len(set(signed)) > 1):
        raise StreamerError(
            f"{path}: a pack holds one sign language; "
            f"choose with --signed-language among {_counted(signed)}"
        )
    if others := [code for code in signed if code != chosen]:
        notes.append(f"{path}: rows of other sign languages left out: {_counted(others)}")
    return [row for row, code in zip(rows, signed, strict=True) if code == chosen]


def _counted(codes: list[str]) -> str:
    return ", ".join(f"{code} ({count:,})" for code, count in Counter(codes).most_common())


def _lexicon_row(row: Row) -> IndexRow:
    gloss = row.cells["glosses"] or row.cells["words"]
    if not gloss:
        raise StreamerError(f"{row.place}: neither glosses nor words")
    start, end = span = _span(row, "start", "end")
    first, last = segment = _span(row, "segment_start", "segment_end")
    is_segmented = segment != span and start <= first < last <= end and last < _LATEST_MS / 1000
    part = Part(start=start, end=end, stroke=segment if is_segmented else None)
    is_whole = span == (0, _LATEST_MS / 1000) and not is_segmented
    return _row(row, gloss, row.cells["words"], None if is_whole else part)


def _span(row: Row, from_column: str, to_column: str) -> tuple[float, float]:
    """In seconds. An end of 0 is the recording's."""
    start, end = _number(row, from_column), _number(row, to_column) or _LATEST_MS
    if not 0 <= start < end:
        raise StreamerError(f"{row.place}: {from_column} must be 0 or more, and before {to_column}")
    return start / 1000, end / 1000


def _row(row: Row, gloss: str, aliases: str, part: Part | None = None) -> IndexRow:
    rank = _number(row, "priority")
    if not rank.is_integer():
        raise StreamerError(f"{row.place}: the priority {rank} is not a whole number")
    others = tuple(filter(None, map(str.strip, _ALIAS_SEPARATOR.split(aliases))))
    cells = row.cells
    return IndexRow(row.place, cells["path"], gloss, others, cells["region"], int(rank), part)


def _number(row: Row, column: str) -> float:
    try:
        number = float(row.cells[column] or 0)
    except ValueError:
        number = math.nan
    if _THOUSANDS.fullmatch(row.cells[column]):
        raise StreamerError(f"{row.place}: write the {column} {row.cells[column]} without a point")
    if not abs(number) < 1e15:
        raise StreamerError(f"{row.place}: the {column} {row.cells[column]!r} is not a number")
    return number
