"""Words that are spelt alike: variants within a text, and cognates across two."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cpdist

from translator.aligner.compiled import Floats, Integers

VARIANT_SIMILARITY = 0.94
COGNATE_SIMILARITY = 0.86
_SHORTEST, _LONGEST = 4, 40  # other words, and numbers, must be equal
_NEIGHBOURS = 8  # on each side, in alphabetical order from the front and from the back


class WordPairs(NamedTuple):
    source: Integers
    target: Integers
    scores: Floats  # from 0 to 1

    def keys(self) -> Integers:
        return self.source << 32 | self.target

    def only(self, kept: Integers | NDArray[np.bool_]) -> "WordPairs":
        return WordPairs(self.source[kept], self.target[kept], self.scores[kept])

    def mutual(self) -> "WordPairs":
        """Of pairs that are listed best first, those that are both their words' first."""
        firsts = [np.unique(side, return_index=True)[1] for side in (self.source, self.target)]
        return self.only(np.intersect1d(firsts[0], firsts[1]))


NO_PAIRS = WordPairs(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))


def jaro_winkler(first: Sequence[str], second: Sequence[str]) -> Floats:
    """The similarity of each pair, with p = 0.1 and a prefix of up to 4."""
    return np.asarray(cpdist(first, second, scorer=JaroWinkler.similarity), np.float64)


def variants(words: Sequence[str]) -> Integers:
    """For each word, the first that is a variant of it. List the commonest words first."""
    heads = np.arange(len(words))
    pairs = _alike(words, words, VARIANT_SIMILARITY)
    np.minimum.at(heads, pairs.source, pairs.target)
    return heads[heads]


def cognates(source: Sequence[str], target: Sequence[str]) -> WordPairs:
    numbers = {word: number for number, word in enumerate(target)}
    equal = [(number, numbers[word]) for number, word in enumerate(source) if word in numbers]
    first, second = np.array(equal, np.int64).reshape(-1, 2).T
    return together(
        WordPairs(first, second, np.ones(len(equal))), _alike(source, target, COGNATE_SIMILARITY)
    )


def together(*lists: WordPairs) -> WordPairs:
    """Each pair once, with its highest score."""
    pairs = WordPairs(*(np.concatenate(column) for column in zip(*lists, strict=True)))
    pairs = pairs.only(np.argsort(-pairs.scores, kind="stable"))
    return pairs.only(np.unique(pairs.keys(), return_index=True)[1])


def _alike(source: Sequence[str], target: Sequence[str], least: float) -> WordPairs:
    """Only neighbours in sorted order are compared, so the work grows with the words alone."""
    numbers, others = (
        np.flatnonzero([_SHORTEST <= len(w) <= _LONGEST and not w.isdecimal() for w in words])
        for words in (source, target)
    )
    words, other_words = np.array(source, object)[numbers], np.array(target, object)[others]
    found = [NO_PAIRS]
    for step in (1, -1) if len(numbers) and len(others) else ():
        keys, other_keys = (np.array([w[::step] for w in side]) for side in (words, other_words))
        order = np.argsort(other_keys)
        places = np.searchsorted(other_keys[order], keys)
        for shift in range(-_NEIGHBOURS, _NEIGHBOURS):
            near = order[np.clip(places + shift, 0, len(order) - 1)]
            scores = jaro_winkler(words.tolist(), other_words[near].tolist())
            good = scores >= least
            found.append(WordPairs(numbers[good], others[near[good]], scores[good]))
    return together(*found)
