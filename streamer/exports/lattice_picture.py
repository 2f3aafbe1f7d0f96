"""Lattices as SVG: each utterance on a time axis, its best path above the other words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recognizer.lattice import Arc, Lattice
from recognizer.writing import join_words
from streamer.exports.svg import document, label, room_for, tooltip

MAX_ROWS = 6
_WIDTH, _MARGIN, _ROW, _BOX = 1200, 24, 46, 40  # pixels
_STRIP = _WIDTH - 2 * _MARGIN
_SCALES = 140, 480  # the fewest and most pixels a second
_NARROWEST = 40  # holds "100%"
_STYLE = """
text { font-family: Embedded, system-ui, sans-serif; font-size: 16px; fill: #1b1f24 }
.word text, .tick { text-anchor: middle }
.word rect { fill: #f0a030; stroke: #8a6420 }
.word.best rect { fill: #4d9be8; stroke: #0b4a8f; stroke-width: 2.5 }
.share, .tick, .note { font-size: 12px; fill: #3c434b }
line { stroke: #c5cad1 }
"""
_KEY = "Top row, in blue: the best path. Below: other words for the same time. % is the posterior."


@dataclass(frozen=True, slots=True)
class _Word:
    arc: Arc
    posterior: float  # of this word at this time, whichever arc carries it
    left: float  # pixels along the unwrapped axis
    right: float
    row: int


def draw_lattices(lattices: Sequence[Lattice], language: str) -> str:
    parts = [label(_MARGIN, _MARGIN, _KEY if lattices else "No words were recognised.", "note")]
    top = _MARGIN + 12
    for lattice in lattices:
        top = _draw(lattice, top, parts)
    return document("Word lattice", (_WIDTH, top), _STYLE, parts, language)


def _draw(lattice: Lattice, top: int, parts: list[str]) -> int:
    """Add one utterance below `top`, and return where it ends."""
    best = lattice.best_path()
    # Wide enough for the best path's words to be read.
    needed = max(max(room_for(a.word), _NARROWEST) / max(a.end - a.start, 0.01) for a in best)
    scale = min(max(needed, _SCALES[0]), _SCALES[1])
    words, hidden = _place(lattice, best, scale)
    for strip in _strips(words):
        origin = strip[0].left - _MARGIN
        said = join_words([word.arc.word for word in strip if word.row == 0])
        parts.append(label(_MARGIN, top + 24, said, "said", _STRIP))
        first_row = top + 54
        top = first_row + _ROW * (1 + max(word.row for word in strip))
        right = min(max(word.right for word in strip) - origin, _WIDTH - _MARGIN)
        for half in range(
            math.ceil(2 * strip[0].left / scale), int(2 * (origin + right) / scale) + 1
        ):
            x = half / 2 * scale - origin
            parts.append(f'<line x1="{x:.1f}" x2="{x:.1f}" y1="{first_row - 6}" y2="{top}"/>')
            parts.append(label(x, first_row - 10, f"{half // 120}:{half % 120 / 2:04.1f}", "tick"))
        parts += (_box(word, origin, first_row + _ROW * word.row) for word in strip)
    if hidden:
        top += 14
        parts.append(label(_MARGIN, top, f"Less likely words not shown: {hidden}", "note"))
    return top + 16


def _place(lattice: Lattice, best: list[Arc], scale: float) -> tuple[list[_Word], int]:
    """The likelier a word, the higher its row. Also how many words found no row."""
    placed = [_Word(a, lattice.confidence(a), a.start * scale, a.end * scale, 0) for a in best]
    seen, hidden = list(best), 0
    for arc in sorted(lattice.arcs, key=lambda arc: -arc.posterior):
        middle = (arc.start + arc.end) / 2
        if any(other.word == arc.word and other.start <= middle <= other.end for other in seen):
            continue
        seen.append(arc)
        left = arc.start * scale
        right = max(arc.end * scale, left + _NARROWEST)
        taken = {word.row for word in placed if word.left < right - 1 and left < word.right - 1}
        if free := [row for row in range(1, MAX_ROWS) if row not in taken]:
            placed.append(_Word(arc, lattice.confidence(arc), left, right, free[0]))
        else:
            hidden += 1
    return placed, hidden


def _strips(words: list[_Word]) -> Iterator[list[_Word]]:
    """An utterance that is wider than the picture goes on below."""
    strip: list[_Word] = []
    for word in sorted(words, key=lambda word: (word.left, word.row)):
        limit = strip[0].left + _STRIP if strip else math.inf
        if word.right > limit if word.row == 0 else word.left + _NARROWEST > limit:
            yield strip
            strip = []
        strip.append(word)
    yield strip


def _box(word: _Word, origin: float, y: int) -> str:
    arc, left = word.arc, word.left - origin
    wide = max(min(word.right - origin, _WIDTH - 2) - left - 2, 2)
    share = "<1%" if word.posterior < 0.005 else f"{word.posterior:.0%}"
    about = f"{arc.word}: {arc.start:.2f} to {arc.end:.2f} s, posterior {word.posterior:.3f}"
    return (
        f'<g class="word{" best" * (word.row == 0)}">{tooltip(about)}'
        f'<rect x="{left + 1:.1f}" y="{y}" width="{wide:.1f}" height="{_BOX}" rx="4" '
        f'fill-opacity="{0.08 + 0.42 * word.posterior:.2f}"/>'
        f"{label(left + 1 + wide / 2, y + 18, arc.word, 'spelling', wide + 4)}"
        f"{label(left + 1 + wide / 2, y + 34, share, 'share', wide + 12)}</g>"
    )
