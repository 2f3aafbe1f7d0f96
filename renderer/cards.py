"""Writing in the picture: words that have no sign, those that are spelled, and credits."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from renderer.canvas import HEIGHT, WIDTH, Picture, frames_in, paste
from renderer.font import FONT_PATH, TRADITIONAL_CHINESE_FACE
from renderer.imaging import from_image

_BOLD = 700


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


# The first covers the signer's chest and leaves the face. The others leave the whole signer.
_PANEL = Box(24, 232, WIDTH - 24, HEIGHT - 20)
_SIDE = Box(458, 96, WIDTH - 8, HEIGHT - 20)
_FOOT = Box(132, HEIGHT - 52, WIDTH - 8, HEIGHT - 4)
_LINE_WIDTH = _PANEL.right - _PANEL.left - 40
_SIDE_WIDTH, _FOOT_WIDTH = (box.right - box.left - 16 for box in (_SIDE, _FOOT))
_SIDE_SIZES_AND_LINES = ((132, 2), (92, 3), (76, 3), (52, 5))
_FOOT_SIZES = (36, 28, 20, 12)
PAPER, _INK = (24, 28, 34), (245, 245, 240)
_LINE_SPACING = 1.2
_SIZES_AND_LINES = ((132, 1), (104, 1), (84, 1), (80, 2), (64, 2), (56, 3), (44, 3))
# Subtitles run at up to 9 Chinese characters or 20 letters a second, in whole sentences. A lone
# word has no context to help, so it gets longer.
_SECONDS_TO_NOTICE = 0.5
_SECONDS_PER_CHARACTER = 0.2
_SECONDS_PER_LETTER = 0.07
_UNBROKEN = re.compile(r"[^\s\u2e80-\ud7ff]+ ?|\S ?")
_MARGIN = 12
_CREDIT_WIDTH = WIDTH - 204  # room for two symbols
_CREDIT_LUMA = 200


@dataclass(frozen=True, slots=True)
class Page:
    lines: tuple[str, ...]
    size: int  # pixels to the em
    box: Box = _PANEL

    @property
    def frames(self) -> int:
        """How long the page takes to read."""
        reading = self.seconds_at(_SECONDS_PER_CHARACTER, _SECONDS_PER_LETTER)
        return frames_in(_SECONDS_TO_NOTICE + reading)

    def seconds_at(self, per_character: float, per_letter: float) -> float:
        text = "".join(self.lines)
        wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
        return wide * per_character + (len(text) - wide) * per_letter


def paginate(text: str) -> list[Page]:
    """All of `text`, in the largest size that fits, on more pages if none does."""
    words = _UNBROKEN.findall(printable(text))
    for size, rows in _SIZES_AND_LINES:
        lines = _wrap(words, size)
        if len(lines) <= rows and _stay_whole(words, size, _LINE_WIDTH):
            break
    return [Page(tuple(lines[top : top + rows]), size) for top in range(0, len(lines), rows)]


def beside(text: str) -> list[Page]:
    """One page at the signer's side, if `text` fits there in large type with no word broken."""
    words = _UNBROKEN.findall(printable(text))
    for size, rows in _SIDE_SIZES_AND_LINES:
        lines = _wrap(words, size, _SIDE_WIDTH)
        if len(lines) <= rows and _stay_whole(words, size, _SIDE_WIDTH):
            return [Page(tuple(lines), size, _SIDE)]
    return []


def listed(words: Sequence[str], is_beside: bool) -> Page | None:
    """A word a line: at the signer's side if allowed and they fit there, or else on the panel."""
    lines = list(map(printable, words))
    places = [(_SIDE, _SIDE_WIDTH, _SIDE_SIZES_AND_LINES), (_PANEL, _LINE_WIDTH, _SIZES_AND_LINES)]
    for box, room, sizes in places[not is_beside :]:
        for size, rows in sizes:
            if len(lines) <= rows and _stay_whole(lines, size, room):
                return Page(tuple(lines), size, box)
    return None


def footnote(text: str) -> Page:
    """One line below the signer's hands."""
    line = printable(text)
    fitting = (size for size in _FOOT_SIZES if _width(line, size) <= _FOOT_WIDTH)
    return Page((line,), next(fitting, _FOOT_SIZES[-1]), _FOOT)


def printable(text: str) -> str:
    """`text` on one line, in characters that the font has."""
    return "".join(map(_printable, unicodedata.normalize("NFC", " ".join(text.split()))))


def draw_page(page: Page, backdrop: Picture) -> Picture:
    picture = backdrop.copy()
    paste(picture, *_tile(page))
    return picture


@lru_cache(maxsize=16)
def _tile(page: Page) -> tuple[Picture, int, int]:
    """Drawn once, as the signer behind it may move in every frame."""
    left, top, right, bottom = page.box
    width, height = right - left, bottom - top
    if page.box == _FOOT:
        width = min(width, 4 * round(_width(page.lines[0], page.size) / 4) + 28)
        left = max(left, (WIDTH - width) // 2)
    elif page.box == _SIDE:
        height = min(height, 4 * round(len(page.lines) * _LINE_SPACING * page.size / 4) + 24)
        top += (bottom - top - height) // 4 * 2
    image = Image.new("RGB", (width, height), PAPER)
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(page.lines):
        # The baseline lies 0.38 em below the middle of a Chinese character.
        y = height / 2 + ((row - (len(page.lines) - 1) / 2) * _LINE_SPACING + 0.38) * page.size
        pen.text((width / 2, y), line, _INK, font(page.size), anchor="ms")
    return from_image(image), left, top


def with_credit(pictures: Iterable[Picture], credit: str, size: int) -> Iterator[Picture]:
    """The pictures with up to two small lines above the signer's head."""
    lines = _wrap(_UNBROKEN.findall(printable(credit)), size, _CREDIT_WIDTH)
    lines = [*lines[:1], *(line + "…" * (len(lines) > 2) for line in lines[1:2])]
    image = Image.new("L", (WIDTH, 3 * size + _MARGIN))
    ImageDraw.Draw(image).text((_MARGIN, 4), "\n".join(lines), 255, font(size), spacing=2)
    ink = np.asarray(image) * np.float32(1 / 255)
    for picture in pictures:
        credited = picture.copy()
        top = credited[: len(ink)]
        top[:] = top + ink * (_CREDIT_LUMA - top.astype(np.float32))
        yield credited


def load_fonts() -> None:
    """Open every size now, so that the first written word does not wait for it."""
    for size, _ in _SIZES_AND_LINES + _SIDE_SIZES_AND_LINES:
        font(size)


def _stay_whole(words: list[str], size: int, room: int) -> bool:
    return all(_width(word.rstrip(), size) <= room for word in words)


def _wrap(words: list[str], size: int, room: int = _LINE_WIDTH) -> list[str]:
    lines, used = [""], 0.0
    for word in words:
        for piece in [word] if _width(word.rstrip(), size) <= room else word:
            if used + _width(piece.rstrip(), size) > room:
                lines.append("")
                used = 0.0
            lines[-1] += piece
            used += _width(piece, size)
    return [line.strip() for line in lines]


def _width(text: str, size: int) -> float:
    return size * sum(map(_advance, text))


@lru_cache(maxsize=8192)
def _advance(character: str) -> float:
    size = _SIZES_AND_LINES[0][0]
    return font(size).getlength(character) / size


@lru_cache(maxsize=8192)
def _printable(character: str) -> str:
    """The character or, where the font would draw a box, the nearest thing that it can draw."""
    category = unicodedata.category(character)
    if category in {"Cc", "Cf", "Cs", "Mn"}:  # invisible, or an accent that joins no letter
        return ""
    if _outline(character) != _outline("\U0010ffff"):
        return character
    if (simpler := unicodedata.normalize("NFKD", character)) != character:
        return "".join(map(_printable, simpler))
    name = unicodedata.name(character, f"U+{ord(character):04X}")
    if latin := re.match(r"LATIN (SMALL|CAPITAL) LETTER (?:DOTLESS )?(\w)\b", name):
        return latin[2].lower() if latin[1] == "SMALL" else latin[2]
    return f"[{name.lower()}]"


def _outline(character: str) -> bytes:
    image = Image.new("L", (24, 24))
    ImageDraw.Draw(image).text((0, -4), character, 255, font(20))
    return image.tobytes()


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(FONT_PATH, size, index=TRADITIONAL_CHINESE_FACE)
    face.set_variation_by_axes([_BOLD])
    return face
