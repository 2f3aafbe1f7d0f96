"""A plan as a PNG: its coverage curve, where signs start and end, and the transitions between."""

from collections import Counter
from math import ceil, log10
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from renderer.cards import font
from renderer.space import GRID_CELL, GRID_CORNER
from streamer.storage import staged
from translator.planning.comparison import ORDERS, Comparison
from translator.planning.transitions import CELLS, SIDE, Places, transition_matrix

Point = tuple[float, float]

# In pixels.
_SIZE = 1680, 1000
_CHART = 100, 80, 760, 420  # left, top, right and bottom
_MAP_CELL, _MATRIX_CELL = 66, 30
_INK, _RULE, _GREY, _BLUE, _ORANGE = "#222222", "#d5d5d5", "#767676", "#0b5cad", "#c75b00"
_PALEST, _DEEPEST = np.array([222, 235, 248]), np.array([8, 62, 125])


def write_picture(path: Path, comparison: Comparison, places: Places) -> None:
    sheet = _Sheet()
    _draw_curves(sheet, comparison)
    _draw_space(sheet, (60, 590), "start", Counter(each.initial for each in places.values()))
    _draw_space(sheet, (430, 590), "end", Counter(each.final for each in places.values()))
    sheet.text((60, 950), "Different signs by their leading hand, as the viewer sees the signer.")
    sheet.text((60, 974), "The small figure is the cell's number.")
    _draw_matrix(sheet, (890, 130), comparison)
    with staged(path) as draft:
        sheet.image.save(draft, "PNG")


class _Sheet:
    def __init__(self) -> None:
        self.image = Image.new("RGB", _SIZE, "white")
        self.pen = ImageDraw.Draw(self.image)

    def text(
        self, at: Point, text: str, anchor: str = "lm", size: int = 15, colour: str = _INK
    ) -> None:
        self.pen.text(at, text, colour, font(size), anchor=anchor)

    def cell(self, corner: Point, side: int, count: int, most: int, size: int) -> str:
        """A shaded count. Returns the colour that can be read on it."""
        (x, y), depth = corner, np.log1p(count) / np.log1p(max(most, 1))
        shade = tuple((_PALEST + (_DEEPEST - _PALEST) * depth).astype(int).tolist())
        self.pen.rectangle((x, y, x + side, y + side), shade if count else "white", _RULE)
        colour = "white" if depth > 0.6 else "black"
        if count:
            figure = str(count) if count < 1000 else f"{count / 1000:.0f}k"
            self.text((x + side / 2, y + side / 2), figure, "mm", size, colour)
        return colour


def _draw_curves(sheet: _Sheet, comparison: Comparison) -> None:
    left, top, right, bottom = _CHART
    curves = (
        ("this plan", comparison.planned, _BLUE, 5),
        ("random, skipping what adds nothing", comparison.random_skipping, _GREY, 1),
        (f"random (mean of {ORDERS} orders)", comparison.random, _ORANGE, 3),
    )
    decades = ceil(log10(max(10, *(curve.sentences[-1] for _, curve, _, _ in curves))))
    total = len(comparison.uses)

    def point(sentences: float, share: float) -> Point:
        return left + (right - left) * log10(sentences) / decades, bottom + (top - bottom) * share

    sheet.text((60, 40), f"Coverage of the corpus's {total:,} transitions", size=21)
    for quarter in range(5):
        _, y = point(1, quarter / 4)
        sheet.pen.line((left, y, right, y), _RULE)
        sheet.text((left - 8, y), f"{quarter / 4:.0%}", "rm")
    for decade in range(decades + 1):
        x, _ = point(10**decade, 0)
        sheet.pen.line((x, top, x, bottom), _RULE)
        sheet.text((x, bottom + 16), f"{10**decade:,}", "mm")
    sheet.text((right, bottom + 42), "sentences filmed (log scale)", "rm")
    for row, (name, curve, colour, width) in enumerate(curves):
        # One sentence may bring several transitions; its point is at the last of them.
        reached = {count: n / total for n, count in enumerate(curve.sentences) if n}
        if points := [point(*each) for each in reached.items()]:
            sheet.pen.line(points, colour, width, "curve")
            x, y = points[-1]
            sheet.pen.ellipse((x - 5, y - 5, x + 5, y + 5), colour)
        y = bottom + 42 + 24 * row
        sheet.pen.line((left, y, left + 30, y), colour, width)
        sheet.text((left + 40, y), f"{name}: {curve.sentences[-1]:,.0f}")


def _draw_space(sheet: _Sheet, corner: Point, moment: str, counts: Counter[int]) -> None:
    sheet.text((corner[0], corner[1] - 26), f"Where signs {moment}", size=21)
    for cell in range(CELLS):
        x, y = corner[0] + cell % SIDE * _MAP_CELL, corner[1] + cell // SIDE * _MAP_CELL
        colour = sheet.cell((x, y), _MAP_CELL, counts[cell], max(counts.values(), default=0), 19)
        sheet.text((x + 4, y + 10), str(cell), size=11, colour=colour)

    def pixels(*points: Point) -> list[float]:
        placed = (np.array(points) - GRID_CORNER) / GRID_CELL * _MAP_CELL + corner
        return list(placed.ravel().tolist())

    # A head and shoulders, which keep clear of the counts.
    sheet.pen.ellipse(pixels((-0.21, -0.92), (0.21, -0.2)), outline=_ORANGE, width=2)
    half = [(0.55, 0.02), (0.12, -0.12), (0.12, -0.26)]
    for side in (-1, 1):
        sheet.pen.line(pixels(*((side * x, y) for x, y in half)), _ORANGE, 2)


def _draw_matrix(sheet: _Sheet, corner: Point, comparison: Comparison) -> None:
    (left, top), side = corner, _MATRIX_CELL
    uses = transition_matrix(comparison.uses)
    lacking = transition_matrix(dict.fromkeys(comparison.uses.keys() - comparison.covered, 1))
    sheet.text((left - 30, 40), "Transitions, and how often the corpus has each", size=21)
    sheet.text((left - 30, 80), "Row: the cell where a sign ends. Column: where the next starts.")
    for cell in range(CELLS):
        sheet.text((left + (cell + 0.5) * side, top - 14), str(cell), "mm", 13)
        sheet.text((left - 8, top + (cell + 0.5) * side), str(cell), "rm", 13)
    for (row, column), count in np.ndenumerate(uses):
        sheet.cell((left + column * side, top + row * side), side, int(count), uses.max(), 12)
    for edge in range(0, CELLS * side + 1, SIDE * side):
        sheet.pen.line((left + edge, top, left + edge, top + CELLS * side), _GREY)
        sheet.pen.line((left, top + edge, left + CELLS * side, top + edge), _GREY)
    key = top + CELLS * side + 24
    marked = [(left + column * side, top + row * side) for row, column in np.argwhere(lacking)]
    for x, y in [*marked, (left, key)]:
        sheet.pen.rectangle((x, y, x + side, y + side), outline=_ORANGE, width=4)
    words = f"Framed: not covered by the plan ({len(marked):,} of {np.count_nonzero(uses):,})"
    sheet.text((left + side + 10, key + side / 2), words)
    if not uses.any():
        middle = left + CELLS * side / 2, top + CELLS * side / 2
        sheet.text(middle, "No two neighbouring signs have known places yet.", "mm", 24)
