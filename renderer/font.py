"""The font that covers Chinese. A relay hands it out, so this loads no drawing library."""

from importlib.resources import files

FONT_PATH = str(files("manimgx_fonts_cjk") / "NotoSansCJK-VF.otf.ttc")
TRADITIONAL_CHINESE_FACE = 3
