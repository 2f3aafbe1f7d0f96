"""A text's tokens and units, cut into the stretches that are translated one at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from translator.chunking import chunk
from translator.tokens import Role, Token, Unit

# A run-on is cut at least this often, which keeps time linear in its length.
MAX_STRETCH_TOKENS = 40
_SHORT_SENTENCE = 20
_SENTENCE_ENDS = frozenset(".!?;。\n")
QUESTION_MARK = "?"


@dataclass(frozen=True, slots=True)
class Stretch:
    tokens: list[Token]  # particles too, and the stops that ask: a corpus may sign them
    keys: list[str]
    units: list[Unit]
    unit_of: list[int]  # for each token; a particle goes with the unit before it
    clause_of: list[int]  # for each unit
    predicate_of: list[int]

    @classmethod
    def of(cls, groups: list[tuple[Unit, list[Token]]]) -> "Stretch":
        units = [unit for unit, _ in groups]
        tokens = [token for _, own in groups for token in own]
        closed = [False, *(unit.ends_clause for unit in units[:-1])]
        opened = [after or unit.opens for after, unit in zip(closed, units, strict=True)]
        return cls(
            tokens,
            [token.key or QUESTION_MARK for token in tokens],
            units,
            [number for number, (_, own) in enumerate(groups) for _ in own],
            list(accumulate(map(int, closed))),
            list(accumulate(map(int, opened))),
        )


def whole(tokens: list[Token]) -> Stretch | None:
    """One stretch however long, as a training pair needs; None if nothing can be signed."""
    groups, _ = _grouped(tokens, "")
    return Stretch.of(groups) if groups else None


def stretches(tokens: list[Token], text: str, free: bool) -> Iterator[Stretch]:
    """One for each sentence. A long one is cut at the strongest border within reach.

    A `free` model takes short sentences together, since signers lean on the one before.
    """
    groups, sentence_ends = _grouped(tokens, text)
    start = 0
    while start < len(groups):
        end, size = start + 1, len(groups[start][1])
        while end < len(groups) and (end not in sentence_ends or (free and size < _SHORT_SENTENCE)):
            size += len(groups[end][1])
            if size > MAX_STRETCH_TOKENS:
                places = range((start + end + 1) // 2, end + 1)
                end = max(places, key=lambda at: (_border(groups[at - 1][0], groups[at][0]), at))
                break
            end += 1
        yield Stretch.of(groups[start:end])
        start = end


def _border(before: Unit, after: Unit) -> tuple[bool, ...]:
    return before.ends_clause, not after.tokens[0].glued, not before.negative, after.opens


def _grouped(tokens: list[Token], text: str) -> tuple[list[tuple[Unit, list[Token]]], set[int]]:
    """Each unit with its tokens and particles, and the numbers of those that begin a sentence."""
    opened_by = {id(unit.tokens[0]): unit for unit in chunk(tokens)}
    groups: list[tuple[Unit, list[Token]]] = []
    sentence_ends: set[int] = set()
    waiting: list[Token] = []  # particles that begin a clause go with the unit after them
    is_open = False
    for before, token in pairwise([Token("", (), Role.STOP, -1), *tokens]):
        # `particles.restore` has put a word in this particle's place.
        is_restored = (before.start, before.key) == (token.start, token.key)
        if unit := opened_by.get(id(token)):
            groups.append((unit, waiting))
            waiting, is_open = [], True
        if token.role is not Role.STOP:
            if token.role is not Role.PARTICLE or not is_restored:
                (groups[-1][1] if is_open else waiting).append(token)
            continue
        if is_open and (token.key or token.asks) and not is_restored:
            groups[-1][1].append(token)
        if text[token.start : token.start + 1] in _SENTENCE_ENDS:
            sentence_ends.add(len(groups))
        waiting, is_open = [], False
    for _, own in groups:
        if len(own) > MAX_STRETCH_TOKENS:  # 啊啊啊… says no more for going on
            own[:] = [token for token in own if token.role is not Role.PARTICLE]
    return groups, sentence_ends
