"""Symbols for the grammar that a face would show, and the notice on a synthesised sign."""

from functools import cache

from PIL import Image, ImageDraw

from renderer.canvas import HEIGHT, WIDTH, Picture, paste
from renderer.cards import PAPER, font
from renderer.imaging import from_image

# Each one's ink and ground.
MARKERS = {
    "question": ("black", "#ffd23f"),
    "wh": ("black", "#ffd23f"),
    "negation": ("white", "#6a2fb8"),
    "topic": ("black", "#bfe3ff"),
    "condition": ("black", "#bfe3ff"),
}
_SIDE, _MARGIN = 72, 12
_FINER = 4  # drawn large and reduced, because Pillow's lines have hard edges
_NOTICE_BOX, _NOTICE_SIZE = (120, 28), 18


def with_symbols(picture: Picture, kinds: tuple[str, ...], notice: str = "") -> Picture:
    """`picture` with its symbols and notice, in the corners that hands reach least."""
    if not (kinds or notice):
        return picture
    marked = picture.copy()
    for place, kind in enumerate(kinds, 1):
        paste(marked, _symbol(kind), WIDTH - place * (_SIDE + _MARGIN), _MARGIN)
    if notice:
        paste(marked, _notice(notice), 4, HEIGHT - _NOTICE_BOX[1] - 4)
    return marked


@cache
def _notice(text: str) -> Picture:
    image = Image.new("RGB", _NOTICE_BOX, PAPER)
    middle = _NOTICE_BOX[0] / 2, _NOTICE_BOX[1] / 2 - 1
    ImageDraw.Draw(image).text(middle, text, (225, 228, 232), font(_NOTICE_SIZE), anchor="mm")
    return from_image(image)


@cache
def _symbol(kind: str) -> Picture:
    ink, ground = MARKERS[kind]
    side = _SIDE * _FINER
    image = Image.new("RGB", (side, side), ground)
    pen = ImageDraw.Draw(image)
    if kind == "negation":
        _draw_shaking_head(pen, side, ink, ground)
        return from_image(image.reduce(_FINER))
    for outer, inner in ((0.08, 0.42), (0.92, 0.58)):
        if kind == "wh":  # knitted brows; the others have raised ones
            pen.line((outer * side, 0.08 * side, inner * side, 0.24 * side), ink, side // 13)
        else:
            left, right = sorted((outer * side, inner * side))
            pen.arc((left, 0.07 * side, right, 0.45 * side), 200, 340, ink, side // 15)
    if kind == "topic":
        for x in (0.25, 0.75):
            pen.circle((x * side, 0.55 * side), 0.11 * side, ink)
    else:
        mark = "→" if kind == "condition" else "?"
        pen.text((side / 2, side * 0.91), mark, ink, font(side * 3 // 4), anchor="ms")
    return from_image(image.reduce(_FINER))


def _draw_shaking_head(pen: ImageDraw.ImageDraw, side: int, ink: str, ground: str) -> None:
    """Not a cross, which would say that the sign is wrong, or look like a button."""
    pen.circle((0.5 * side, 0.37 * side), 0.31 * side, ink)
    for x in (0.39, 0.61):
        pen.circle((x * side, 0.3 * side), 0.045 * side, ground)
    pen.line((0.39 * side, 0.5 * side, 0.61 * side, 0.5 * side), ground, side // 20)
    y, spread = 0.82 * side, 0.13 * side
    pen.line((0.2 * side, y, 0.8 * side, y), ink, side // 13)
    for tip, base in ((0.05 * side, 0.25 * side), (0.95 * side, 0.75 * side)):
        pen.polygon([(tip, y), (base, y - spread), (base, y + spread)], ink)
