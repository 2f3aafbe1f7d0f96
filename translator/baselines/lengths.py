"""IBM model 2's search over the target length (equation 7), as a term of the one beam search.

a(i | j, l, m) needs the length l from the first sign on. So each option is offered once for each
length, and a translation keeps to the length of its first. To make partial translations
comparable, each is credited with an estimate for its remaining words, and that credit is taken
back as it goes on. A finished translation has just its probability, less a constant.

The estimate puts a price on each place that is left, and lets each word either buy one for its
best sign or go to NULL. Any price gives a bound, so the lowest over several is taken.

Axes: P prices, L lengths, N words, O options, I signs so far, R partial translations.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from translator.alignment import Doubles
from translator.baselines.ibm2 import alignment_probabilities, length_log_probability
from translator.language_model import Floats
from translator.model import Model
from translator.search.menu import Menu
from translator.search.steps import Batch, Indices, State

_MAX_LENGTHS = 4  # the most promising are searched
_MAX_SURPLUS = 2  # signs more than the words can give
_PRICES = np.array([-4.0, -2, 0, 2, 4, 7, 11, 16])  # nats; an insertion costs about the lowest
_IMPOSSIBLE = -1e3  # finite, so that the search always ends with some translation


class Plan(NamedTuple):
    option: Indices  # O: its number in the menu that has no lengths
    planned: Indices  # O: the number of its length; -1 for an insertion and the end
    lengths: Indices  # L
    aligned: Doubles  # L N I: log a(i | j, l, m) for the next sign
    hoped: Doubles  # P L N I: the estimate for a word that has not been signed
    base: Doubles  # P L I: log ε(m | l), and the price of the places that are left
    fewest: Doubles  # N: of the places that a word can fill
    most: Doubles


@dataclass(frozen=True, slots=True)
class PlannedMenu(Menu):
    plan: Plan


def plan(menu: Menu, unsigned: Doubles, model: Model) -> Plan:
    """`unsigned` is each word's log t(word | NULL)."""
    words = len(unsigned)
    first, end, size = np.array([(o.first, o.end, len(o.written)) for o in menu.options]).T
    cover = (first[:, None] <= np.arange(words)) & (np.arange(words) < end[:, None])
    shares = size / np.maximum(1, cover @ menu.required.astype(int))
    fewest = np.where(menu.required, np.where(cover, shares[:, None], np.inf).min(axis=0), 0)
    most = (cover * size[:, None]).max(axis=0).astype(np.float64)
    gains = (menu.lexical - _PRICES[:, None] * size) / np.maximum(1, end - first)
    best = np.where(cover, gains[..., None], _IMPOSSIBLE).max(axis=1)  # P N
    least = max(1, int(np.ceil(fewest.sum() - 1e-6)))
    surplus = min(_MAX_SURPLUS, len(model.insertions))
    lengths = np.arange(least, max(least, int(most.sum()) + surplus) + 1)
    steps = np.arange(lengths[-1] + size.max() + 1)
    table = np.full((len(lengths), words, 1 + len(steps)), _IMPOSSIBLE)
    for number, length in enumerate(lengths.tolist()):
        known = alignment_probabilities(model.distortions, length, words)
        table[number, :, : 1 + length] = np.log(known + 1e-9)
    null, aligned = np.where(menu.required, _IMPOSSIBLE, unsigned + table[..., 0]), table[..., 1:]
    later = np.maximum.accumulate(aligned[..., ::-1], axis=2)[..., ::-1]
    hoped = np.maximum(null[..., None], best[:, None, :, None] + later)
    likely = [[length_log_probability(model.lengths, n, words)] for n in lengths.tolist()]
    base = np.array(likely) + _PRICES[:, None, None] * (lengths[:, None] - steps)
    promise = (base[..., 0] + hoped[..., 0].sum(axis=2)).min(axis=0)
    kept = np.argsort(-promise, kind="stable")[:_MAX_LENGTHS]
    worded, others = np.flatnonzero(first < end), np.flatnonzero(first == end)
    return Plan(
        np.concatenate([np.tile(worded, len(kept)), others]),
        np.concatenate([np.repeat(np.arange(len(kept)), len(worded)), np.full(len(others), -1)]),
        lengths[kept],
        aligned[kept],
        hoped[:, kept],
        base[:, kept],
        fewest,
        most,
    )


class Distortion:
    """ε(m | l), a(i | j, l, m), and t(word | NULL) of the words that are left out."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._plans = [menu.plan for menu in batch.menus if isinstance(menu, PlannedMenu)]
        # The state does not count all signs of a long copy, such as a telephone number.
        uncounted = np.maximum(0, batch.length - batch.gives.sum(axis=2))
        self._uncounted = (batch.cover * uncounted[..., None]).max(axis=1)
        self._of_options = [self._own_words(*each) for each in enumerate(self._plans)]

    def log_probabilities(self, state: State) -> Floats:
        scores = np.zeros((*state.last.shape, self._batch.cover.shape[1]), np.float32)
        for number, own in enumerate(self._plans):
            scores[number, :, : len(own.option)] = self._of_menu(number, own, state)
        return scores

    def _own_words(self, number: int, own: Plan) -> tuple[Doubles, Doubles]:
        """`aligned` (O I) and `hoped` (P O I), summed over each option's words."""
        count = len(own.option)
        first, end = self._batch.first[number, :count], self._batch.end[number, :count]

        def summed(table: Doubles) -> Doubles:
            sums = np.insert(table.cumsum(axis=-2), 0, 0, axis=-2)
            spans: Doubles = sums[..., own.planned, end, :] - sums[..., own.planned, first, :]
            return spans

        return summed(own.aligned), summed(own.hoped)

    def _of_menu(self, number: int, own: Plan, state: State) -> Doubles:
        count, (_, words, steps) = len(own.option), own.aligned.shape
        cover, size = self._batch.cover[number, :count, :words], self._batch.length[number, :count]
        left = 1.0 - state.covered[number, :, :words].astype(np.float64)
        rows, options = np.arange(len(left))[:, None], np.arange(count)
        so_far = state.signed[number].sum(axis=1) + state.covered[number] @ self._uncounted[number]
        signed = np.minimum(so_far.astype(np.intp), steps - 1)[:, None]
        after = np.minimum(signed + size, steps - 1)
        chosen = own.planned[state.last[number]][:, None]
        planned = np.where(own.planned < 0, chosen, own.planned)
        credit = left @ own.hoped + own.base[:, :, None]  # P L R I
        # The last is for a translation that has no length yet.
        credit = np.concatenate([credit, credit.max(axis=1, keepdims=True)], axis=1)
        aligned, hoped = self._of_options[number]
        old = credit[:, chosen, rows, signed].min(axis=0)
        new = (credit[:, planned, rows, after] - hoped[:, options, after]).min(axis=0)
        spare = np.append(own.lengths, own.lengths.max())[planned] - after
        fewest, most = ((left @ each)[:, None] - cover @ each for each in (own.fewest, own.most))
        fits = (fewest <= spare + 1e-6) & (spare <= most + _MAX_SURPLUS)
        fits &= (chosen < 0) | (chosen == planned)
        fits[:, -1] = (chosen[:, 0] >= 0) & (spare[:, -1] == 0)
        return np.where(fits, aligned[options, signed] + new - old, _IMPOSSIBLE)
