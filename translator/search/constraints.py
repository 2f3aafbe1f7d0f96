"""Which words may change places, as a mask that the search cannot break."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from translator.counts import NO_ROW
from translator.language_model import REACH, Floats
from translator.languages.chinese_words import NO_AGENTS, REVERSIBLE
from translator.languages.connectives import RELATIONS
from translator.meaning import must_be_signed
from translator.model import Model
from translator.ordering import SWAPPED, may_precede, swap_odds
from translator.search.omission import is_left_out
from translator.stretches import Stretch
from translator.strict_order import ruled_order
from translator.tokens import ACTORS, SILENT, Role, Unit

Flags = NDArray[np.bool_]

_BEFORE_VERB = frozenset({Role.MODAL, Role.NEGATION, Role.ADVERB, Role.TIME, Role.FUNCTION})
_FAR_ODDS = -4.0


class Order(NamedTuple):
    """Each matrix is tokens by tokens."""

    odds: Floats  # the log odds that the column is signed before the row, which is spoken earlier
    fixed: Flags  # the row must be signed before the column
    group: NDArray[np.intp]  # tokens of one group are signed without a break


def order(stretch: Stretch, model: Model) -> Order:
    """Both passes: the order of the units, and of the words within each fragment."""
    unit_of = np.array(stretch.unit_of)
    borders = stretch.clause_of if model.free else stretch.predicate_of
    odds, fixed = _one_pass(stretch.units, borders, model, in_fragment=False)
    if model.free:
        fixed |= _kept_in_order(stretch)
    odds, fixed = odds[unit_of][:, unit_of], fixed[unit_of][:, unit_of]
    places = {id(token): position for position, token in enumerate(stretch.tokens)}
    for number, unit in enumerate(stretch.units):
        first, size = stretch.unit_of.index(number), stretch.unit_of.count(number)
        if size > 1:
            inner = slice(first, first + size)
            odds[inner, inner] = _FAR_ODDS / 2
            fixed[inner, inner] = np.triu(np.full((size, size), not model.free), 1)
        if len(unit.tokens) > 1:
            words = [Unit.of(token) for token in unit.tokens]
            at = np.ix_(*[[places[id(token)] for token in unit.tokens]] * 2)
            odds[at], fixed[at] = _one_pass(words, [0] * len(words), model, in_fragment=True)
    for position in range(len(stretch.tokens)) if model.free else ():
        fixed[position - 1, position] |= _is_denied(stretch, position)
    silent = np.array([token.role in SILENT for token in stretch.tokens])
    same_clause = np.equal.outer(*[np.array(stretch.clause_of)[unit_of]] * 2)
    fixed &= ~((silent | silent[:, None]) & same_clause)
    return Order(np.triu(odds, 1), fixed, np.array(list(_groups(stretch, model))))


def _one_pass(
    units: list[Unit], borders: list[int], model: Model, in_fragment: bool
) -> tuple[Floats, Flags]:
    swaps = model.counts.secondary_swaps if in_fragment else model.counts.primary_swaps
    size = len(units)
    odds = np.full((size, size), _FAR_ODDS, np.float32)
    fixed = np.less.outer(borders, borders)
    for j, k in combinations(range(size), 2):
        if borders[j] != borders[k]:
            continue
        earlier, later = units[j], units[k]
        shown = False
        if k - j <= REACH or not model.free:
            odds[j, k], shown = swap_odds(swaps, earlier, later, model.classes)
        if not model.free:
            passes = may_precede(later, earlier, in_fragment) or _may_be_topic(units, j, k)
            if earlier.role is Role.VERB and later.role is Role.THING and not model.network:
                # Counts alone cannot tell a new object from a place or a second verb.
                shown = swaps.get(f"{Role.VERB} ={later.key}", NO_ROW).get(SWAPPED, 0) > 0
            fixed[j, k] = not (shown and passes)
        elif earlier.counts and later.counts:
            fixed[j, k] = True
    if model.rules:
        # A word that is left out stands in no other's way.
        kept = [j for j, unit in enumerate(units) if not is_left_out(unit, model)]
        ranks = ruled_order(model.rules, [units[j] for j in kept], [borders[j] for j in kept])
        fixed = np.less.outer(borders, borders)
        fixed[np.ix_(kept, kept)] = np.less.outer(ranks, ranks)
    return odds, fixed


def _may_be_topic(units: list[Unit], j: int, k: int) -> bool:
    """A thing may go ahead of its verb's subject too: 咖啡 我 喝. No other noun passes a noun."""
    earlier, later = units[j], units[k]
    if later.role is not Role.THING or later.anchored or units[k - 1].role is not Role.VERB:
        return False
    is_object_too = j > 0 and units[j - 1].role is Role.VERB and earlier.role in ACTORS  # 請我喝
    if is_object_too or earlier.key in NO_AGENTS or units[k - 1].key in REVERSIBLE:
        return False
    between = (unit.role in _BEFORE_VERB for unit in units[j + 1 : k - 1])
    return earlier.role in ACTORS | {Role.ADVERB, Role.TIME} and all(between)


def _kept_in_order(stretch: Stretch) -> Flags:
    """However freely a corpus is signed, people keep their roles and a negation its predicate."""
    units = stretch.units
    acts = np.array([unit.role in ACTORS for unit in units])
    denies = np.array([unit.negative for unit in units])
    apart = np.not_equal.outer(stretch.predicate_of, stretch.predicate_of)
    kept = np.outer(acts, acts) | np.outer(denies, denies) | (apart & (denies | denies[:, None]))
    # Signers seldom sign these, so the corpus cannot say where else they would go.
    relates = np.array(
        [
            unit.key in RELATIONS or (unit.role is Role.PREPOSITION and after.role in ACTORS)
            for unit, after in pairwise([*units, units[-1]])
        ]
    )
    kept |= np.eye(len(units), k=1, dtype=np.bool_) & (relates | relates[:, None])
    later: Flags = np.triu(kept, 1)
    return later


def _is_denied(stretch: Stretch, position: int) -> bool:
    """Whether it is all that the negator before it denies: 沒有人 as a subject, 不是每個, 不常."""
    tokens, units = stretch.tokens, stretch.unit_of
    if not position or tokens[position - 1].role is not Role.NEGATION:
        return False
    role, predicate = tokens[position].role, stretch.predicate_of[units[position]]
    if stretch.clause_of[units[position - 1]] != stretch.clause_of[units[position]]:
        return False
    opens = position == 1 or stretch.predicate_of[units[position - 2]] != predicate
    return role in {Role.DETERMINER, Role.ADVERB} or (opens and role in ACTORS)


def continues_number(stretch: Stretch) -> list[bool]:
    """For each token, whether it is a further part of the number or the like before it."""
    pairs = pairwise(stretch.tokens)
    return [False, *(b.glued and must_be_signed(a) and must_be_signed(b) for a, b in pairs)]


def _groups(stretch: Stretch, model: Model) -> Iterator[int]:
    group = 0
    for position, continues in enumerate(continues_number(stretch)):
        same_unit = position and stretch.unit_of[position - 1] == stretch.unit_of[position]
        is_bound = continues and not model.rules
        is_bound |= model.free and _is_denied(stretch, position)
        group += not (is_bound or (same_unit and not model.free))
        yield group
