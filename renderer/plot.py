"""A picture of a timeline's hand paths and cut points."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from renderer.bridging import glide
from renderer.canvas import FPS
from renderer.cards import font, printable
from renderer.errors import RendererError
from renderer.shots import CLOSING, OPENING, Shot, Timeline
from renderer.space import WRIST

MAX_SECONDS = 300
_ROW_SECONDS = 10
_SCALE = 2  # drawn large and reduced, because Pillow's lines have hard edges
# In pixels.
_SECOND, _MARGIN, _HEADING, _LABELS, _PANEL, _AXIS = 110, 70, 40, 30, 130, 34
_ROW = _LABELS + 2 * _PANEL + 10 + _AXIS
# Each panel's coordinate, its range from top to bottom in shoulder widths, and its marks.
_PANELS = (
    (1, (-1.1, 1.7), {"eyes": -0.65, "shoulders": 0, "waist": 1.1}),
    (0, (1.4, -1.4), {"left": 0.9, "middle": 0, "right": -0.9}),
)
_HANDS = ("#0b5cad", "#d9730d")
_STROKE, _BRIDGE, _CUT, _INK, _RULE = "#dcefdc", "#fdf0c4", "#c62828", "#222222", "#cccccc"


@dataclass(frozen=True, slots=True)
class Trace:
    """What each frame of a timeline shows."""

    wrists: NDArray[np.float32]  # (frames, 2 hands, x and y); NaN where they are not known
    strokes: NDArray[np.bool_]
    bridges: NDArray[np.bool_]
    cuts: list[int]  # the frames at which a clip is entered or left


def trace(timeline: Timeline) -> Trace:
    wrists = np.full((timeline.frames, 2, 2), np.nan, np.float32)
    strokes, bridges = np.zeros((2, timeline.frames), np.bool_)
    cuts: list[int] = []
    clock, filmed = 0, Shot(0)
    for shot in timeline.shots:
        start, end = clock + shot.bridge, clock + shot.bridge + shot.length
        if shot.glides:
            path = glide(filmed.arms(CLOSING), shot.arms(OPENING), shot.bridge)
            wrists[clock:start], bridges[clock:start] = path[:, :, WRIST], True
        if shot.recording:
            filmed, shown = shot, slice(start, start + len(shot.frames))
            wrists[start:end] = shot.arms(CLOSING)[-1, :, WRIST]
            wrists[shown] = shot.arms()[:, :, WRIST]
            if (phases := shot.recording.take.phases) and not shot.page:
                strokes[shown] = (shot.frames >= phases.stroke_first) & (
                    shot.frames <= phases.stroke_last
                )
                cuts += [start, end - 1]
        elif filmed.recording:
            wrists[clock:end] = filmed.arms(CLOSING)[-1, :, WRIST]
        clock = end
    return Trace(wrists, strokes, bridges, cuts)


def write_plot(path: Path, timeline: Timeline) -> None:
    """Both wrists' height and sideways place through time, as a PNG."""
    if timeline.frames > MAX_SECONDS * FPS:
        raise RendererError(f"a plot shows at most {MAX_SECONDS} s of signing")
    paths, span = trace(timeline), _ROW_SECONDS * FPS
    rows = -(-timeline.frames // span)
    size = (_MARGIN + _ROW_SECONDS * _SECOND + 20, _HEADING + rows * _ROW)
    image = Image.new("RGB", (size[0] * _SCALE, size[1] * _SCALE), "white")
    pen = _Pen(image)
    keys = {"right wrist": _HANDS[0], "left wrist": _HANDS[1], "stroke": _STROKE}
    for place, (name, colour) in enumerate((keys | {"bridge": _BRIDGE, "cut": _CUT}).items()):
        pen.box((_MARGIN + 130 * place, 13), (_MARGIN + 130 * place + 22, 27), colour)
        pen.text((_MARGIN + 130 * place + 28, 20), name, "lm")
    for row in range(rows):
        frames = range(row * span, min((row + 1) * span + 1, timeline.frames))
        _draw_row(pen, _HEADING + row * _ROW, frames, timeline, paths)
    image.reduce(_SCALE).save(path, "PNG")


class _Pen:
    def __init__(self, image: Image.Image) -> None:
        self._pen = ImageDraw.Draw(image)

    def box(self, first: tuple[float, float], second: tuple[float, float], colour: str) -> None:
        self._pen.rectangle([_SCALE * at for at in (*first, *second)], colour)

    def line(self, points: list[tuple[float, float]], colour: str, width: int = 1) -> None:
        self._pen.line([_SCALE * at for point in points for at in point], colour, width * _SCALE)

    def text(self, at: tuple[float, float], text: str, anchor: str, size: int = 12) -> None:
        place = (_SCALE * at[0], _SCALE * at[1])
        self._pen.text(place, text, _INK, font(size * _SCALE), anchor=anchor)


def _x(frame: float, row: range) -> float:
    return _MARGIN + (frame - row.start) * _SECOND / FPS


def _draw_row(pen: _Pen, top: int, frames: range, timeline: Timeline, paths: Trace) -> None:
    for sign in timeline.signs:
        if round(middle := (sign.start + sign.end) / 2 * FPS) in frames[:-1]:
            pen.text((_x(middle, frames), top + _LABELS / 2), printable(sign.label[:20]), "mm", 15)
    for number in range(len(_PANELS)):
        ceiling = top + _LABELS + number * (_PANEL + 10)
        _draw_panel(pen, number, ceiling, frames, paths)
    for frame in frames[::FPS]:
        pen.text((_x(frame, frames), ceiling + _PANEL + 12), f"{frame // FPS} s", "mm")


def _draw_panel(pen: _Pen, number: int, ceiling: int, frames: range, paths: Trace) -> None:
    coordinate, limits, marks = _PANELS[number]
    x = partial(_x, row=frames)
    floor, scale = ceiling + _PANEL, _PANEL / (limits[1] - limits[0])
    for flags, colour in ((paths.strokes, _STROKE), (paths.bridges, _BRIDGE)):
        for frame in filter(flags.__getitem__, frames):
            pen.box((x(frame - 0.5), ceiling), (x(frame + 0.5), floor), colour)
    for name, level in marks.items():
        y = ceiling + (level - limits[0]) * scale
        pen.line([(_MARGIN, y), (x(frames[-1]), y)], _RULE)
        pen.text((_MARGIN - 6, y), name, "rm")
    for frame in filter(frames.__contains__, paths.cuts):
        pen.line([(x(frame), ceiling), (x(frame), floor)], _CUT)
    heights = (ceiling + (paths.wrists[..., coordinate] - limits[0]) * scale).clip(ceiling, floor)
    for hand in (1, 0):
        for frame in frames[1:]:
            before, now = heights[frame - 1 : frame + 1, hand].tolist()
            if not np.isnan(before + now):
                pen.line([(x(frame - 1), before), (x(frame), now)], _HANDS[hand], 2)
