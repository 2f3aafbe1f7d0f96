"""How usual a sentence is, and how much it is worth filming (equations 2 and 4)."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import geometric_mean

from translator.tokens import Glosses


class Usage:
    """How often a corpus has each sign, and each sign after another."""

    def __init__(self, sentences: Sequence[Glosses]) -> None:
        self.signs = Counter(sign for glosses in sentences for sign in glosses)
        self.joins = Counter(join for glosses in sentences for join in pairwise(glosses))
        self._total = self.signs.total()

    def unigram(self, sign: str) -> float:
        return self.signs[sign] / self._total

    def bigram(self, sign: str, after: str) -> float:
        """The paper names no smoothing, but without any, each new join would score nothing."""
        return (self.joins[sign, after] + self.unigram(after)) / (self.signs[sign] + 1)


def sts(glosses: Glosses, usage: Usage) -> float:
    """Equation 2, for the corpus's signs in any order."""
    bigrams = [usage.bigram(*join) for join in pairwise(glosses)] or [1.0]
    return geometric_mean(map(usage.unigram, glosses)) * geometric_mean(bigrams)


def select_score(sentence_score: float, new_transitions: int, transitions: int) -> float:
    """Equation 4: STS × NTP / TP."""
    return sentence_score * new_transitions / transitions
