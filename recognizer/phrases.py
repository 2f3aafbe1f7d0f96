"""A plain list of phrases, one a line, as people and spreadsheets save it."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise

from recognizer.errors import RecognizerError
from recognizer.spelling import spelling

MAX_PHRASES = 5_000
MAX_PHRASE_CHARACTERS = 500

_Line = tuple[int, str]

_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f]")
# "#1 with fries" is a phrase.
_COMMENT = re.compile(r"^(?:[#＃](?!\d)|//|sep=.$).*|\s[#＃]\s.*")
_BULLET = re.compile(r"^(?:[-*+–—]\s+(?:\[[ xX]\]\s+)?|[-*](?=[^\W\d])|[•‧·・●○◦▪■□◆★☐\uf0b7]\s*)")
_NUMBERING = re.compile(
    r"[(（]?(?P<number>\d{1,5})(?:[.．](?!\d)|[)）\t]|、(?!\d)|[:：]\s|\s-\s(?!\d)|[,;](?=[^\d\s]))\s*(?=\S)"
    r"|[①-⑳]\s*|[(（][一二三四五六七八九十]+[)）]\s*"
)
_HEADING = re.compile(r"phrases?|sentences?|utterances?|句子|短句|詞句|語句|词句", re.I)
_SYNTAX = re.compile(r"[|｜]|<[^<>]+>|\[[^\[\]]*\]|[{}]")
# Prose has a space after its comma, unless that is within a number.
_CELL_BREAK = re.compile(r"\t|(?:(?<!\d)[,;]|[,;](?!\d{3}\b))(?=[!#-~])")
_SAID_SYMBOLS = frozenset("&+=@×÷<>№")
_OPENING = "([«“‘「『（《〈【¿¡$€£#"


def read_phrases(text: str, origin: str) -> list[tuple[int, tuple[str, ...]]]:
    """The line and the words of each phrase. Of those that are said alike, the first is kept."""
    lines = _unnumbered(list(_lines(text, origin)), origin)
    if len(lines) > 1 and (_HEADING.fullmatch(lines[0][1]) or lines[0][1].endswith((":", "："))):
        del lines[0]
    phrases: dict[tuple[str, ...], tuple[int, tuple[str, ...]]] = {}
    for number, line in lines:
        _check(line, f"{origin}:{number}")
        said = spelling(re.sub(r"(?<![\w.])\.(?=\d)", "0.", line))  # .5 is not 5
        phrases.setdefault(said, (number, _words(line)))
        if len(phrases) > MAX_PHRASES:
            raise RecognizerError(f"{origin}:{number}: over the limit of {MAX_PHRASES:,} phrases")
    if not phrases:
        raise RecognizerError(f"{origin}: no phrases; write one a line, or use JSGF")
    return list(phrases.values())


def _lines(text: str, origin: str) -> Iterator[_Line]:
    """The lines that say something, without their comments, empty cells and bullets."""
    for number, typed in enumerate(re.split(r"\r\n|[\r\n\u2028]", text), 1):
        if _CONTROL.search(typed):
            raise RecognizerError(f"{origin}:{number}: a control character; save it as UTF-8 text")
        line = _COMMENT.sub("", typed.strip()).strip(",; \t\u3000\u00a0")
        if len(line) > MAX_PHRASE_CHARACTERS:
            raise RecognizerError(
                f"{origin}:{number}: longer than the limit of {MAX_PHRASE_CHARACTERS} characters; "
                "write one phrase a line"
            )
        line = _BULLET.sub("", line)
        if _says_something(line):
            yield number, line


def _unnumbered(lines: list[_Line], origin: str) -> list[_Line]:
    """Numbers that count the lines are not said."""
    marks = [(line, mark) for line, text in lines if (mark := _NUMBERING.match(text))]
    counted = [(line, int(mark["number"])) for line, mark in marks if mark["number"]]
    for (_, before), (line, number) in pairwise([(0, -1), *counted]):
        if number > 1 and (number <= before or len(counted) == 1):
            raise RecognizerError(
                f"{origin}:{line}: {number} may be said or may number the list; "
                "remove it, or the mark after it"
            )
    ends = {line: mark.end() for line, mark in marks}
    cells = ((n, _only_cell(text[ends.get(n, 0) :], f"{origin}:{n}")) for n, text in lines)
    return [(line, cell) for line, cell in cells if _says_something(cell)]


def _says_something(line: str) -> bool:
    return any(map(str.isalnum, line))


def _only_cell(line: str, place: str) -> str:
    cells = [line]
    if re.match(r'"(?:[^"]|"")*"\s*(?:$|[\t;]|,(?! [^"]))', line):
        cells = next(csv.reader([re.sub(r'"\s*[\t;,]\s*(?=[^"]*$|")', '",', line)]))
    elif line.startswith('"') and line.count('"') % 2:
        raise RecognizerError(f"{place}: an unclosed quote; keep each phrase on one line")
    elif _CELL_BREAK.search(line):
        cells = _CELL_BREAK.split(line)
    if len([cell for cell in cells if cell.strip()]) > 1:
        raise RecognizerError(
            f"{place}: more than one column; keep only the phrases, "
            "with a space after any comma that is part of one"
        )
    return cells[0].strip()


def _check(line: str, place: str) -> None:
    if syntax := _SYNTAX.search(line):
        raise RecognizerError(
            f"{place}: {syntax[0][:40]!r} means nothing in a list of phrases; "
            "write each wording on its own line, or use JSGF: public <answer> = yes | no;"
        )


def _words(line: str) -> tuple[str, ...]:
    """The line's tokens, with each that says nothing attached to its neighbour."""
    words: list[str] = []
    opened = ""
    for typed in re.sub(r"(?<=\d) [-–~] (?=\d)", "-", line).split():
        token = typed if typed.strip("-–") else "—"  # attached, a hyphen would be part of the word
        if any(character.isalnum() or character in _SAID_SYMBOLS for character in token):
            words.append(opened + token)
            opened = ""
        elif opened or not words or token[0] in _OPENING:
            opened += token
        else:
            words[-1] += token
    words[-1] += opened
    return tuple(words)
