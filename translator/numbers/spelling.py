"""The ways in which corpora write a number as glosses."""

import re

from translator.numbers.english import english_words, ordinal_figure
from translator.numbers.foreign import ONES_FIRST, foreign_words, plain_letters
from translator.numbers.han import han_words
from translator.tokens import Glosses

Styles = dict[str, Glosses]

_FIGURES = str.maketrans("零一二三四五六七八九", "0123456789")


def spell(value: int, ordinal: bool, code: str) -> Styles:
    """A whole number that is not negative, in each style of the language."""
    if code == "zh":
        return _mandarin(value, "第" if ordinal else "")
    if code == "en":
        return _english(value, ordinal)
    return _foreign(value, ordinal, code)


def _mandarin(value: int, prefix: str) -> Styles:
    word = han_words(value)

    def prefixed(first: str, *rest: str) -> Glosses:
        return (prefix + first, *rest)

    return {
        "figures": prefixed(str(value)),
        "one word": prefixed(word),
        "places": prefixed(*re.findall("[一二三四五六七八九][十百千]|.", word)),
        "tens": prefixed(*re.findall("[一二三四五六七八九]十|.", word)),
        "words": (*prefix, *word),
        "figures and scales": (*prefix, *word.translate(_FIGURES)),
    }


def _english(value: int, ordinal: bool) -> Styles:
    words = tuple(word.upper() for word in english_words(value, ordinal))
    return {
        "figures": (ordinal_figure(value) if ordinal else str(value),),
        "one word": ("-".join(words),),
        "words": words,
    }


def _foreign(value: int, ordinal: bool, code: str) -> Styles:
    def named(*values: int, ordinal: bool = False) -> list[str]:
        forms = (foreign_words(part, code, ordinal) or [""] for part in values)
        return [word for usual, *_ in forms for word in usual.split(" ")]

    whole = named(value, ordinal=ordinal)
    hundreds, tens, ones = value // 100 * 100, value % 100 // 10 * 10, value % 10
    tens, ones = (tens + ones, 0) if tens < 20 else (tens, ones)
    # Signers give a long ordinal as its cardinal: VIER ZWANZIG for the 24th.
    is_short = value <= (12 if ordinal else 20)
    styles = {
        "words": whole,
        "places": whole if is_short else named(*filter(None, (hundreds, tens, ones))),
    }
    if code in ONES_FIRST:
        styles["ones first"] = whole if is_short else named(*filter(None, (hundreds, ones, tens)))
    spelled: dict[str, Glosses] = {} if ordinal else {"figures": (str(value),)}
    for style, words in styles.items():
        if words and all(words):
            spelled[style] = tuple(word.upper() for word in words)
            spelled[f"{style}, no umlauts"] = tuple(plain_letters(w).upper() for w in words)
    return spelled
