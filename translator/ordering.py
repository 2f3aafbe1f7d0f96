"""Which units may change places without changing the meaning, and how often they do."""

import math
from collections.abc import Iterator

from translator.tokens import MODIFIERS, NOMINAL, Role, Unit

Swaps = dict[str, list[int]]  # a kind of pair -> [times swapped, times seen]

_PHRASES = NOMINAL | MODIFIERS
_COMPLEMENTS = _PHRASES | {Role.VERB, Role.PREPOSITION, Role.FUNCTION}
# What may be signed ahead of an earlier unit. No noun passes a noun, so roles cannot swap.
_PASSED_BY = {
    Role.NEGATION: _COMPLEMENTS,
    Role.MODAL: _COMPLEMENTS | {Role.ADVERB, Role.WH},
    Role.WH: _COMPLEMENTS | {Role.ADVERB, Role.MODAL, Role.NEGATION},
    Role.VERB: {Role.THING},
    Role.FUNCTION: {Role.ADJECTIVE},
    Role.WORD: {Role.WORD},
}
_PASSED_IN_FRAGMENT_BY = {
    **dict.fromkeys(MODIFIERS, NOMINAL),
    Role.DEGREE: NOMINAL | {Role.ADJECTIVE},
}
_PRIOR_PAIRS = 3  # how many observations the word classes are worth beside the word's own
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


def count_swap(swaps: Swaps, later: Unit, earlier: Unit, swapped: bool) -> None:
    for kind in _kinds(later, earlier):
        counts = swaps.setdefault(kind, [0, 0])
        counts[0] += swapped
        counts[1] += 1


def swap_odds(swaps: Swaps, later: Unit, earlier: Unit) -> float | None:
    """The log odds that `later` is signed first; None where the corpus gives no licence."""
    classes, by_earlier, by_later = (swaps.get(kind, [0, 0]) for kind in _kinds(later, earlier))
    if not classes[0] or (
        earlier.role is Role.VERB and later.role is Role.THING and not by_later[0]
    ):
        return None
    if later.role is Role.WORD:  # with no word classes, only a word's firm habit is trusted
        habit = max(swapped / (seen + 0.5) for swapped, seen in (by_earlier, by_later))
        return _logit(habit) if habit >= _HABIT else None
    prior = classes[0] / (classes[1] + 1)
    own = ((n + _PRIOR_PAIRS * prior) / (seen + _PRIOR_PAIRS) for n, seen in (by_earlier, by_later))
    return sum(map(_logit, own)) - _logit(prior)


def _kinds(later: Unit, earlier: Unit) -> Iterator[str]:
    yield f"{earlier.role} {later.role}"
    yield f"={earlier.key} {later.role}"
    yield f"{earlier.role} ={later.key}"


def _logit(probability: float) -> float:
    return math.log(probability / (1 - probability))
