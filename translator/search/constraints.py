"""The guards that the search cannot break: which words must be signed, and which may not move."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from translator.counts import ALL, NO_ROW, UNSIGNED, Row
from translator.language_model import REACH, Floats
from translator.meaning import must_be_signed
from translator.model import Model
from translator.ordering import may_precede, swap_odds
from translator.search.options import SILENT
from translator.stretches import Stretch
from translator.strict_order import ruled_order
from translator.tokens import Role, Token, Unit

Flags = NDArray[np.bool_]

CONDITIONALS = frozenset({"如果", "要是", "假如", "若", "万一", "除非", "只要", "if", "unless"})
_ACTORS = frozenset({Role.PERSON, Role.NAME})
_OMISSIBLE = frozenset({Role.MODAL, Role.PREPOSITION, Role.ADVERB, Role.DETERMINER})
_DENIABLE = frozenset({Role.VERB, Role.ADJECTIVE, Role.MODAL})
_SCOPED = frozenset({Role.ADVERB, Role.DEGREE})
_BEFORE_VERB = frozenset({Role.MODAL, Role.NEGATION, Role.ADVERB, Role.TIME, Role.FUNCTION})
_MIN_OMISSIONS = 5
_FAR_ODDS = -4.0


class Order(NamedTuple):
    """Each matrix is tokens by tokens."""

    odds: Floats  # the log odds that the column is signed before the row, which is spoken earlier
    fixed: Flags  # the row must be signed before the column
    group: NDArray[np.intp]  # tokens of one group are signed without a break


def required(stretch: Stretch, model: Model) -> list[bool]:
    """Whether each token has to be signed."""
    tokens = stretch.tokens
    rows = [model.counts.phrases.get(key, NO_ROW) for key in stretch.keys]
    may_go = _signers_omit if model.free else _is_never_signed
    needed = [
        token.role not in SILENT and (_is_vital(token) or not may_go(token, row))
        for token, row in zip(tokens, rows, strict=True)
    ]
    for position in _arguments(stretch) if model.free else ():
        needed[position] = True
    for position, (token, after) in enumerate(pairwise(tokens)):
        # 不常, 不都 and 都不 each deny something else than 不 alone.
        needed[position + 1] |= token.negative and after.role in _SCOPED
        if not model.free:
            needed[position] |= after.negative and token.role in _SCOPED
            # Without its second word, 他對我說 would not say who speaks.
            needed[position] |= token.role is Role.PREPOSITION and after.role in _ACTORS
    return needed


def _is_vital(token: Token) -> bool:
    asks = token.asks and (token.role is Role.WH or token.role is Role.PERSON)
    return must_be_signed(token) or asks or token.key in CONDITIONALS


def _is_never_signed(token: Token, row: Row) -> bool:
    unsigned, uses = row.get(UNSIGNED, 0), row.get(ALL, 0)
    if token.role is Role.WORD:  # with no word list, only a firm habit tells a function word
        return unsigned >= max(3, 0.8 * uses)
    if token.optional or token.article:
        return unsigned > 0.2 * uses or (token.role is Role.FUNCTION and not uses)
    habitual = unsigned >= max(_MIN_OMISSIONS, 0.95 * uses)
    return habitual and token.role in _OMISSIBLE and not (token.asks or token.verbatim)


def _signers_omit(token: Token, row: Row) -> bool:
    """A word is left out only on evidence, so one that the corpus lacks is always copied."""
    unsigned = row.get(UNSIGNED, 0)
    is_light = token.role is Role.FUNCTION or token.article
    return is_light or unsigned >= max(1, 0.1 * row.get(ALL, 0))


def _arguments(stretch: Stretch) -> Iterator[int]:
    """What a negation denies, and both people where one acts on the other."""
    actors: dict[int, list[int]] = {}
    denying = None
    for position, token in enumerate(stretch.tokens):
        predicate = stretch.predicate_of[stretch.unit_of[position]]
        if token.role in _ACTORS:
            actors.setdefault(predicate, []).append(position)
        if token.role is Role.NEGATION:
            denying = predicate
        elif denying == predicate and token.role in _DENIABLE:
            denying = None
            yield position
    for first, *others in actors.values():
        between = stretch.tokens[first : max(others, default=first)]
        if any(token.role is Role.VERB for token in between):
            yield from (first, *others)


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
            fixed[j, k] = not (shown and passes)
        elif earlier.counts and later.counts:
            fixed[j, k] = True
    if model.rules:
        # A word that is left out stands in no other's way.
        kept = [j for j, unit in enumerate(units) if not _is_left_out(unit, model)]
        ranks = ruled_order(model.rules, [units[j] for j in kept], [borders[j] for j in kept])
        fixed = np.less.outer(borders, borders)
        fixed[np.ix_(kept, kept)] = np.less.outer(ranks, ranks)
    return odds, fixed


def _is_left_out(unit: Unit, model: Model) -> bool:
    return all(
        not _is_vital(token) and _is_never_signed(token, row) and len(row) <= 2
        for token in unit.tokens
        for row in [model.counts.phrases.get(token.key, NO_ROW)]
    )


def _may_be_topic(units: list[Unit], j: int, k: int) -> bool:
    """A thing may go ahead of its verb's subject too: 咖啡 我 喝. No other noun passes a noun."""
    earlier, later = units[j], units[k]
    if later.role is not Role.THING or later.anchored or units[k - 1].role is not Role.VERB:
        return False
    between = (unit.role in _BEFORE_VERB for unit in units[j + 1 : k - 1])
    return earlier.role in _ACTORS | {Role.ADVERB, Role.TIME} and all(between)


def _kept_in_order(stretch: Stretch) -> Flags:
    """However freely a corpus is signed, people keep their roles and a negation its predicate."""
    units = stretch.units
    acts = np.array([unit.role in _ACTORS for unit in units])
    denies = np.array([unit.negative for unit in units])
    apart = np.not_equal.outer(stretch.predicate_of, stretch.predicate_of)
    kept = np.outer(acts, acts) | np.outer(denies, denies) | (apart & (denies | denies[:, None]))
    later: Flags = np.triu(kept, 1)
    return later


def _groups(stretch: Stretch, model: Model) -> Iterator[int]:
    group = 0
    for position, token in enumerate(stretch.tokens):
        same_unit = position and stretch.unit_of[position - 1] == stretch.unit_of[position]
        counted = (
            position and must_be_signed(token) and must_be_signed(stretch.tokens[position - 1])
        )
        is_bound = token.glued and counted and not model.rules
        group += not (is_bound or (same_unit and not model.free))
        yield group
