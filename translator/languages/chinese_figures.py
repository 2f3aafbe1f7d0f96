"""Numbers that Mandarin writes partly in figures, or in the numerals of a cheque."""

import re
from collections.abc import Iterator

from translator.languages.scanning import Span, scan

_FORMAL_DIGITS = "壹貳贰參叁参肆伍陸陆柒捌玖"
_EVERYDAY = str.maketrans(f"{_FORMAL_DIGITS}拾佰仟", "一二二三三三四五六六七八九十百千")
_FORMAL = re.compile(
    f"(?:[{_FORMAL_DIGITS}]|(?<![收撿捡])拾)[{_FORMAL_DIGITS}拾佰仟萬万億亿零]*[元圓圆]?"
)
_RANGE = re.compile(
    r"(?<=[一二兩两三四五六七八九十百千萬万點点日號号月年歲岁])[-~](?=[一二兩两三四五六七八九十\d])"
)
_SCALE = "(?:[十萬万億亿]|百(?![貨货分])|千(?![克米瓦卡]))"
_FIGURE = r"\d++(?:[.,]\d++)*+"
_MIXED = re.compile(
    r"(?<![\dA-Za-z.,:/~$-])(?:"
    rf"(?:第|(?<![欺辜勝胜抱擔担])[負负]|百分之|{_FIGURE}分之){_FIGURE}{_SCALE}*"
    rf"|{_FIGURE}{_SCALE}+(?:零?\d++{_SCALE}*|[零一二兩两三四五六七八九]{_SCALE}+)*"
    r")(?![\dA-Za-z%]|[-:/~]\d)"
)


def plain_numerals(text: str) -> str:
    """壹仟貳佰 as 一千二百, and 三~五 as 三到五. The length stays the same."""
    return _RANGE.sub("到", _FORMAL.sub(_in_everyday_numerals, text))


def spans(text: str) -> Iterator[Span]:
    """As `scan`, but 第3, 負3 and 1萬2千 are each one figure."""
    position = 0
    for match in [*_MIXED.finditer(text), None]:
        for span in scan(text[position : match.start() if match else None]):
            yield span._replace(start=span.start + position)
        if match:
            yield Span("figure", match[0], match.start())
            position = match.end()


def _in_everyday_numerals(match: re.Match[str]) -> str:
    """Alone, 參 and 陸 are parts of everyday words."""
    is_amount = len(match[0]) > 1 and re.search("[拾佰仟元圓圆]|[壹貳贰叁柒捌玖]", match[0])
    return match[0].translate(_EVERYDAY) if is_amount else match[0]
