"""The number words of a language that has no tagger, from num2words."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

# These say "five and twenty", and their signers sign it so.
ONES_FIRST = frozenset({"de", "nl", "da", "sl", "ar"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_LISTED = (*range(101), *range(200, 1001, 100), 10**6)
_MAX_ORDINAL = 100
# num2words gives one form of each word: a pattern for its end, and the other endings.
_ORDINAL_ENDINGS = {
    "de": ("e$", "en er es em"),
    "fr": ("(?<=premi)er$", "ère"),
    "es": ("o$", "a"),
    "it": ("o$", "a"),
    "pt": ("o$", "a"),
    "ru": ("[ыо]й$", "ая ое ого ом ую"),
    "pl": ("y$", "a e ego ej ym"),
}
_VARIANTS = {
    "de": {"zwo": 2, "sechszehn": 16, "hundert": 100, "tausend": 1000, "millionen": 10**6},
    "es": {"ciento": 100, "millones": 10**6},
    "fr": {"cents": 100, "vingts": 20, "millions": 10**6},
    "pt": {"duas": 2, "cento": 100},
    "ru": {"одна": 1, "одно": 1, "две": 2, "тысячи": 1000, "тысяч": 1000},
    "pl": {"jedna": 1, "jedno": 1, "dwie": 2},
}


class Numeral(NamedTuple):
    value: int
    ordinal: bool


def plain_letters(word: str) -> str:
    """As glosses are often typed: FUENF."""
    return word.casefold().translate(_UMLAUTS)


def foreign_words(value: int, code: str, ordinal: bool = False) -> str:
    """Empty where num2words lacks the language or the number."""
    from num2words import num2words  # it loads every language, so only those without a tagger wait

    try:
        return str(num2words(value, ordinal=ordinal, lang=code))
    except (NotImplementedError, LookupError, OverflowError, TypeError, AttributeError):
        return ""


def foreign_numeral(word: str, code: str) -> Numeral | None:
    word, table = plain_letters(word), _numerals(code)
    return table.get(word) or (_compound(word, table) if len(word) < 80 else None)


def _compound(word: str, table: dict[str, Numeral]) -> Numeral | None:
    """ "zweihundertfünf", in the languages that write it as one word."""
    for scale, name in (1000, "tausend|duizend|tusen|mila"), (100, "hundert|honderd|hundra|cento"):
        if match := re.fullmatch(f"(.*?)(?:{name})(?:und|en)?(.*)", word):
            head = table.get(match[1]) or _compound(match[1], table)
            head = Numeral(1, False) if match[1] in {"", "ein"} else head
            tail = table.get(match[2]) or _compound(match[2], table)
            tail = tail if match[2] else Numeral(0, False)
            if head and tail:
                return Numeral(head.value * scale + tail.value, tail.ordinal)
    return None


@cache
def _numerals(code: str) -> dict[str, Numeral]:
    table = {plain_letters(word): numeral for word, numeral in _forms(code) if word}
    return {word: numeral for word, numeral in table.items() if " " not in word}


def _forms(code: str) -> Iterator[tuple[str, Numeral]]:
    end, endings = _ORDINAL_ENDINGS.get(code, ("", ""))
    for value in range(1, _MAX_ORDINAL + 1):
        word = foreign_words(value, code, ordinal=True)
        for form in (word, *(re.sub(end, ending, word) for ending in endings.split())):
            yield form, Numeral(value, True)
    for value in _LISTED:
        word = foreign_words(value, code)
        # "eine Million" and "одна тысяча" name their scale last.
        yield word.rpartition(" ")[2] if value >= 1000 else word, Numeral(value, False)
    for word, value in _VARIANTS.get(code, {}).items():
        yield word, Numeral(value, False)
