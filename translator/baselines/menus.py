"""What each baseline offers the search for one stretch."""

import math
from collections.abc import Iterator
from dataclasses import fields, replace

import numpy as np

from translator.baselines.lengths import PlannedMenu, plan
from translator.baselines.published import is_content
from translator.counts import ALL, EDGE, LINKED, NO_ROW, UNSIGNED, Counts, Row
from translator.language_model import SignPairs
from translator.languages.plain import Language
from translator.meaning import keeps_meaning, must_be_signed
from translator.model import Method, Model
from translator.search.constraints import Flags, Order, continues_number
from translator.search.menu import Menu
from translator.search.options import Option, Origin, options
from translator.stretches import Stretch
from translator.tokens import Role

_MAX_OFFERED = 6  # glosses for a word
_UNSEEN = 1e-9  # P(word | gloss) where the corpus has no such link


def baseline_menu(stretch: Stretch, model: Model, language: Language) -> Menu:
    # A model that knows nothing offers each word as it is copied, and the end.
    blank = replace(model, counts=Counts(), free=False, insertions=[])
    *plain, end = options(stretch, blank, language, {})
    copies = {option.first: option for option in plain if option.origin & Origin.COPIED}
    rows = [model.counts.phrases.get(key, NO_ROW) for key in stretch.keys]
    is_flat, size = model.method is Method.IBM2, len(rows)
    needed = _required(stretch, rows, list(copies), is_flat)
    offered: list[Option] = []
    for at in range(size):
        if is_flat or needed[at]:
            learned = list(_learned(stretch, at, at + 1, model, language))[:_MAX_OFFERED]
            offered += learned or ([copies[at]] if at in copies else [])
        if is_flat and at + 1 < size and all(len(t.copy) < 2 for t in stretch.tokens[at : at + 2]):
            offered += _learned(stretch, at, at + 2, model, language)
    for gloss in model.insertions:
        offered.append(Option(size, size, (gloss,), (model.spellings[gloss],), Origin.INSERTED))
    offered.append(end)
    glosses = list(dict.fromkeys([EDGE, *(g for option in offered for g in option.glosses)]))
    pairs = SignPairs.among(glosses, model.counts)
    lexical = np.array([_lexical(option, stretch, model, glosses, pairs) for option in offered])
    firsts = np.array([option.first for option in offered])
    if not is_flat:  # every word is signed, so this changes no ranking, but steadies the beam
        lexical -= np.where(firsts == firsts[:, None], lexical, -np.inf).max(axis=1)
    nothing = np.empty((0, 0), np.float32)
    menu = Menu(
        stretch=stretch,
        options=offered,
        required=needed,
        signed=np.ones(size, np.float32),
        order=_order(stretch, is_flat),
        glosses=glosses,
        pairs=pairs,
        lexical=lexical.astype(np.float32),
        token_features=nothing,
        option_features=nothing,
    )
    if not is_flat:
        return menu
    unsigned = np.array([_channel(key, UNSIGNED, model.counts) for key in stretch.keys])
    planned = plan(menu, unsigned, model)
    parts = {field.name: getattr(menu, field.name) for field in fields(menu)}
    parts["options"] = [offered[number] for number in planned.option]
    parts["lexical"] = menu.lexical[planned.option]
    return PlannedMenu(**parts, plan=planned)


def _required(stretch: Stretch, rows: list[Row], copied: list[int], is_flat: bool) -> Flags:
    needed = np.zeros(len(rows), np.bool_)
    for at in copied:
        token, row = stretch.tokens[at], rows[at]
        if must_be_signed(token) or not row:
            needed[at] = must_be_signed(token) or is_content(token)
        elif not is_flat:
            # With no tagger, a function word is one whose likeliest link is to no sign.
            is_light = token.role is Role.WORD and _glosses(row)[0] == UNSIGNED
            needed[at] = is_content(token) and not is_light
    if not is_flat and not needed.any():  # a sentence must not come out empty
        needed[copied] = True
    return needed


def _glosses(row: Row) -> list[str]:
    return sorted((gloss for gloss in row if gloss != ALL), key=row.__getitem__, reverse=True)


def _learned(
    stretch: Stretch, first: int, end: int, model: Model, language: Language
) -> Iterator[Option]:
    """The signs that all of these words have been linked to, as far as the guard allows."""
    rows = [model.counts.phrases.get(key, NO_ROW) for key in stretch.keys[first:end]]
    for gloss in _glosses(rows[0]):
        is_shared = gloss != UNSIGNED and gloss in rows[-1]
        if is_shared and keeps_meaning(stretch.tokens[first:end], (gloss,), language):
            yield Option(first, end, (gloss,), (model.spellings[gloss],), Origin.LEARNED)


def _channel(word: str, gloss: str, counts: Counts) -> float:
    """log P(word | gloss)."""
    count = counts.phrases.get(word, NO_ROW).get(gloss, 0)
    return math.log(max(count and count / counts.signs[gloss][LINKED], _UNSEEN))


def _lexical(
    option: Option, stretch: Stretch, model: Model, glosses: list[str], pairs: SignPairs
) -> float:
    """The channel, times the unigram that the search divides its language model by."""
    words = stretch.keys[option.first : option.end]
    numbers = [glosses.index(gloss) for gloss in option.glosses]
    signs = pairs.unigram[numbers[0]] * pairs.bigram[numbers[:-1], numbers[1:]].prod(dtype=float)
    channel = sum(_channel(word, option.glosses[0], model.counts) for word in words)
    return channel + math.log(max(signs, _UNSEEN**4))


def _order(stretch: Stretch, is_flat: bool) -> Order:
    """Any order, except that a fragment stays together and a number's parts stay in turn."""
    is_bound = np.array(continues_number(stretch))
    number = np.cumsum(~is_bound)
    is_joined = is_bound | (np.diff(stretch.unit_of, prepend=-1) == 0) & (not is_flat)
    fixed = np.triu(number == number[:, None], 1)
    return Order(np.zeros(fixed.shape, np.float32), fixed, np.cumsum(~is_joined))
