"""Beam search for the best runs of steps through each of several menus."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from translator.language_model import Floats
from translator.model import Model
from translator.search.menu import Menu
from translator.search.options import Option
from translator.search.scoring import TERMS, Scorer
from translator.search.steps import Batch, Indices

BEAM = 10
_NETWORK_BEAM = 6  # its scores look ahead, so a wider beam finds no better
_MENUS_AT_ONCE = 16
_MARGIN = 4.0  # nats behind the best finished run; it grows with the number of results wanted


class Run(NamedTuple):
    """A whole translation of one menu."""

    score: float
    options: list[Option]  # the last is the end of the stretch
    terms: Floats  # for each of those, `scoring.TERMS`

    @property
    def glosses(self) -> tuple[str, ...]:
        return tuple([gloss for option in self.options[:-1] for gloss in option.glosses])


class _Step(NamedTuple):
    ends: Floats  # S R T: of ending instead
    finished: Floats  # S R: the score if it does
    rows: Indices  # S R': from which each next state comes
    chosen: Indices
    terms: Floats  # S R' T


def search(
    menus: Sequence[Menu], model: Model, wanted: int, spare: int = 0, terms: Collection[str] = ()
) -> list[list[Run]]:
    """For each menu up to `wanted` runs with different glosses, best first, and at least one.

    Up to `spare` more are given if the search happens on them. A term with no weight reads 0 in
    the runs, unless it is among `terms`.
    """
    by_size = sorted(range(len(menus)), key=lambda number: len(menus[number].stretch.keys))
    found: dict[int, list[Run]] = {}
    for start in range(0, len(menus), _MENUS_AT_ONCE):
        numbers = by_size[start : start + _MENUS_AT_ONCE]
        batch = Batch([menus[number] for number in numbers])
        scorer = Scorer(batch, model, terms)
        history = _steps(batch, scorer, model, wanted)
        for row, number in enumerate(numbers):
            found[number] = _runs(history, row, menus[number], wanted + spare, scorer.names, model)
    return [found[number] for number in range(len(menus))]


def _steps(batch: Batch, scorer: Scorer, model: Model, wanted: int) -> list[_Step]:
    each, size = batch.each, len(batch.menus)
    weights = np.array([getattr(model.weights, name, 1) for name in scorer.names], np.float32)
    end = batch.is_end.argmax(axis=1)
    margin = _MARGIN * (1 + np.log(wanted))
    state, scores = batch.start(), np.zeros((size, 1), np.float32)
    best = np.full_like(scores, -np.inf)
    history: list[_Step] = []
    while True:
        terms = scorer.terms(state)
        gains = terms @ weights + scorer.refunds
        totals = np.where(batch.allowed(state), scores[..., None] + gains, -np.inf)
        finished = totals[each[:, 0], :, end]
        totals[each[:, 0], :, end] = -np.inf
        best = np.maximum(best, finished.max(axis=1, keepdims=True))
        flat = totals.reshape(size, -1)
        width = min(max(_NETWORK_BEAM if model.network else BEAM, wanted), flat.shape[1])
        kept = np.argpartition(flat, -width, axis=1)[:, -width:]
        scores = flat[each, kept]
        scores[scores < best - margin] = -np.inf
        rows, chosen = np.divmod(kept, totals.shape[2])
        ends = terms[each[:, 0], :, end]
        history.append(_Step(ends, finished, rows, chosen, terms[each, rows, chosen]))
        is_alive = scores > -np.inf
        if not is_alive.any():
            return history
        # A dead row keeps its place, and takes a step that changes no token.
        state = batch.advance(state, rows, np.where(is_alive, chosen, end[:, None]))


def _runs(
    history: list[_Step], number: int, menu: Menu, wanted: int, names: list[str], model: Model
) -> list[Run]:
    places = np.array([[name == term for term in TERMS] for name in names], np.float32)
    ranked = sorted(
        (-score, length, row)
        for length, step in enumerate(history)
        for row, score in enumerate(step.finished[number].tolist())
        if score > -np.inf
    )
    runs: dict[tuple[str, ...], Run] = {}
    for _, length, row in ranked:
        options, terms = [menu.options[-1]], [history[length].ends[number, row]]
        for step in reversed(history[:length]):
            options.append(menu.options[step.chosen[number, row]])
            terms.append(step.terms[number, row])
            row = step.rows[number, row]
        by_term = np.array(terms[::-1]) @ places
        run = Run(float(by_term.sum(axis=0) @ (1, *model.weights)), options[::-1], by_term)
        runs.setdefault(run.glosses, run)
        if len(runs) == wanted:
            break
    return list(runs.values())
