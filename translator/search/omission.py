"""Which words a translation must sign. The search cannot end before it has."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from translator.counts import ALL, NO_ROW, UNSIGNED, Row
from translator.languages.chinese_words import PRONOUNS
from translator.languages.connectives import CONDITIONALS, RELATIONS
from translator.languages.english_words import SUBJECTS
from translator.meaning import must_be_signed
from translator.model import Model
from translator.stretches import Stretch
from translator.tokens import ACTORS, DENIABLE, NOMINAL, SILENT, Role, Token, Unit

_CONTENT = NOMINAL | {Role.VERB, Role.ADJECTIVE, Role.WORD}
_PRONOUNS = PRONOUNS | SUBJECTS | {"me", "him", "us", "them", "there"}
_OMISSIBLE = frozenset({Role.MODAL, Role.PREPOSITION, Role.ADVERB, Role.DETERMINER})
_SCOPED = frozenset({Role.ADVERB, Role.DEGREE})
_MIN_OMISSIONS = 5
# Shares of a word's uses that signers leave unsigned.
_SOMETIMES = 0.1
_OFTEN = 0.2
_MOSTLY = 0.6
_MIN_CONTENT_OMISSIONS = 2
_SHORT_CLAUSE = 3  # content words


def required(stretch: Stretch, model: Model) -> list[bool]:
    """For each token."""
    tokens = stretch.tokens
    rows = [model.counts.phrases.get(key, NO_ROW) for key in stretch.keys]
    if model.free:
        omissible = list(_signers_omit(stretch, rows))
    else:
        omissible = list(map(_is_habitually_unsigned, tokens, rows))
    needed = [
        token.role not in SILENT and (_is_vital(token) or not may_go)
        for token, may_go in zip(tokens, omissible, strict=True)
    ]
    for position in _arguments(stretch) if model.free else ():
        needed[position] = True
    for position, (token, after) in enumerate(pairwise(tokens)):
        # 不常, 不都 and 都不 each deny something else than 不 alone.
        needed[position + 1] |= token.negative and after.role in _SCOPED
        if not model.free:
            needed[position] |= after.negative and token.role in _SCOPED
        # Without its second word, 他對我說 would not say who speaks.
        is_governed = token.role is Role.PREPOSITION and after.role in ACTORS
        if is_governed and not (model.free and token.said):
            needed[position] = needed[position + 1] = True
    return needed


def is_left_out(unit: Unit, model: Model) -> bool:
    """Whether a word-for-word corpus has never had a sign for it."""
    return all(
        not _is_vital(token) and _is_habitually_unsigned(token, row) and len(row) <= 2
        for token in unit.tokens
        for row in [model.counts.phrases.get(token.key, NO_ROW)]
    )


def _is_vital(token: Token) -> bool:
    asks = token.asks and (token.role is Role.WH or token.role is Role.PERSON)
    return must_be_signed(token) or asks or token.key in CONDITIONALS


def _is_habitually_unsigned(token: Token, row: Row) -> bool:
    unsigned, uses = row.get(UNSIGNED, 0), row.get(ALL, 0)
    if token.role is Role.WORD:  # with no word list, only a firm habit tells a function word
        return unsigned >= max(3, 0.65 * uses)
    if token.optional or token.article:
        return unsigned > 0.2 * uses or (token.role is Role.FUNCTION and not uses)
    habitual = unsigned >= max(_MIN_OMISSIONS, 0.95 * uses)
    return habitual and token.role in _OMISSIBLE and not token.asks


def _signers_omit(stretch: Stretch, rows: list[Row]) -> Iterator[bool]:
    """A word is left out only on evidence, so one that the corpus lacks is always copied."""
    clauses = [stretch.clause_of[unit] for unit in stretch.unit_of]
    tokens = list(zip(stretch.tokens, rows, clauses, strict=True))
    content = Counter(
        clause for t, _, clause in tokens if t.role in _CONTENT and t.key not in _PRONOUNS
    )
    for token, row, clause in tokens:
        is_short = content[clause] <= _SHORT_CLAUSE  # it has no word to spare
        least, share = 1.0, _SOMETIMES
        if token.key in _PRONOUNS:
            pass  # signers leave out who is understood; `_arguments` keeps those that are not
        elif token.key in RELATIONS or (is_short and token.role in NOMINAL):
            least = math.inf
        elif is_short and token.role in _CONTENT:
            least, share = 2 * _MIN_OMISSIONS, _MOSTLY
        elif token.role in _CONTENT and token.role is not Role.WORD:
            least, share = _MIN_CONTENT_OMISSIONS, _OFTEN
        is_light = token.role is Role.FUNCTION or token.article
        yield is_light or row.get(UNSIGNED, 0) >= max(least, share * row.get(ALL, 0))


def _arguments(stretch: Stretch) -> Iterator[int]:
    """What a negation denies, and both people where one acts on the other."""
    actors: dict[int, list[int]] = {}
    denying = None
    for position, token in enumerate(stretch.tokens):
        predicate = stretch.predicate_of[stretch.unit_of[position]]
        if token.role in ACTORS:
            actors.setdefault(predicate, []).append(position)
        if token.role is Role.NEGATION:
            denying = predicate
        elif denying == predicate and token.role in DENIABLE:
            denying = None
            yield position
    for first, *others in actors.values():
        between = stretch.tokens[first : max(others, default=first)]
        if any(token.role is Role.VERB for token in between):
            yield from (first, *others)
