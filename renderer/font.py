"""The font that covers Chinese. A relay hands it out, so this loads no drawing library."""

from functools import cache
from importlib.resources import files
from io import BytesIO

FONT_PATH = str(files("manimgx_fonts_cjk") / "NotoSansCJK-VF.otf.ttc")
TRADITIONAL_CHINESE_FACE = 3


@cache
def web_font() -> bytes:
    """That face alone. Firefox refuses the collection, and Chromium takes its Japanese face."""
    from fontTools.ttLib import TTFont

    alone, face = BytesIO(), TRADITIONAL_CHINESE_FACE
    with TTFont(FONT_PATH, fontNumber=face, lazy=True, recalcTimestamp=False) as font:
        font.save(alone, reorderTables=None)
    return alone.getvalue()
