"""The lines and words of a notation file, and errors that say where they are."""

import difflib
import math
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from renderer.errors import RendererError

# In centimetres, along the axes of the signing space. The words are from the signer's side.
Vector = tuple[float, float, float]
DIRECTIONS: dict[str, Vector] = {
    "left": (1, 0, 0),
    "right": (-1, 0, 0),
    "down": (0, 1, 0),
    "up": (0, -1, 0),
    "in": (0, 0, 1),
    "out": (0, 0, -1),
}
FORMAT = 1
LONGEST_CM = 100
_LARGEST_FILE = 4_000_000  # bytes; about 20,000 signs
_LONGEST_LINE = 2_000  # characters
_COMMENT = re.compile(r"(^|\s)#(\s.*|$)")  # a gloss may begin with #
_INVISIBLE = re.compile("[\u200b\ufeff]")  # in a name, one would hide its sign
_NUMBER = re.compile(r"(-?\d{1,4}(?:\.\d{1,3})?)(?:cm|°)?")
_LACKS_COLON = re.compile(r"(right|left|both|move|with|face|parts) (?P<clause>.*[,\d])?")
_FORMAT = re.compile(r"format:? *(\d{1,9})", re.IGNORECASE)


class NotationError(RendererError):
    pass


class Line(NamedTuple):
    path: Path
    number: int
    field: str
    text: str

    def error(self, cause: str) -> NotationError:
        return NotationError(f"{self.path}:{self.number}: {self.field}: {cause}")

    def unknown(self, kind: str, word: str, known: Collection[str]) -> NotationError:
        near = difflib.get_close_matches(word, known, 3, 0.5)
        hint = f"; did you mean {' or '.join(near)}?" if near else ""
        return self.error(f"{word!r} is not {kind}{hint}")


@dataclass(frozen=True)
class Block:
    """A heading, which names a sign or a handshape, and the fields below it."""

    heading: Line
    lines: list[Line] = field(default_factory=list)


def blocks_of(path: Path) -> list[Block]:
    blocks: list[Block] = []
    for number, raw in enumerate(_text_of(path).split("\n"), start=1):
        if len(raw) > _LONGEST_LINE:
            cause = f"longer than the limit of {_LONGEST_LINE:,} characters"
            raise Line(path, number, "line", raw).error(cause)
        text = _COMMENT.sub("", unicodedata.normalize("NFKC", raw)).strip()
        name, colon, value = text.partition(":")
        name = " ".join(name.casefold().split())
        if not text:
            continue
        if version := _FORMAT.fullmatch(text):
            if int(version[1]) > FORMAT:
                raise Line(path, number, "format", text).error("this needs a newer Handcast")
        # Indentation is for the eye, but THEN is also a gloss.
        elif colon or (name == "then" and (text != "THEN" or raw[0].isspace())):
            line = Line(path, number, name, value.strip())
            if not blocks:
                raise line.error("a sign's name must come before its fields")
            blocks[-1].lines.append(line)
        elif (slip := _LACKS_COLON.match(name)) and (raw[0].isspace() or slip["clause"]):
            raise Line(path, number, slip[1], text).error("a colon must follow the field")
        else:
            blocks.append(Block(Line(path, number, "name", text)))
    return blocks


def _text_of(path: Path) -> str:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise NotationError(f"{path}: over {_LARGEST_FILE // 10**6} MB; split the file")
        return _INVISIBLE.sub("", path.read_text(encoding="utf-8"))
    except UnicodeDecodeError:
        raise NotationError(f"{path}: not UTF-8 text; save it again as UTF-8") from None
    except OSError as error:
        raise NotationError(f"{path}: {error.strerror}") from None


class Words:
    """Reads one clause of a field from left to right."""

    def __init__(self, line: Line, clause: str, mirror: bool) -> None:
        self.line, self._mirror = line, mirror
        self._left = [word for word in reversed(clause.casefold().split()) if word != "cm"]

    def __bool__(self) -> bool:
        return bool(self._left)

    def peek(self, ahead: int = 0) -> str:
        return self._left[-1 - ahead] if ahead < len(self._left) else ""

    def take(self) -> str:
        return self._left.pop() if self._left else ""

    def skip(self, *words: str) -> bool:
        """Pass these words if they come next."""
        found = all(self.peek(ahead) == word for ahead, word in enumerate(words))
        if found:
            del self._left[-len(words) :]
        return found

    def one_of(self, kind: str, known: Collection[str]) -> str:
        word = self.take()
        if not word:
            raise self.line.error(f"{kind} is missing")
        if word not in known:
            raise self.line.unknown(kind, word, known)
        return word

    def at_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.peek())) and self.peek(1) != "times"

    def number(self, kind: str, least: float, most: float, usual: float | None = None) -> float:
        if usual is not None and not self.at_number():
            return usual
        found = _NUMBER.fullmatch(self.take())
        if not found or not least <= float(found[1]) <= most:
            raise self.line.error(f"{kind} must be a number from {least:g} to {most:g}")
        return float(found[1])

    def at_direction(self) -> bool:
        return self.peek().partition("-")[0] in DIRECTIONS

    def direction(self) -> Vector:
        """A unit vector. `up-up-left` is twice as much up as left."""
        word = self.take()
        if not word:
            raise self.line.error(f"a direction is missing: {', '.join(DIRECTIONS)}")
        for part in word.split("-"):
            if part not in DIRECTIONS:
                raise self.line.error(f"{part!r} is not a direction: {', '.join(DIRECTIONS)}")
        x, y, z = map(sum, zip(*(DIRECTIONS[part] for part in word.split("-")), strict=True))
        if not (size := math.hypot(x, y, z)):
            raise self.line.error(f"{word} points nowhere")
        return (-x if self._mirror else x) / size, y / size, z / size

    def offset(self) -> Vector:
        """The sum of steps such as `right 10 up 5`."""
        x = y = z = 0.0
        while self.at_direction():
            way, size = self.direction(), self.number("a distance in cm", 0, LONGEST_CM)
            x, y, z = x + size * way[0], y + size * way[1], z + size * way[2]
        return x, y, z


def clauses_of(line: Line, mirror: bool = False) -> Iterator[Words]:
    """With `mirror`, left and right are exchanged: both arms are worked out as right arms."""
    clauses = (Words(line, clause, mirror) for clause in re.split("[,;、]", line.text))
    return filter(None, clauses)
