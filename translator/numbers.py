"""Numbers in words, and the values that a translation must keep."""

import re
from collections.abc import Sequence
from functools import lru_cache

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
ENGLISH = {
    **{word: value for value, word in enumerate(_ONES.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    "hundred": 100,
    **_SCALES,
}

HAN_DIGITS = "零〇一二两三四五六七八九幺"
HAN_SCALES = "十百千万亿"
_HAN_VALUES = str.maketrans("零〇一幺二两兩三四五六七八九萬億", "00112223456789万亿")
_HAN_TENS = re.compile(r"(?<![\d百千万亿])(\d?)十(\d?)(?![\d百千万亿])")
_NUMERAL = re.compile(r"[-.]?\d+(?:[-.,:/]\d+)*%?|[十百千万亿半]|[a-z]+")


@lru_cache(maxsize=65536)
def numerals(text: str) -> tuple[str, ...]:
    """The numbers in a word or gloss, spelled so that 十二, 12 and TWELVE compare equal."""
    text = re.sub(r"-[123]p\b.*", "", text.casefold())  # IX-1p names a person
    text = _HAN_TENS.sub(lambda m: (m[1] or "1") + (m[2] or "0"), text.translate(_HAN_VALUES))
    found = (str(ENGLISH.get(part, part)) for part in _NUMERAL.findall(text))
    return tuple(part for part in found if not (part.isascii() and part.isalpha()))


def read_english(words: Sequence[str], start: int) -> tuple[int, int]:
    """The value and the end of the one number that begins at `words[start]`.

    "five five two" is three numbers, and "one hundred and two hundred" is two.
    """

    def word(at: int) -> str:
        return words[at] if at < len(words) else ""

    def below_hundred(at: int) -> tuple[int, int]:
        value = ENGLISH.get(word(at), 100)
        if value >= 100:
            return 0, at
        ones = ENGLISH.get(word(at + 1), 0)
        return (value + ones, at + 2) if value >= 20 and 0 < ones < 10 else (value, at + 1)

    def below_thousand(at: int) -> tuple[int, int]:
        value, at = below_hundred(at)
        if word(at) != "hundred":
            return value, at
        value = 100 * (value or 1)
        rest, end = below_hundred(at + 1 + (word(at + 1) == "and"))
        return (value + rest, end) if rest and word(end) != "hundred" else (value, at + 1)

    total = 0
    group, end = below_thousand(start)
    while scale := _SCALES.get(word(end)):
        total += (group or 1) * scale
        group, after = below_thousand(end + 1 + (word(end + 1) == "and"))
        if not 0 < group < 1000 or _SCALES.get(word(after), 0) >= scale:
            return total, end + 1
        end = after
    return total + group, end
