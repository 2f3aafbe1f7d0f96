"""Pictures as SVG, in which users' text is only ever text."""

import io
import math
from base64 import b64encode
from bisect import bisect_right
from collections.abc import Sequence
from html import escape

from streamer.cues import LINE_LETTERS, width
from streamer.textfiles import printable

FONT_PIXELS = 16


def document(
    title: str, size: tuple[int, int], style: str, parts: Sequence[str], language: str = ""
) -> str:
    """On white paper. `style` is CSS, and should name the font family Embedded first."""
    box = f'width="{size[0]}" height="{size[1]}" viewBox="0 0 {size[0]} {size[1]}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" xml:lang="{escape(printable(language))}" {box}>'
    )
    paper = '<rect width="100%" height="100%" fill="#fff"/>'
    styles = f"<style>{style}</style>{_embedded_font(''.join(parts))}"
    return "\n".join([head, tooltip(title), styles, paper, *parts, "</svg>\n"])


def tooltip(text: str) -> str:
    return f"<title>{escape(printable(text))}</title>"


def label(x: float, y: int, text: str, kind: str, room: float = math.inf) -> str:
    squeezed = f' textLength="{max(room - 8, 8):.0f}" lengthAdjust="spacingAndGlyphs"'
    fit = squeezed * (room_for(text) > room)
    return f'<text class="{kind}" x="{x:.1f}" y="{y}"{fit}>{escape(printable(text))}</text>'


def clipped(text: str, room: float) -> str:
    """As much of the text as fits into so many pixels."""
    text = text[: int(room)]
    if room_for(text) <= room:
        return text
    fitting = bisect_right(range(len(text)), room - FONT_PIXELS, key=lambda n: room_for(text[:n]))
    return text[: max(fitting - 1, 0)] + "…"


def room_for(text: str) -> float:
    """Pixels. The viewer chooses the font, so this errs on the wide side."""
    wide = sum(width(character) == LINE_LETTERS for character in text)
    return FONT_PIXELS * (wide + 0.6 * (len(text) - wide)) + 8


def _embedded_font(text: str) -> str:
    """The text's Chinese characters alone, for a machine that has no font with them."""
    if not (wide := {character for character in set(text) if width(character) == LINE_LETTERS}):
        return ""
    from fontTools import subset, ttLib

    from renderer.font import FONT_PATH, TRADITIONAL_CHINESE_FACE

    font = ttLib.TTFont(FONT_PATH, fontNumber=TRADITIONAL_CHINESE_FACE, recalcTimestamp=False)
    # All the names are kept, as they hold the font's licence.
    subsetter = subset.Subsetter(subset.Options(layout_features=[], name_IDs=["*"]))
    subsetter.populate(text="".join(wide))
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(packed := io.BytesIO())
    source = f"url(data:font/woff;base64,{b64encode(packed.getvalue()).decode()})"
    face = f"font-family: Embedded; font-weight: 100 900; src: {source}"
    return f"<style>@font-face {{ {face} }}</style>"
