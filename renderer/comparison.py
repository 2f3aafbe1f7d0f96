"""A notated sign beside its recording, for whoever checks it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from renderer.canvas import FPS, HEIGHT, WIDTH
from renderer.cards import font, printable
from renderer.drawing import Screen
from renderer.imaging import to_image
from renderer.recording import Recording
from renderer.shots import Shot

_MOMENTS = 6
_CROP = (WIDTH // 2 - 195, 12, WIDTH // 2 + 195, HEIGHT)
_CELL = (300, 360)
_GIF_STEP = 2  # frames; shown at half speed, which suits checking
_GIF_MS = 2 * _GIF_STEP * 1000 // FPS


@dataclass(frozen=True, slots=True)
class Comparison:
    gloss: str
    notated: Recording
    recorded: Recording | None

    def rows(self, moments: int) -> list[list[Image.Image]]:
        """The recording, if there is one, then the notated sign, at like shares of the stroke."""
        shown = [each for each in (self.recorded, self.notated) if each]
        return [list(_cells(each, self.gloss, moments)) for each in shown]


def write_sheet(path: Path, comparisons: Sequence[Comparison]) -> None:
    _grid([row for each in comparisons for row in each.rows(_MOMENTS)]).save(path, "PNG")


def write_animation(path: Path, comparisons: Sequence[Comparison]) -> None:
    columns = 1 + any(each.recorded for each in comparisons)
    frames = []
    for each in comparisons:
        first, last = _stroke(each.notated)
        rows = each.rows(max((last - first) // _GIF_STEP, _MOMENTS))
        frames += [_grid([cells], columns) for cells in zip(*rows, strict=True)]
    frames[0].save(path, "GIF", save_all=True, append_images=frames[1:], duration=_GIF_MS, loop=0)


def _stroke(recording: Recording) -> tuple[int, int]:
    phases = recording.take.phases
    return (phases.stroke_first, phases.stroke_last) if phases else recording.rest_to_rest


def _cells(recording: Recording, gloss: str, moments: int) -> Iterator[Image.Image]:
    shot = Shot(moments, recording, np.linspace(*_stroke(recording), moments).round())
    for picture in Screen().draw([shot]):
        cell = to_image(picture).resize(_CELL, Image.Resampling.LANCZOS, _CROP)
        title = f"{printable(gloss)} · {recording.source}"
        ImageDraw.Draw(cell).text(
            (8, 4), title, "white", font(18), stroke_width=2, stroke_fill="black"
        )
        yield cell


def _grid(rows: Sequence[Sequence[Image.Image]], columns: int = _MOMENTS) -> Image.Image:
    grid = Image.new("RGB", (columns * _CELL[0], len(rows) * _CELL[1]))
    for top, row in enumerate(rows):
        for left, cell in enumerate(row):
            grid.paste(cell, (left * _CELL[0], top * _CELL[1]))
    return grid
