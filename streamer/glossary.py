"""A lesson's terms and names, from a list, a pasted line or a table with recordings."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from recognizer.glossary import MAX_TERMS, Term
from recognizer.spelling import Spelling, spelling
from streamer.errors import StreamerError
from streamer.recognition.recordings import record_take
from streamer.tables import HEADER_WITHIN_ROWS, Records, one_line, split_records
from streamer.textfiles import as_typed, read_text

MAX_TERM_CHARACTERS = 60
_PASTED = Path("glossary")  # stands for the file in messages
_TERM_HEADING = re.compile(
    r"(key ?)?(term|word|name|phrase)s?|text|glossary|vocabulary"
    r"|詞彙|词汇|詞語|词语|語詞|術語|术语|生詞|生词|名詞|名词|詞|词"
    r"|名稱|名称|姓名|文字|關鍵[字詞]|关键[字词]",
    re.IGNORECASE,
)
_FILE_HEADING = re.compile(
    r"(audio |sound )?file ?(name)?s?|path|audio|sound|recordings?"
    r"|檔案|檔名|音檔|錄音檔?|录音|文件",
    re.IGNORECASE,
)
_RECORDING = re.compile(
    r"\.(wave?|flac|mp[34]|m4a|aac|og[ga]|opus|webm|wma|aiff?|caf|amr|3gp|mov|mkv)$", re.IGNORECASE
)
_THOUSANDS = re.compile(r"\d,\d{3}\b")
_BETWEEN_TERMS = re.compile(r"[、，；;]|(?<!\d),|,(?!\d{3}\b)")
_BARE_SEPARATOR = re.compile(r"\t|[,;]\S")
# Bullets and numbers of a list, and a caption such as "Terms:".
_LEAD = re.compile(
    r"^(?:[-*]\s|[•·‧●○◦▪■□◆★\uf0b7①-⑳]|[(（]?\d+(?:[)）、]|[.．](?!\d))"
    r"|[(（][一二三四五六七八九十]+[)）]|[一二三四五六七八九十]+、(?!.*、)"
    r"|.*[:：]$|[^、，,;]*[:：](?=\D.*[、，,;]))"
)
_BEFORE_MEANING = re.compile(r"\w(?:：|: | [-–—=|] )\w")

_Entry = tuple[int, str, list[str]]  # a line's number, its term and its recordings


def read_glossary(path: Path | None, pasted: str = "", encoding: str | None = None) -> list[Term]:
    """The terms of a file and of pasted text, which may name no recording on this machine."""
    terms = _terms(path, _entries(path, read_text(path, encoding))) if path else []
    if pasted:
        entries = _entries(_PASTED, as_typed(pasted))
        known = {spelling(term.text) for term in terms}
        more = _terms(_PASTED, ((line, term, []) for line, term, _ in entries))
        terms += [term for term in more if spelling(term.text) not in known]
    return terms


def _terms(path: Path, entries: Iterable[_Entry]) -> list[Term]:
    """A term that comes again keeps its first spelling, and gathers all its recordings."""
    found: dict[Spelling, tuple[str, dict[str, int]]] = {}
    for line, term, files in entries:
        if len(term) > MAX_TERM_CHARACTERS:
            limit = f"a term is limited to {MAX_TERM_CHARACTERS} characters"
            raise StreamerError(f"{path}:{line}: {limit}; put one on each line")
        if files and not spelling(term):
            raise StreamerError(f"{path}:{line}: a recording without its term")
        if any(map(str.isalnum, term)):
            _, recordings = found.setdefault(spelling(term), (" ".join(term.split()), {}))
            recordings.update(dict.fromkeys(files, line))
        if len(found) > MAX_TERMS:
            raise StreamerError(f"{path}:{line}: more than the limit of {MAX_TERMS} terms")
    if not found:
        raise StreamerError(f"{path}: no terms; put one on each line")
    return [
        Term(
            term, tuple(record_take(f"{path}:{n}", path.parent, f, term) for f, n in files.items())
        )
        for term, files in found.values()
    ]


def _entries(path: Path, text: str) -> Iterator[_Entry]:
    # A table's separator is the one that splits most of its rows.
    readings = (split_records(path, text, mark) for mark in ("\t" if "\t" in text else ",;"))
    records = max(readings, key=lambda rows: sum(len(cells) > 1 for _, cells in rows))
    records = [record for record in records if not record[1][0].startswith(("#", "＃"))]
    for position, (_, header) in enumerate(records[:HEADER_WITHIN_ROWS]):
        if _is_header(header, records[:position], records[position + 1 :]):
            body = [record for record in records[position + 1 :] if record[1] != header]
            return _table(path, header, body) if len(header) > 1 else _list(path, text, body)
    return _list(path, text, records)


def _is_header(cells: list[str], above: Records, below: Records) -> bool:
    """Further down a list, "word" or 名詞 is one of the lesson's terms."""
    if not any(map(_TERM_HEADING.fullmatch, cells)):
        return False
    if len(cells) > 1:
        is_table = any(map(_FILE_HEADING.fullmatch, cells)) or any(len(row) > 1 for _, row in below)
        return is_table and all(len(other) < len(cells) for _, other in above)
    if any(len(other) > 1 and _TERM_HEADING.fullmatch(other[0]) for _, other in below[:3]):
        return False  # a title, with the header under it
    under_title = len(above) == 1 and bool(below) and below[0][0] > above[0][0] + 2
    return not above or under_title


def _table(path: Path, header: list[str], rows: Records) -> Iterator[_Entry]:
    """Other columns, such as meanings, are left out."""
    columns = [n for n, heading in enumerate(header) if _TERM_HEADING.fullmatch(heading)]
    column = min(columns, key=lambda n: header[n].casefold() != "term")
    for line, cells in rows:
        if len(cells) > len(header):
            raise StreamerError(f"{path}:{line}: more columns than the header has")
        named = zip(header, cells, strict=False)
        files = [
            cell for name, cell in named if _FILE_HEADING.fullmatch(name) or _RECORDING.search(cell)
        ]
        term = one_line(f"{path}:{line}", "".join(cells[column : column + 1]))
        for each in [term] if any(files) else term.split("、"):
            yield line, each, list(filter(None, files))


def _refuse_meanings(path: Path, rows: Records) -> None:
    """Taken for one term, a term with its meaning would never be heard."""
    said = ((line, _LEAD.sub("", "、".join(cells)[:200])) for line, cells in rows)
    explained = [line for line, text in said if _BEFORE_MEANING.search(text)]
    if len(explained) > max(len(rows) / 2, 1):
        advice = 'keep only the terms, or make a table with "term" above them'
        raise StreamerError(f"{path}:{explained[0]}: terms with their meanings; {advice}")


def _list(path: Path, text: str, rows: Records) -> Iterator[_Entry]:
    lines, widths = text.split("\n"), Counter[int]()
    _refuse_meanings(path, rows)
    for line, cells in rows:
        files = list(filter(_RECORDING.search, cells))
        if len(cells) > 1 and _THOUSANDS.search(lines[line - 1]) and not files:
            cells = [lines[line - 1]]
        words = [one_line(f"{path}:{line}", cell) for cell in cells if cell and cell not in files]
        if len(words) > 1 and words[0].isdecimal():  # the row's number
            del words[0]
        widths[len(words)] += len(words) > 1 and bool(_BARE_SEPARATOR.search(lines[line - 1]))
        if widths[len(words)] > 1 or (files and len(words) > 1):
            cause = 'several columns; add a header with "term" above the terms'
            raise StreamerError(f"{path}:{line}: {cause}")
        if files:
            yield line, "".join(words), files
        else:
            for term in _BETWEEN_TERMS.split(_LEAD.sub("", "、".join(words))):
                yield line, term.strip(), []
