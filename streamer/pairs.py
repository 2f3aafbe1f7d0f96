"""Sentences and their glosses, as people save them: for training, and as phrasebooks."""

import gc
import re
import unicodedata
from collections.abc import Sequence
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING

from streamer.errors import StreamerError
from streamer.tables import read_table
from streamer.textfiles import read_text
from translator.pairs import Pair, parse_pair
from translator.phrasebook.entries import PAUSE, VERSION, PairRow

if TYPE_CHECKING:
    from translator.phrasebook.book import Phrasebook

_PAUSE = re.compile(r"(?<!:)[/／]{2,}")  # but not that of a web address
# DON’T, as a word processor writes it, would be neither a negation nor the name of a sign.
_AS_ON_A_KEYBOARD = str.maketrans("’‘ʼ‐‑–", "'''---")
_LOOSE_SLASH = re.compile(r"(?<!\S)[/／]|[/／](?!\S)")
_SPACED = re.compile(r"[^\s/／]\s+[^\s/／]")
# No single gloss looks like this, as GOOD/THANK-YOU and 2027/1/2 may.
_SLASHED = re.compile(r"[/／][^\d\s]*[/／]|[\u3400-\u9fff][/／]")
_PARTED_HAN = re.compile(r"[\u3400-\u9fff][\s/／]+[\u3400-\u9fff]")
_UNPARTED_HAN = re.compile(r"[\u3400-\u9fff]{3}")
_LOWER_WORD = re.compile(r"(?<!\S)[A-Z]?[a-z]{2,}(?![\w:-])")
_UPPER_WORD = re.compile(r"[A-Z]{2}")
_BETWEEN_SLASHES = re.compile(r"(\d+(?:[/／]\d+)+)(?![^\s/／])|[^\s/／]+")
# In brackets it parts the senses of one gloss.
_LIST_COMMA = re.compile(r"(?<=\w)[、，](?=\w)(?![^(（]{0,30}[)）])")
_WORDED_LINE = re.compile(r"(\w).*")
_VERSION_LINE = re.compile(r"\W*Handcast phrasebook (\d{1,9})\W*$", re.IGNORECASE | re.MULTILINE)


def read_pairs(path: Path, encoding: str | None = None) -> list[Pair]:
    return [
        Pair(row.text, tuple(gloss for gloss in row.glosses if gloss != PAUSE))
        for row in _read_rows(path, encoding)
    ]


def read_phrasebook(
    paths: Sequence[Path], language: str, encoding: str | None = None, stored: Path | None = None
) -> "Phrasebook":
    """One book of all these files, in which the later wins, above a model's own `stored` one."""
    from translator.phrasebook.book import Phrasebook  # which loads the whole translator

    files: list[tuple[Path, str | None]] = [(stored, None)] if stored else []
    files += ((path, encoding) for path in paths)
    gc.disable()  # entries hold no cycles, and searching them for some would take half the time
    try:
        return Phrasebook(starmap(_approved_rows, files), language)
    finally:
        gc.enable()


def _approved_rows(path: Path, encoding: str | None) -> list[PairRow]:
    from translator.phrasebook.book import MAX_ENTRIES

    if path.suffix.lower() == ".toml":
        from streamer.kiosk.reading import key_name, read_settings

        phrases = read_settings(path).phrases.items()
        return _split([(f"{path}: {key_name('phrases', row[0])}", *row) for row in phrases])
    text = read_text(path, encoding)
    # The book counts exactly, but only after all the rows are parsed.
    if len(_WORDED_LINE.findall(text)) > 2 * MAX_ENTRIES:
        raise StreamerError(f"{path}: far over the limit of {MAX_ENTRIES:,} approved phrases")
    stated = _VERSION_LINE.match(text)
    if stated and int(stated[1]) > VERSION:
        raise StreamerError(f"{path}:1: a phrasebook of version {stated[1]}; upgrade Handcast")
    return _read_rows(path, encoding)


def _read_rows(path: Path, encoding: str | None) -> list[PairRow]:
    table = read_table(path, ("text", "glosses"), encoding=encoding)
    cells = [(row.place, row.cells["text"], row.cells["glosses"]) for row in table]
    if not table[0].has_header and seem_swapped([row[1:] for row in cells]):
        raise StreamerError(
            f"{path}: the sentences seem to be in the second column; put the text first, "
            "or name the columns text and glosses in a header"
        )
    return _split(cells)


def _split(cells: list[tuple[str, str, str]]) -> list[PairRow]:
    by_slashes = _is_split_by_slashes(cells)
    rows = []
    for place, text, written in cells:
        if not (glosses := glosses_in(written, text, by_slashes)):
            raise StreamerError(f"{place}: no glosses, only slashes")
        rows.append(PairRow(place, *parse_pair(text, " ".join(glosses), place)))
    return rows


def glosses_in(written: str, text: str, by_slashes: bool) -> list[str]:
    """The glosses of `text`, with their pauses."""
    glosses: list[str] = []
    for clause in _PAUSE.split(written.translate(_AS_ON_A_KEYBOARD)):
        glosses += [PAUSE] if glosses else []
        glosses += split_glosses(clause, text) if by_slashes else _at_spaces(clause)
    return glosses


def seem_swapped(rows: Sequence[tuple[str, str]]) -> bool:
    """Whether the glosses seem to come first, and the spoken sentences second."""
    swapped = sum(_looks_spoken(second, first) for first, second in rows)
    usual = sum(_looks_spoken(first, second) for first, second in rows)
    return swapped > 2 * usual + len(rows) / 4


def parted_by_slashes(rows: Sequence[str]) -> bool:
    """Whether no row parts its glosses by spaces, or more rows part them by slashes."""
    unspaced = [row for row in rows if not _SPACED.search(row)]
    spaced = len(rows) - len(unspaced)
    return not spaced or sum(bool(_SLASHED.search(row)) for row in unspaced) > spaced


def _looks_spoken(cell: str, other: str) -> bool:
    """Whether `cell` is more like a sentence, and `other` more like its glosses."""
    if cell.endswith((".", "。")) and not other.endswith((".", "。")):
        return True
    if _PARTED_HAN.search(other):
        return not _PARTED_HAN.search(cell) and bool(_UNPARTED_HAN.search(cell))
    in_capitals = _UPPER_WORD.search(other) and not _LOWER_WORD.search(other)
    return bool(in_capitals and _LOWER_WORD.search(cell))


def _is_split_by_slashes(cells: list[tuple[str, str, str]]) -> bool:
    spaced = [place for place, _, glosses in cells if _SPACED.search(glosses)]
    # One stray space must not turn every other row into a single gloss.
    if spaced and parted_by_slashes([glosses for _, _, glosses in cells]):
        raise StreamerError(
            f"{spaced[0]}: a space between glosses, where most rows have slashes; use one of "
            "the two throughout, and a hyphen within a gloss"
        )
    return not spaced


def _at_spaces(clause: str) -> list[str]:
    return _LOOSE_SLASH.sub(" ", clause).split()


def split_glosses(clause: str, text: str) -> list[str]:
    """At slashes, spaces and 、. 3/4 is one gloss where the sentence has that date or fraction."""
    glosses: list[str] = []
    for part in _BETWEEN_SLASHES.finditer(_LIST_COMMA.sub(" ", clause)):
        figures = unicodedata.normalize("NFKC", part[1] or "")
        said = figures and figures in unicodedata.normalize("NFKC", text).replace("⁄", "/")
        fraction = figures.count("/") == 1 and "分之" in text
        glosses += [part[0]] if said or fraction else re.split("[/／]", part[0])
    return glosses
