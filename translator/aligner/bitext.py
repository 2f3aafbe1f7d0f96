"""Two texts, as the search sees them."""

from dataclasses import dataclass

import numpy as np

from translator.aligner.cleaning import Text
from translator.aligner.cognates import NO_PAIRS, WordPairs
from translator.aligner.compiled import Floats, Integers
from translator.aligner.lengths import Ruler
from translator.aligner.units import Units, units_of

ENDINGS = 8  # plain, question, exclamation and colon; then each inside a closing quotation mark
_QUOTED = ENDINGS // 2
_MARKS = {"?": 1, "!": 2, ":": 3, '"': _QUOTED}


@dataclass(frozen=True, slots=True)
class Side:
    ruler: Ruler
    units: Units
    endings: Integers  # of the sentence before each edge

    def __len__(self) -> int:
        return len(self.endings) - 1

    def part(self, first: int, end: int) -> "Side":
        endings = self.endings[first : end + 1]
        return Side(self.ruler.part(first, end), self.units.part(first, end), endings)

    def only(self, sentences: Integers) -> "Side":
        """In the order given."""
        units = self.units.joining(sentences, sentences + 1)
        return Side(self.ruler.only(sentences), units, np.append(0, self.endings[sentences + 1]))


@dataclass(frozen=True, slots=True)
class Bitext:
    source: Side
    target: Side
    cognates: WordPairs

    @classmethod
    def of(cls, source: Text, target: Text) -> "Bitext":
        units, other_units, cognates = units_of(source, target)
        return cls(
            Side(Ruler.of(source.lengths), units, _endings(source)),
            Side(Ruler.of(target.lengths), other_units, _endings(target)),
            cognates,
        )

    @classmethod
    def of_lengths(cls, source: Text, target: Text) -> "Bitext":
        """With no words and no marks."""
        sides = []
        for text in source, target:
            zeros = np.zeros(len(text) + 1, np.int64)
            sides.append(Side(Ruler.of(text.lengths), Units(zeros[:0], zeros, 1), zeros))
        return cls(sides[0], sides[1], NO_PAIRS)

    def part(self, start: Integers, end: Integers) -> "Bitext":
        """Between two cells."""
        source, target = self.source.part(start[0], end[0]), self.target.part(start[1], end[1])
        return Bitext(source, target, self.cognates)

    def lengths(self, beads: Integers) -> tuple[Floats, Floats]:
        source, target = self.source.ruler.edges, self.target.ruler.edges
        return source[beads[:, 2]] - source[beads[:, 0]], target[beads[:, 3]] - target[beads[:, 1]]


def _endings(text: Text) -> Integers:
    kinds = np.array([_MARKS.get(word, 0) for word in text.words], np.int64)
    marks = np.append([0, 0], kinds[text.tokens])
    last, before = marks[text.starts + 1], marks[text.starts]
    return np.where(last == _QUOTED, _QUOTED + before % _QUOTED, last)
