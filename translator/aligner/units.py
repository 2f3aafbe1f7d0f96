"""What the default method counts: stems, numbers, marks, ideographs and pairs of other letters."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from translator.aligner.band import spread
from translator.aligner.cleaning import Kind, Text
from translator.aligner.cognates import COGNATE_SIMILARITY, WordPairs, cognates, together
from translator.aligner.compiled import Integers

STEM_LETTERS = 5
MAX_UNITS = 300  # of a longer sentence, only the two ends are read


class Units(NamedTuple):
    tokens: Integers  # the running text
    starts: Integers  # each sentence's first token, and the end
    size: int  # of the vocabulary

    def part(self, first: int, end: int) -> "Units":
        starts = self.starts[first : end + 1]
        return Units(self.tokens[starts[0] : starts[-1]], starts - starts[0], self.size)

    def joining(self, firsts: Integers, ends: Integers) -> "Units":
        """Each of these ranges of sentences as one sentence."""
        firsts, ends = self.starts[firsts], self.starts[ends]
        tokens = self.tokens[spread(firsts, ends)[1]]
        return Units(tokens, np.append(0, np.cumsum(ends - firsts)), self.size)

    def sentences(self) -> Integers:
        """The sentence of each token."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    def table(self) -> csr_array:
        """`[sentence, word]`: 1 where the sentence holds the word."""
        cells = np.ones(len(self.tokens), bool), self.tokens.copy(), self.starts.copy()
        table = csr_array(cells, shape=(len(self.starts) - 1, self.size))
        table.sum_duplicates()
        return table.astype(np.int32)


def units_of(source: Text, target: Text) -> tuple[Units, Units, WordPairs]:
    """Both texts' units, numbered alike, and those that are spelt the same or nearly so."""
    numbers: dict[str, int] = {}
    stems = [
        np.array([numbers.setdefault(_stem(word), len(numbers)) for word in text.words], np.int64)
        for text in (source, target)
    ]
    first, second = _keys(source, stems[0]), _keys(target, stems[1])
    keys = np.union1d(np.arange(len(numbers)), np.concatenate([first, second]))
    first, second = np.searchsorted(keys, first), np.searchsorted(keys, second)
    equal = np.intersect1d(first, second)
    alike = cognates(source.words, target.words)
    strengths = (alike.scores - COGNATE_SIMILARITY) / (1 - COGNATE_SIMILARITY)
    pairs = together(
        WordPairs(equal, equal, np.ones(len(equal))),
        WordPairs(stems[0][alike.source], stems[1][alike.target], 0.2 + 0.8 * strengths),
    )
    return _ends(source, first, len(keys)), _ends(target, second, len(keys)), pairs


def _stem(word: str) -> str:
    return word if word.isdecimal() else word[:STEM_LETTERS]


def _keys(text: Text, stems: Integers) -> Integers:
    """A lone letter says little, so it stands for itself and the next together."""
    keys = stems[text.tokens]
    paired = (text.kinds[text.tokens] == Kind.LETTER) & np.roll(text.joined, -1)
    return np.where(paired, (keys + 1) << 32 | np.roll(keys, -1), keys)


def _ends(text: Text, tokens: Integers, size: int) -> Units:
    places, sentences = np.arange(len(tokens)), text.sentences
    inset = np.minimum(places - text.starts[sentences], text.starts[sentences + 1] - 1 - places)
    kept = np.flatnonzero(inset < MAX_UNITS // 2)
    return Units(tokens[kept], np.searchsorted(kept, text.starts), size)
