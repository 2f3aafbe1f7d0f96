"""Timed words cut into subtitles that can be read: short, and broken where the speech breaks."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from recognizer.lattice import Arc
from recognizer.spelling import HAN, simplified
from recognizer.writing import join_words
from streamer.textfiles import printable

LINE_LETTERS = 42
LINE_HAN = 16
MIN_SECONDS = 1.0
MAX_SECONDS = 7.0
LONG_PAUSE_SECONDS = 1.0  # no cue spans one
LETTERS_A_SECOND = 17  # a cue stays this long if the next one leaves it the time
_LINE = LINE_LETTERS * LINE_HAN  # in units that make the widths of both scripts whole numbers

# What a break costs. Each cue costs as well, so that only a good break is taken without need.
_AFTER_SENTENCE, _AFTER_CLAUSE, _AT_PAUSE, _BETWEEN_WORDS, _INSIDE_WORD = -4.0, 0.0, 1.0, 5.0, 30.0
_A_CUE, _A_SECOND_LINE, _TOO_BRIEF = 2.0, 1.5, 20.0
_PAUSE_SECONDS = 0.25
_CLOSERS = "\"'”’)）」』》"
_OPENERS = "「『（《“"
_MARKS = "，。、！？；：…,.!?;:" + _CLOSERS
# A character keeps its punctuation, and a word that no line could hold is cut.
_PIECE = re.compile(rf" ?(?:[{_OPENERS}]{{0,2}}[{HAN}][{_MARKS}]{{0,4}}|[^ {HAN}]{{1,40}})")
_TITLE = re.compile(r"(?:Mrs?|Ms|Dr|St|Prof|[A-Z])\.")
_Measure = Callable[[int, int], int]  # the width of a line, from one piece up to another


@dataclass(frozen=True, slots=True)
class Cue:
    start_ms: int
    end_ms: int
    text: str  # one line, or two


@dataclass(frozen=True, slots=True)
class _Piece:
    text: str  # with the space before it, if there is one
    start: float
    end: float


def cut_cues(utterances: Sequence[Sequence[Arc]]) -> list[Cue]:
    pieces: list[_Piece] = []
    costs: list[float] = []  # of a break after each piece
    for words in utterances:
        own = list(_pieces(words, pieces[-1].text if pieces else ""))
        pieces += own
        costs += _break_costs(own)
    widths = [0, *accumulate(width(piece.text) for piece in pieces)]

    def measure(first: int, stop: int) -> int:
        return widths[stop] - widths[first] - LINE_HAN * pieces[first].text.startswith(" ")

    cues: list[Cue] = []
    for first, middle, stop in _best_breaks(pieces, costs, measure):
        lines = (_text(part) for part in (pieces[first:middle], pieces[middle:stop]) if part)
        start = pieces[first].start
        end = max(pieces[stop - 1].end, start + reading_seconds(_text(pieces[first:stop])))
        end = min(end, pieces[stop].start if stop < len(pieces) else math.inf)
        start_ms = max(round(start * 1000), cues[-1].end_ms if cues else 0)
        cues.append(Cue(start_ms, max(round(end * 1000), start_ms + 1), "\n".join(lines)))
    return cues


def reading_seconds(text: str) -> float:
    return max(MIN_SECONDS, width(text) / LINE_HAN / LETTERS_A_SECOND)


def width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return wide * LINE_LETTERS + (len(text) - wide) * LINE_HAN


def _text(pieces: Sequence[_Piece]) -> str:
    return "".join(piece.text for piece in pieces).strip()


def _pieces(words: Sequence[Arc], before: str) -> Iterator[_Piece]:
    """A word's time is shared evenly among its characters."""
    for position, arc in enumerate(words):
        if not (word := printable(arc.word)):
            continue
        # Two Chinese utterances with no punctuation between them would read as one.
        apart = position == 0 and before[-1:].isalnum()
        spaced = apart or join_words([before.strip(), word]).endswith(f" {word}")
        text = " " * (bool(before) and spaced) + word
        pace = (arc.end - arc.start) / len(text)
        for piece in _PIECE.finditer(text):
            yield _Piece(piece[0], arc.start + piece.start() * pace, arc.start + piece.end() * pace)
        before = word


def _break_costs(pieces: Sequence[_Piece]) -> list[float]:
    import rjieba  # slow to load, and of no use to those who only read or measure cues

    written = "".join(piece.text for piece in pieces)
    # The segmenter knows Simplified script far better; folding keeps each character's place.
    word_ends = set(accumulate(map(len, rjieba.cut("".join(simplified(tuple(written)))))))
    costs = []
    ends = accumulate(len(piece.text) for piece in pieces)
    for (piece, following), end in zip(pairwise(pieces), ends, strict=False):
        mark = piece.text.rstrip(_CLOSERS)[-1:] or " "
        if _TITLE.fullmatch(piece.text.strip()):
            costs.append(2 * _BETWEEN_WORDS)
        elif mark in ".!?。！？…":
            costs.append(_AFTER_SENTENCE)
        elif mark in ",;:，；：、":
            costs.append(_AFTER_CLAUSE)
        elif end not in word_ends or following.text[0] in "的了嗎吗呢吧們们" + _MARKS:
            costs.append(_INSIDE_WORD)
        else:
            paused = following.start - piece.end >= _PAUSE_SECONDS
            costs.append(_AT_PAUSE if paused else _BETWEEN_WORDS)
    continues = bool(pieces) and written[-1] in ",，、"
    return [*costs, _AFTER_CLAUSE if continues else _AFTER_SENTENCE] if pieces else []


def _best_breaks(
    pieces: Sequence[_Piece], costs: Sequence[float], measure: _Measure
) -> list[tuple[int, int, int]]:
    """Each cue's first piece, the piece that begins its second line, and the next cue's first."""
    best: list[tuple[float, int, int]] = [(0.0, 0, 0)]
    for stop in range(1, len(pieces) + 1):
        following = pieces[stop].start if stop < len(pieces) else math.inf
        choices = []
        for first in range(stop - 1, -1, -1):
            if first < stop - 1 and (
                measure(first, stop) > 2 * _LINE
                or pieces[stop - 1].end - pieces[first].start > MAX_SECONDS
                or pieces[first + 1].start - pieces[first].end >= LONG_PAUSE_SECONDS
            ):
                break
            layout, middle = _best_lines(costs, measure, first, stop)
            brief = _TOO_BRIEF * (following - pieces[first].start < MIN_SECONDS)
            fullness = (measure(first, stop) / _LINE) ** 2  # evens out neighbours
            choices.append((best[first][0] + layout + brief + fullness, first, middle))
        total, first, middle = min(choices)
        best.append((total + _A_CUE + costs[stop - 1], first, middle))
    breaks, stop = [], len(pieces)
    while stop:
        _, first, middle = best[stop]
        breaks.append((first, middle, stop))
        stop = first
    return breaks[::-1]


def _best_lines(
    costs: Sequence[float], measure: _Measure, first: int, stop: int
) -> tuple[float, int]:
    if measure(first, stop) <= _LINE or stop == first + 1:
        return 0.0, stop
    choices = [(math.inf, stop)]
    for middle in range(first + 1, stop):
        upper, lower = measure(first, middle), measure(middle, stop)
        if upper <= _LINE and lower <= _LINE:
            uneven = 2 * abs(upper - lower) / _LINE
            choices.append((_A_SECOND_LINE + max(0, costs[middle - 1]) / 3 + uneven, middle))
    return min(choices)
