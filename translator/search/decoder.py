"""Equation 9: one search over the words heard, their glosses, both orders and the takes."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from recognizer.lattice import Arc
from translator.epenthesis import START, Joins, Trail
from translator.languages.plain import Language
from translator.model import Model
from translator.search.beam import Run, search
from translator.search.menu import Menu, menu
from translator.search.scoring import TERMS
from translator.signing import signs_of
from translator.stretches import Stretch
from translator.takes import Takes
from translator.utterance import Sign

_RIVAL_ORDERS = 4
_RUNS_A_TEXT = 300
_NEAR_TIE = 1.5  # nats; smoothness has no say between orders that are further apart
_FLUENCY = 0.4  # the weight of the sign language model in choosing what was said


class Reading(NamedTuple):
    """One way in which a stretch may have been said."""

    stretch: Stretch
    score: float = 0.0  # against its rivals
    arcs: tuple[Arc, ...] = ()


class Piece(NamedTuple):
    """One translation of one reading."""

    reading: Reading
    menu: Menu
    run: Run
    signs: list[list[Sign]]  # for each step of the run but its end
    score: float


class Result(NamedTuple):
    pieces: list[Piece]
    takes: list[int | None]
    score: float


class _Hypothesis(NamedTuple):
    score: float
    piece: Piece | None
    earlier: "_Hypothesis | None"
    trails: tuple[Trail, ...]
    signed: int  # a hash of the glosses so far, in order
    meaning: int  # a hash of the same, in any order within each stretch
    heard: int  # a hash of the readings so far


def decode(
    texts: Sequence[Sequence[Sequence[Reading]]],
    model: Model,
    language: Language,
    takes: Takes | None,
    top: int,
) -> Iterator[list[Result]]:
    """Each text is the rival readings of each stretch in turn. Its results differ in glosses."""
    parts = [part for text in texts for part in text]
    readings = [reading for part in parts for reading in part]
    menus = [menu(reading.stretch, model, language, bool(model.network)) for reading in readings]
    spare = 0 if takes is None else _RIVAL_ORDERS
    # In a long text, a few translations of each stretch combine into many.
    wanted = min(top, max(_RIVAL_ORDERS, _RUNS_A_TEXT // max(1, *map(len, texts))))
    found = search(menus, model, wanted, spare, ["language"] if len(readings) > len(parts) else [])
    translations = (
        _pieces(*searched, takes, model.free, top)
        for searched in zip(readings, menus, found, strict=True)
    )
    joins = Joins(takes)
    for text in texts:
        beam = [_Hypothesis(0.0, None, None, START, 0, 0, 0)]
        for part in text:
            beam = _extend(beam, _pooled(list(islice(translations, len(part)))), joins, top)
        yield list(map(_result, beam))


def _pieces(
    reading: Reading, offered: Menu, runs: list[Run], takes: Takes | None, free: bool, top: int
) -> list[Piece]:
    # How sure the model is of a translation says nothing of whether the words were said.
    fluency = _FLUENCY * float(runs[0].terms[:, TERMS.index("language")].sum())
    base = reading.score + fluency - runs[0].score
    return [
        Piece(
            reading,
            offered,
            run,
            [signs_of(option, offered, takes, free) for option in run.options[:-1]],
            base + run.score,
        )
        for rank, run in enumerate(runs)
        if rank < top or _is_close_order(run, runs[0])
    ]


def _is_close_order(run: Run, best: Run) -> bool:
    return run.score > best.score - _NEAR_TIE and sorted(run.glosses) == sorted(best.glosses)


def _pooled(translations: list[list[Piece]]) -> list[Piece]:
    """Of readings that are signed alike, the likeliest takes the probability of them all."""
    alike: dict[tuple[str, ...], list[list[Piece]]] = {}
    for pieces in sorted(translations, key=lambda pieces: -pieces[0].score):
        alike.setdefault(pieces[0].run.glosses, []).append(pieces)
    return [
        piece._replace(score=piece.score + math.log(odds))
        for group in alike.values()
        for odds in [sum(math.exp(pieces[0].score - group[0][0].score) for pieces in group)]
        for piece in group[0]
    ]


def _extend(
    beam: list[_Hypothesis], pieces: list[Piece], joins: Joins, top: int
) -> list[_Hypothesis]:
    """Choose takes and order together (equation 13's IE), among orders of the same signs.

    The best of those orders inherits the score of their likeliest, so smoothness never decides
    which words were heard or which signs translate them.
    """
    candidates = [(old.score + piece.score, old, piece) for old in beam for piece in pieces]
    candidates.sort(key=lambda candidate: -candidate[0])
    rivals: dict[int, dict[int, _Hypothesis]] = {}
    for score, old, piece in candidates[: _RIVAL_ORDERS + 4 * top]:
        signs = [sign for step in piece.signs for sign in step]
        glosses = [sign.gloss for sign in signs]
        signed, meaning = hash((old.signed, *glosses)), hash((old.meaning, *sorted(glosses)))
        if meaning in rivals or len(rivals) < top:
            orders = rivals.setdefault(meaning, {})
            if signed not in orders:
                trails = joins.extend(old.trails, signs)
                heard = hash((old.heard, id(piece.reading)))
                orders[signed] = _Hypothesis(score, piece, old, trails, signed, meaning, heard)
    ranked = []
    for orders in rivals.values():
        likeliest = next(iter(orders.values()))
        tied = [
            order
            for order in orders.values()
            if order.score > likeliest.score - _NEAR_TIE and order.heard == likeliest.heard
        ]
        smoothest = max(tied, key=lambda order: order.score + max(t.score for t in order.trails))
        ranked.append(smoothest._replace(score=likeliest.score))
        ranked += (order for order in orders.values() if order is not smoothest)
    ranked.sort(key=lambda hypothesis: -hypothesis.score)
    return ranked[:top]


def _result(last: _Hypothesis) -> Result:
    pieces = []
    hypothesis: _Hypothesis | None = last
    while hypothesis and hypothesis.piece:
        pieces.append(hypothesis.piece)
        hypothesis = hypothesis.earlier
    return Result(pieces[::-1], max(last.trails, key=lambda t: t.score).takes(), last.score)
