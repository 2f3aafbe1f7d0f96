"""Which units may change places without changing the meaning, and how often they do."""

import math
from collections.abc import Mapping

from translator.counts import ALL, NO_ROW, Row, Table
from translator.tokens import MODIFIERS, NOMINAL, Role, Unit

SWAPPED = "swapped"
Classes = Mapping[str, str]  # word -> its induced class, in a language with no tagger

_PHRASES = NOMINAL | MODIFIERS
_COMPLEMENTS = _PHRASES | {Role.VERB, Role.PREPOSITION, Role.FUNCTION}
# What may be signed ahead of an earlier unit.
_PASSED_BY = {
    Role.NEGATION: _COMPLEMENTS,
    Role.MODAL: _COMPLEMENTS | {Role.ADVERB, Role.WH},
    Role.WH: _COMPLEMENTS | {Role.ADVERB, Role.MODAL, Role.NEGATION},
    Role.VERB: {Role.THING},
    Role.FUNCTION: {Role.ADJECTIVE, Role.THING},
    Role.WORD: {Role.WORD},
}
_PASSED_IN_FRAGMENT_BY = {
    **dict.fromkeys(MODIFIERS, NOMINAL),
    Role.DEGREE: NOMINAL | {Role.ADJECTIVE},
}
_PRIOR_PAIRS = 4  # how many observations the word classes are worth beside the word's own
_HABIT = 0.75


def may_precede(later: Unit, earlier: Unit, in_fragment: bool) -> bool:
    if in_fragment:
        passers = _PASSED_IN_FRAGMENT_BY.get(earlier.role, ())
        return later.role in passers and not later.tokens[0].glued
    if later.role is Role.TIME:
        barrier = earlier.role in {Role.TIME, Role.CONJUNCTION} or (later.counts and earlier.counts)
        return not later.anchored and not barrier
    if earlier.role is Role.VERB and later.anchored:
        return False
    return not earlier.anchored and later.role in _PASSED_BY.get(earlier.role, ())


def kinds(earlier: Unit, later: Unit, classes: Classes) -> tuple[str, str, str, str]:
    """What a pair is counted under: both classes, each word with the other's class, both words."""
    first, second = classes.get(earlier.key, earlier.role), classes.get(later.key, later.role)
    return (
        f"{first} {second}",
        f"={earlier.key} {second}",
        f"{first} ={later.key}",
        f"={earlier.key} ={later.key}",
    )


def swap_odds(swaps: Table, earlier: Unit, later: Unit, classes: Classes) -> tuple[float, bool]:
    """The log odds that `later` is signed first, and whether the corpus shows any such move."""
    by_class, by_earlier, by_later, by_both = [
        swaps.get(kind, NO_ROW) for kind in kinds(earlier, later, classes)
    ]
    prior = (by_class.get(SWAPPED, 0) + 0.1) / (by_class.get(ALL, 0) + 1)
    odds = _odds(by_earlier, prior) * _odds(by_later, prior) * (1 - prior) / prior
    if by_both:
        odds = _odds(by_both, odds / (1 + odds))
    if later.role is Role.WORD:  # with no tagger, only a word's firm habit is trusted
        return math.log(odds), _is_habit(by_earlier) or _is_habit(by_later)
    return math.log(odds), by_class.get(SWAPPED, 0) > 0


def _is_habit(row: Row) -> bool:
    return row.get(SWAPPED, 0) >= _HABIT * (row.get(ALL, 0) + 0.5)


def _odds(row: Row, prior: float) -> float:
    swapped, seen = row.get(SWAPPED, 0), row.get(ALL, 0)
    return (swapped + _PRIOR_PAIRS * prior) / (seen - swapped + _PRIOR_PAIRS * (1 - prior))
