"""Chinese numerals, read and written."""

import re

HAN_DIGITS = "零〇一二两三四五六七八九幺"
HAN_SCALES = "十百千万亿"
NUMERAL = f"[{HAN_DIGITS}{HAN_SCALES}廿卅]"  # in Simplified script
SCALES = dict(zip(HAN_SCALES, (10, 100, 1000, 10**4, 10**8), strict=True))
_FIGURES = str.maketrans(
    {**dict(zip(HAN_DIGITS, "0012234567891", strict=True)), "廿": "2十", "卅": "3十"}
)
_WRITTEN = "零一二三四五六七八九"
_LARGE = (10**8, "億"), (10**4, "萬"), (1000, "千"), (100, "百"), (10, "十")


def han_values(run: str) -> list[int]:
    """The one number that these numerals and figures say, or each digit of a digit string.

    Empty if they say neither, as in 三四十 (thirty or forty).
    """
    run = run.translate(_FIGURES) if not re.search(f"[{HAN_DIGITS}]{{2}}", run) else _spaced(run)
    parts = re.findall(r"\d+|\S", run)
    if all(part.isdigit() for part in parts):
        return list(map(int, parts))
    value = _value(parts)
    return [] if value is None else [value]


def _spaced(run: str) -> str:
    return " ".join(re.findall(r"\d+|.", run)).translate(_FIGURES)


def _value(parts: list[str], leading: bool = True) -> int | None:
    scale = max((SCALES.get(part, 0) for part in parts), default=0)
    if not scale:
        digits = parts[1:] if len(parts) == 2 and parts[0] == "0" and not leading else parts
        return int(digits[0]) if len(digits) == 1 else None
    at = next(at for at, part in enumerate(parts) if SCALES.get(part) == scale)
    before, after = parts[:at], parts[at + 1 :]
    before = before[1:] if before[:1] == ["0"] and not leading else before
    times = _value(before) if before else 1
    rest = _value(after, leading=False) if after else 0
    if times is None or rest is None or rest >= scale:
        return None
    if len(after) == 1 and len(after[0]) == 1 and after[0].isdigit():
        rest *= scale // 10  # 一萬二 is 12,000
    return times * scale + rest


def han_words(value: int, leading: bool = True) -> str:
    """In Traditional script, with nothing abbreviated."""
    for scale, name in _LARGE:
        if value >= scale:
            times, rest = divmod(value, scale)
            head = "" if leading and value < 20 else han_words(times, leading)
            gap = "零" if 0 < rest < scale // 10 else ""
            return head + name + gap + (han_words(rest, leading=False) if rest else "")
    return _WRITTEN[value]
