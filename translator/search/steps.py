"""A translation as a run of steps, each of which signs one option, for many menus at once.

Axes: S menus, R partial translations of each, N tokens and one more place for the insertions,
O options, G glosses.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from translator.language_model import Floats
from translator.search.constraints import Flags
from translator.search.menu import Menu
from translator.search.options import Origin

Indices = NDArray[np.intp]

_MAX_INSERTIONS_IN_A_ROW = 2


class State(NamedTuple):
    covered: Floats  # S R N: 1 for a token that has been signed
    closed: Floats  # S R N: or that may no longer be
    signed: Floats  # S R G: how often each gloss has been
    strongest: Floats  # S R G: the greatest long-distance information toward it
    last: Indices  # S R: the latest option that signed words; -1 at the start
    gloss: Indices  # S R: the latest gloss
    earlier_gloss: Indices
    inserted: Indices  # S R: insertions since `last`


def padded(arrays: Sequence[NDArray[Any]], fill: float = 0, least: int = 0) -> NDArray[Any]:
    """Stacked. `least` is the least size of the first axis."""
    if len(arrays) == 1 and len(arrays[0]) >= least:
        return arrays[0][None]
    shape = np.max([array.shape for array in arrays], axis=0)
    shape[0] = max(shape[0], least)
    stacked = np.full((len(arrays), *shape), fill, arrays[0].dtype)
    for number, array in enumerate(arrays):
        stacked[number][tuple([slice(size) for size in array.shape])] = array
    return stacked


class Batch:
    """Menus padded to one size."""

    def __init__(self, menus: Sequence[Menu]) -> None:
        self.menus = menus
        self.each = np.arange(len(menus))[:, None]
        self.sizes = np.array([len(menu.stretch.tokens) for menu in menus])
        self.places = np.arange(self.sizes.max() + 1)
        self.is_token = self.places < self.sizes[:, None]
        spans = padded([_spans(menu) for menu in menus]).transpose(2, 0, 1)
        self.first, self.end, self.origin, self.length, *glosses = spans
        self.first_gloss, self.last_gloss, self.second_last_gloss = glosses
        self.is_end = self.origin & Origin.END.value > 0
        self.is_stand_in = self.origin & Origin.STAND_IN.value > 0
        self.is_insertion = self.origin & Origin.INSERTED.value > 0
        self.has_words = self.first < self.end
        spanned = (self.first[..., None] <= self.places) & (self.places < self.end[..., None])
        self.cover = spanned.astype(np.float32)  # S O N
        self._covered_by = np.ascontiguousarray(self.cover.swapaxes(1, 2))
        self._unless_padding = np.where(self.origin > 0, 0, -1)[:, None]
        self.required = self.of_tokens([menu.required for menu in menus])
        shares = self.of_tokens([menu.signed for menu in menus])
        self.expected: Floats = np.maximum(shares, self.required)  # P(each token is signed)
        unit = self.of_tokens([np.array(menu.stretch.unit_of) for menu in menus], -1)
        self.same_unit = unit[..., None] == unit[:, None]  # S N N
        self.odds = self.of_token_pairs([menu.order.odds for menu in menus])
        self.long_distance = padded([menu.pairs.long_distance for menu in menus])
        self.glosses = np.arange(self.long_distance.shape[1])
        gives = (np.stack(glosses)[..., None] == self.glosses).any(axis=0)
        self.gives: Floats = gives.astype(np.float32)  # S O G

    def of_tokens(self, arrays: Sequence[NDArray[Any]], fill: float = 0) -> NDArray[Any]:
        return padded(arrays, fill, len(self.places))

    def of_token_pairs(self, arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
        stacked = self.of_tokens(arrays)
        return np.concatenate([stacked, np.zeros_like(stacked[..., :1])], axis=2)

    def start(self) -> State:
        tokens = np.zeros((len(self.menus), 1, len(self.places)), np.float32)
        glosses = np.zeros((len(self.menus), 1, len(self.glosses)), np.float32)
        zero = np.zeros_like(self.each)
        return State(tokens, tokens, glosses, glosses, zero - 1, zero, zero, zero)

    def advance(self, state: State, rows: Indices, chosen: Indices) -> State:
        """The states that signing options `chosen` makes of states `rows`; both are S R."""
        old, new = (self.each, rows), (self.each, chosen)
        has_words, gloss = self.has_words[new], self.last_gloss[new]
        second_last = self.second_last_gloss[new]
        return State(
            state.covered[old] + self.cover[new],
            state.closed[old] + self._guards.closes[new],
            state.signed[old] + self.gives[new],
            np.maximum(state.strongest[old], self.long_distance[self.each, gloss]),
            np.where(has_words, chosen, state.last[old]),
            gloss,
            np.where(second_last < 0, state.gloss[old], second_last),
            np.where(has_words, 0, state.inserted[old] + 1),
        )

    def possible(self, state: State) -> Flags:
        """S R O: the options whose words are still to be signed."""
        unused: Flags = state.covered @ self._covered_by == self._unless_padding
        return unused

    def allowed(self, state: State) -> Flags:
        """S R O: the options that the guards let come next."""
        guards = self._guards
        owed = self.required[:, None] > state.covered
        objections = owed @ guards.needs + state.closed @ self._covered_by + guards.hidden
        group = guards.last_group[self.each, state.last][..., None]
        if (is_held := (owed & (guards.group == group)).any(axis=2, keepdims=True)).any():
            objections += is_held & (guards.first_group != group)
        if guards.may_insert:
            repeats = state.signed @ self.gives.swapaxes(1, 2) > 1
            has_inserted = (state.inserted >= _MAX_INSERTIONS_IN_A_ROW)[..., None]
            objections += self.is_insertion[:, None] & (repeats | has_inserted)
        allowed: Flags = objections == 0
        return allowed

    @cached_property
    def _guards(self) -> "_Guards":
        fixed = self.of_token_pairs([menu.order.fixed for menu in self.menus]).astype(np.float32)
        group = self.of_tokens([menu.order.group for menu in self.menus], -2)
        together = (group[..., None] == group[:, None]).astype(np.float32)
        cover = self.cover.swapaxes(1, 2)
        before = (fixed @ cover > 0) & (cover == 0)  # S N O
        # A group is entered only when nothing outside it has yet to come before any of it.
        held = together @ cover > 0
        needs = before | ((fixed @ held.astype(np.float32) > 0) & ~held) | self.is_end[:, None]
        return _Guards(
            needs.astype(np.float32),
            self.cover + before.swapaxes(1, 2),
            group[:, None],
            group[self.each, self.first][:, None],
            np.concatenate([group[self.each, self.end - 1], -1 + 0 * self.each], axis=1),
            ((self.origin == 0) | self.is_stand_in)[:, None],
            bool(self.is_insertion.any()),
        )


class _Guards(NamedTuple):
    needs: Floats  # S N O: the tokens that, if required, must have been signed before an option
    closes: Floats  # S O N: those that cannot be signed after it
    group: Indices  # S 1 N
    first_group: Indices  # S 1 O
    last_group: Indices  # S O+1; the last is for the start, where no group is open
    hidden: Flags  # S 1 O
    may_insert: bool


def _spans(menu: Menu) -> Indices:
    number = {gloss: position for position, gloss in enumerate(menu.glosses)}
    rows = [
        (
            option.first,
            option.end,
            option.origin,
            len(option.written),
            number[glosses[0]],
            number[glosses[-1]],
            number[glosses[-2]] if len(glosses) > 1 else -1,
        )
        for option in menu.options
        for glosses in [option.glosses]
    ]
    return np.array(rows, np.intp)
