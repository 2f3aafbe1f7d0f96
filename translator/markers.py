"""A decoded result as signs, with its pauses and the grammar that spans them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from translator.languages.connectives import (
    CONDITIONALS,
    CONSEQUENTS,
    FURTHER,
    TOPIC_OPENERS,
    WHETHER,
)
from translator.persons import directed_verbs, spells
from translator.question_kinds import wh_clauses
from translator.search.decoder import Piece, Result
from translator.tokens import NOMINAL, OPERATORS, Role, Token, Unit
from translator.utterance import Marker, Sign

_NEGATION_REACH = 3  # units


class _Span(NamedTuple):
    """A unit, and the positions of its signs. It has none if it was left out."""

    unit: Unit
    signs: list[int]
    tokens: list[Token]  # with its particles, and a stop that asks


def mark(result: Result) -> tuple[tuple[Sign, ...], tuple[Marker, ...]]:
    signs: list[Sign] = []
    spans: list[_Span] = []
    for piece in result.pieces:
        spans += _spans(piece, len(signs))
        signs += (sign for step in piece.signs for sign in step)
    signs = [replace(sign, take=take) for sign, take in zip(signs, result.takes, strict=True)]
    markers: list[Marker] = []
    clauses = [clause for clause in _clauses(spans) if any(span.signs for span in clause)]
    words = [[token for span in clause for token in span.tokens] for clause in clauses]
    _direct(signs, spans, words)
    is_wh = list(wh_clauses(words))
    # A sign that stands for no word belongs to the clause before it.
    starts = [0, *(_extent(clause)[0] for clause in clauses[1:]), len(signs)]
    for number, clause in enumerate(clauses):
        start, end = starts[number : number + 2]
        signs[end - 1] = replace(signs[end - 1], ends_clause=True)
        if all(sign.optional for sign in signs[start:end]):
            signs[start:end] = [replace(sign, optional=False) for sign in signs[start:end]]
        if any(span.unit.asks for span in clause):
            markers.append(Marker("question", start, end - 1, is_wh[number]))
        markers += _negations([span for span in clause if span.signs])
        markers += _topics(clause)
        goes_on = clause[0].unit.key in FURTHER and any(
            marker.kind == "condition" and marker.last == start - 1 for marker in markers[-4:]
        )
        if goes_on:
            markers.append(Marker("condition", start, end - 1))
        markers += _conditions(clause, is_last=number == len(clauses) - 1)
    return tuple(signs), tuple(markers)


def _spans(piece: Piece, position: int) -> list[_Span]:
    stretch = piece.menu.stretch
    spans = [_Span(unit, [], []) for unit in stretch.units]
    for token, unit in zip(stretch.tokens, stretch.unit_of, strict=True):
        spans[unit].tokens.append(token)
    for option, signs in zip(piece.run.options, piece.signs, strict=False):
        for unit in set(stretch.unit_of[option.first : option.end]):
            spans[unit].signs.extend(range(position, position + len(signs)))
        position += len(signs)
    return spans


def _direct(signs: list[Sign], spans: list[_Span], clauses: list[list[Token]]) -> None:
    """Give each verb's persons to its sign."""
    verbs = list(directed_verbs(clauses))
    span_of = {id(token): span for span in spans for token in span.tokens} if verbs else {}
    shared = Counter(at for span in spans for at in span.signs) if verbs else Counter()
    for verb, persons in verbs:
        span = span_of[id(verb)]
        own = [at for at in span.signs if spells(signs[at].gloss, verb)]
        if not own and len(span.unit.tokens) == 1:  # 幫 may be signed 幫忙
            own = [at for at in span.signs if shared[at] == 1]
        if len(own) == 1:
            signs[own[0]] = replace(signs[own[0]], persons=persons)


def _clauses(spans: list[_Span]) -> Iterator[list[_Span]]:
    start = 0
    for end, span in enumerate(spans, 1):
        if span.unit.ends_clause:
            yield spans[start:end]
            start = end


def _extent(spans: list[_Span]) -> tuple[int, int]:
    positions = [position for span in spans for position in span.signs]
    return min(positions), max(positions)


def _negations(clause: list[_Span]) -> Iterator[Marker]:
    """Each negation spans itself and the verb, or failing that the word, that it denies."""
    for position, own in enumerate(clause):
        if not own.unit.negative:
            continue
        denied = None
        following = clause[position + 1 : position + 1 + _NEGATION_REACH]
        for span in following if own.unit.role in OPERATORS else ():
            other = span.unit
            if other.opens or other.negative:
                break
            if other.role in {Role.VERB, Role.ADJECTIVE}:
                denied = span
                break
            denied = denied or span
            if other.role not in {Role.ADVERB, Role.MODAL, Role.PREPOSITION, Role.FUNCTION}:
                break
        yield Marker("negation", *_extent([own, denied] if denied else [own]))


def _topics(clause: list[_Span]) -> Iterator[Marker]:
    """What is announced as the topic, or is signed ahead of its subject and verb."""
    keys = tuple(span.unit.key for span in clause[:2])
    if any(keys[: len(opener)] == opener for opener in TOPIC_OPENERS):
        named = next((at for at, span in enumerate(clause) if span.unit.role in NOMINAL), None)
        if named is not None and clause[named].signs:
            yield Marker("topic", *_extent(clause[: named + 1]))
        return
    for position, span in enumerate(clause):
        if span.unit.role in NOMINAL and span.signs:
            earlier = clause[max(0, position - 2 * _NEGATION_REACH) : position]
            passed = {s.unit.role for s in earlier if s.signs and s.signs[0] > max(span.signs)}
            if Role.VERB in passed and not passed.isdisjoint(NOMINAL):
                yield Marker("topic", *_extent([span]))


def _conditions(clause: list[_Span], is_last: bool) -> Iterator[Marker]:
    start, before = None, ""
    for position, span in enumerate(clause):
        if span.unit.key == "的话":
            yield Marker("condition", *_extent(clause[start or 0 : position + 1]))
            return
        if start is None and span.unit.key in CONDITIONALS and before not in WHETHER:
            start = position
        if span.unit.role is not Role.PERSON:  # "asked me if" reports a question
            before = span.unit.key
    if start is not None and clause[start].signs:
        end = _condition_end(clause, start, is_last)
        yield Marker("condition", *_extent(clause[start:end]))


def _condition_end(clause: list[_Span], start: int, is_last: bool) -> int:
    """Speech has no commas, so the consequence may begin within the clause: 如果下雨|我就不去."""
    openings = [at for at in range(start + 1, len(clause)) if clause[at].unit.opens]
    for at in range(start + 2, len(clause)):
        if clause[at].unit.key in CONSEQUENTS:
            return max((opening for opening in openings if opening <= at), default=at)
    leads = all(span.unit.role is not Role.VERB for span in clause[:start])
    return openings[-1] if openings and leads and is_last else len(clause)
