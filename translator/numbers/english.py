"""English number words, read and written."""

import re
from collections.abc import Sequence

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
_IRREGULAR = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_ORDINAL_OF = {word: _IRREGULAR.get(word, re.sub("y$", "ie", word) + "th") for word in ENGLISH}
CARDINAL_OF = {ordinal: word for word, ordinal in _ORDINAL_OF.items()}
_NAMES = {value: word for word, value in ENGLISH.items()}


def english_words(value: int, ordinal: bool = False) -> list[str]:
    scale = next((scale for scale in (10**9, 10**6, 1000, 100) if value >= scale), 0)
    if scale:
        words, rest = [*english_words(value // scale), _NAMES[scale]], value % scale
    else:
        rest = value % 10 if value > 20 else 0
        words = [_NAMES[value - rest]]
    words += english_words(rest) if rest else []
    return [*words[:-1], _ORDINAL_OF[words[-1]]] if ordinal else words


def ordinal_figure(value: int) -> str:
    """21 as "21ST"."""
    return f"{value}{english_words(value, ordinal=True)[-1][-2:].upper()}"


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
