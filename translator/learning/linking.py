"""Which words go with which glosses: both directions of a lexical model, trained to agree."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from translator.stretches import Stretch
from translator.tokens import Glosses

Links = set[tuple[int, int]]  # a token's position, and a gloss's
_Floats = NDArray[np.floating[Any]]

_ROUNDS = 10
_ROUNDS_WITHOUT_ORDER = 4
_PULL = 20  # toward the diagonal, as far as the links found without it lie near it
_MAX_PULL = 3
_SPELLING = 0.5
_INSERTED_SHARE = 0.2
_UNSIGNED_SHARE = 0.3
_MIN_AGREEMENT = 0.15
_MIN_FURTHER_GLOSS = 0.5
_MIN_FURTHER_WORD = 0.7


class Example(NamedTuple):
    stretch: Stretch
    glosses: Glosses  # folded
    links: Links


def link(pairs: Sequence[tuple[Stretch, Glosses]]) -> list[Example]:
    word_ids = np.unique([key for s, _ in pairs for key in s.keys], return_inverse=True)
    gloss_ids = np.unique([g for _, glosses in pairs for g in glosses], return_inverse=True)
    (words, word_at), (glosses, gloss_at) = word_ids, gloss_ids
    shapes = np.array([(len(stretch.keys), len(signs)) for stretch, signs in pairs])
    # One entry for each word and gloss of each pair.
    cells = shapes.prod(axis=1)
    pair = np.repeat(np.arange(len(pairs)), cells)
    j, i = np.divmod(np.arange(cells.sum()) - (cells.cumsum() - cells)[pair], shapes[pair, 1])
    said, signed = (shapes.cumsum(axis=0) - shapes)[pair].T + np.stack([j, i])
    kinds, kind = np.unique(word_at[said] * len(glosses) + gloss_at[signed], return_inverse=True)
    word_of, gloss_of = np.divmod(kinds, len(glosses))
    named = zip(words[word_of].tolist(), glosses[gloss_of].tolist(), strict=True)
    alike = np.array([_likeness(word, gloss) for word, gloss in named])
    distance = np.abs((j + 0.5) / shapes[pair, 0] - (i + 0.5) / shapes[pair, 1])

    # Dice's coefficient starts a small corpus off, where each round would hardly move.
    dice = np.bincount(kind) / (np.bincount(word_at)[word_of] + np.bincount(gloss_at)[gloss_of])
    weights = alike * dice.clip(max=0.5) ** 2
    inserted, unsigned = np.bincount(gloss_at) * 1.0, np.bincount(word_at) * 1.0
    pull = 0.0
    for number in range(_ROUNDS):
        # The order counts only once the words are roughly known, or a guess at it would set in.
        near = np.exp(-pull * distance)
        spelled = alike[kind] ** _SPELLING
        given_word = (weights / (np.bincount(word_of, weights) + (number > 0))[word_of])[kind]
        given_gloss = (weights / (np.bincount(gloss_of, weights) + (number > 0))[gloss_of])[kind]
        forward, inserted = _expect(
            given_word * spelled, near, signed, gloss_at, inserted, _INSERTED_SHARE
        )
        backward, unsigned = _expect(
            given_gloss * spelled, near, said, word_at, unsigned, _UNSIGNED_SHARE
        )
        weights = np.bincount(kind, np.sqrt(forward * backward)) + (alike - 1) / 100 + 1e-12
        if number == _ROUNDS_WITHOUT_ORDER - 1:
            nearer = distance.mean() - np.average(distance, weights=forward * backward)
            pull = np.clip(_PULL * nearer, 0, _MAX_PULL)
    parts = np.split(np.stack([forward, backward]), cells.cumsum()[:-1], axis=1)
    return [
        Example(stretch, signs, _links(stretch.keys, signs, part.reshape(2, -1, len(signs))))
        for (stretch, signs), part in zip(pairs, parts, strict=True)
    ]


def _expect(
    lexical: _Floats,
    near: _Floats,
    place: NDArray[np.intp],
    item_at: NDArray[np.intp],
    alone: _Floats,
    alone_share: float,
) -> tuple[_Floats, _Floats]:
    """The posterior of each link for explaining its `place`, and each item's uses with none."""
    linked = (1 - alone_share) * lexical * near / np.bincount(place, near)[place]
    unlinked = alone_share * (alone / alone.sum())[item_at]
    total = np.bincount(place, linked) + unlinked
    return linked / total[place], np.bincount(item_at, unlinked / total) + 0.01


def _links(keys: list[str], glosses: Glosses, posteriors: _Floats) -> Links:
    """The surest one-to-one links, then the neighbours that one direction is sure of."""
    forward, backward = posteriors
    agreement = np.sqrt(forward * backward)
    links: Links = set()
    words: set[int] = set()
    signs: set[int] = set()

    def add(candidates: Iterator[tuple[int, int]]) -> None:
        for j, i in candidates:
            links.add((j, i))
            words.add(j)
            signs.add(i)

    likely = np.argwhere(agreement > _MIN_AGREEMENT).tolist()
    likely.sort(key=lambda link: -agreement[link[0], link[1]])
    add((j, i) for j, i in likely if j not in words and i not in signs)
    for _ in range(2):
        for j, i in sorted(links):
            add(
                (j, other)
                for other in (i + 1, i - 1)
                if 0 <= other < len(glosses) and other not in signs
                if forward[j, other] > _MIN_FURTHER_GLOSS
            )
            add(
                (other, i)
                for other in (j + 1, j - 1)
                if 0 <= other < len(keys) and other not in words and keys[j] != glosses[i]
                if backward[other, i] > _MIN_FURTHER_WORD or _spells(keys[other], glosses[i])
            )
    return links


def _spells(word: str, gloss: str) -> bool:
    return word in gloss.replace("+", "-").split("-") if gloss.isascii() else word in gloss


@lru_cache(maxsize=1 << 18)
def _likeness(word: str, gloss: str) -> float:
    """A prior for the pair: glosses are mostly spelled like the words that they translate."""
    if word == gloss:
        return 200.0
    if word.isascii() or gloss.isascii():
        return (
            20.0
            if min(len(word), len(gloss)) > 2 and (_begins_a_part(word[:4], gloss) or gloss in word)
            else 1.0
        )
    return 20.0 if word in gloss or gloss in word else 5.0 if set(word) & set(gloss) else 1.0


def _begins_a_part(stem: str, gloss: str) -> bool:
    """COME-HERE is like "come", and BECOME is not."""
    return any(part.startswith(stem) for part in re.split(r"[\W\d]+", gloss))
