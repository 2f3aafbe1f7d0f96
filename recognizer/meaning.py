"""The words of a reading that no close match may change: negations and numerals."""

import re
from collections.abc import Sequence

from recognizer.spelling import simplified

_NEGATION = re.compile(
    r"no|not|never|none|nothing|nobody|neither|nor|cannot|without|.*n't|[不没无别未非勿]"
)
_DIGIT = re.compile(r"zero|one|two|three|four|five|six|seven|eight|nine|[零一二三四五六七八九]")
_NUMERAL = re.compile(
    rf"{_DIGIT.pattern}|ten|eleven|twelve|half|hundred|thousand"
    r"|[mb]illion|(twen|thir|four?|for|fif|six|seven|eigh|nine)(teen|ty)|first|second|third"
    r"|(four|fif|six|seven|eigh|nin|ten)th|[十百千万亿半]"
)
_SAME_NUMERAL = {"两": "二", "幺": "一", "〇": "零", "oh": "zero"}
_OPPOSING = re.compile(r"^(un|in|im|il|ir|dis|non|anti|de|hyper|hypo)(?=...)|(?<=...)(less|ful)$")


def negations(reading: Sequence[str]) -> int:
    return sum(bool(_NEGATION.fullmatch(item)) for item in simplified(tuple(reading)))


def are_opposed(one: Sequence[str], other: Sequence[str]) -> bool:
    """By a negation, or by a word that differs as "unlock" does from "lock"."""
    stems = [
        {_OPPOSING.sub("", w) for w in set(a) - set(b)} for a, b in ((one, other), (other, one))
    ]
    return negations(one) != negations(other) or bool(stems[0] & stems[1])


def is_numeral(word: str) -> bool:
    return bool(numerals([word.lower()]))


def is_digit(word: str) -> bool:
    return any(map(_DIGIT.fullmatch, numerals([word])))


def numerals(reading: Sequence[str]) -> list[str]:
    plain = (_SAME_NUMERAL.get(item, item) for item in simplified(tuple(reading)))
    return [item for item in plain if _NUMERAL.fullmatch(item)]


def loses_a_numeral(kept: Sequence[str], heard: Sequence[str]) -> bool:
    ours = iter(numerals(kept))
    return not all(numeral in ours for numeral in numerals(heard))
