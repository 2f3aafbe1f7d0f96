"""A decoded order into signs, with its clause ends, questions and negations."""

from collections.abc import Iterator
from dataclasses import replace

from translator.decoder import Result
from translator.tokens import OPERATORS, Role, Unit
from translator.utterance import Marker, Sign

_Span = tuple[Unit, int, int]  # a unit, and its first and last sign
_NEGATION_REACH = 3  # units


def mark(result: Result) -> tuple[tuple[Sign, ...], tuple[Marker, ...]]:
    signs: list[Sign] = []
    markers: list[Marker] = []
    clause: list[_Span] = []  # in spoken order
    start, asks = 0, False
    for edges, placed, _ in result.stretches:
        spans = {}
        for item in placed:
            first = len(signs)
            for gloss in item.choice.shown:
                signs.append(Sign(gloss, result.takes[len(signs)]))
            spans[item.source] = item.unit, first, len(signs) - 1
        clause += (spans[source] for source in sorted(spans))
        asks |= any(edge.unit.asks for edge in edges)
        if edges[-1].unit.ends_clause:
            if clause:
                signs[-1] = replace(signs[-1], ends_clause=True)
                markers += [Marker("question", start, len(signs) - 1)] if asks else []
                markers += _negations(clause)
            clause, start, asks = [], len(signs), False
    return tuple(signs), tuple(markers)


def _negations(clause: list[_Span]) -> Iterator[Marker]:
    """Each negation spans itself and the verb, or failing that the word, that it denies."""
    for position, (unit, first, last) in enumerate(clause):
        if not unit.negative:
            continue
        denied = None
        following = clause[position + 1 : position + 1 + _NEGATION_REACH]
        for span in following if unit.role in OPERATORS else ():
            other = span[0]
            if other.opens or other.negative:
                break
            if other.role in {Role.VERB, Role.ADJECTIVE}:
                denied = span
                break
            denied = denied or span
            if other.role not in {Role.ADVERB, Role.MODAL, Role.PREPOSITION, Role.FUNCTION}:
                break
        if denied:
            first, last = min(first, denied[1]), max(last, denied[2])
        yield Marker("negation", first, last)
