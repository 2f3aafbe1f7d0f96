"""The number words of a language that has no tagger, from Unicode's rules."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

# These say "five and twenty", and their signers sign it so.
ONES_FIRST = frozenset({"de", "nl", "da", "sl", "ar"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_LISTED = (*range(101), *range(200, 1001, 100), 10**6, 2 * 10**6)
_MAX_ORDINAL = 100
_COLLOQUIAL = {"de": {"zwo": 2, "sechszehn": 16, "hundert": 100, "tausend": 1000}}


class Numeral(NamedTuple):
    value: int
    ordinal: bool


def plain_letters(word: str) -> str:
    """As glosses are often typed: FUENF."""
    return word.casefold().translate(_UMLAUTS)


def foreign_words(value: int, code: str, ordinal: bool = False) -> list[str]:
    """Each gender and case, the usual one first; empty if there is no rule for the number."""
    from unicode_rbnf import FormatPurpose
    from unicode_rbnf.engine import RbnfError

    if not (engine := _engine(code)):
        return []
    try:
        forms = engine.format_number(value, FormatPurpose.ORDINAL if ordinal else None)
    except (RbnfError, ValueError):
        return []
    return [forms.text, *forms.text_by_ruleset.values()]


@cache
def _engine(code: str) -> "RbnfEngine | None":
    from unicode_rbnf import RbnfEngine  # only a language with no tagger waits for it

    return RbnfEngine.for_language(code) if code in RbnfEngine.get_supported_languages() else None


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
    for value in range(1, _MAX_ORDINAL + 1):
        yield from ((word, Numeral(value, True)) for word in foreign_words(value, code, True))
    for value in _LISTED:
        for word in foreign_words(value, code):
            if value < 1000:
                yield word, Numeral(value, False)
            elif " " in word:  # "eine Million" and "zwei Millionen" name their scale last
                yield word.split()[-1], Numeral(min(value, 10**6), False)
            else:
                yield word, Numeral(value, False)
    for word, value in _COLLOQUIAL.get(code, {}).items():
        yield word, Numeral(value, False)
