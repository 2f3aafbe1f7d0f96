"""The sign language model: bigrams and long-distance information (equations 13 and 14)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from translator.tokens import Glosses

BOUNDARY = " "  # before the first sign and after the last; no gloss holds a space
REACH = 6  # how many signs back long-distance information looks
_DISCOUNT = 0.8

_Pairs = dict[str, dict[str, int]]  # earlier gloss -> later gloss -> count


@dataclass(frozen=True, slots=True)
class SignCounts:
    adjacent: _Pairs
    distant: _Pairs  # anywhere within REACH, adjacent too

    @classmethod
    def of(cls, sentences: Iterable[Glosses]) -> "SignCounts":
        adjacent: defaultdict[str, Counter[str]] = defaultdict(Counter)
        distant: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for glosses in sentences:
            adjacent[BOUNDARY][glosses[0]] += 1
            for position, gloss in enumerate(glosses):
                later = glosses[position + 1 : position + 1 + REACH]
                adjacent[gloss][later[0] if later else BOUNDARY] += 1
                for other in dict.fromkeys(later):
                    distant[gloss][other] += 1
        return cls(
            {gloss: dict(later) for gloss, later in adjacent.items()},
            {gloss: {g: n for g, n in later.items() if n > 1} for gloss, later in distant.items()},
        )


class LanguageModel:
    def __init__(self, counts: SignCounts) -> None:
        self._counts = counts
        self._frequency = {gloss: sum(later.values()) for gloss, later in counts.adjacent.items()}
        self._total = sum(self._frequency.values())

    def unigram(self, gloss: str) -> float:
        return self._frequency.get(gloss, 0.5) / self._total

    def bigram(self, previous: str, gloss: str) -> float:
        """P(s_i | s_i-1), with absolute discounting."""
        later = self._counts.adjacent.get(previous)
        if not later:
            return self.unigram(gloss)
        own = max(0.0, later.get(gloss, 0) - _DISCOUNT)
        return (own + _DISCOUNT * len(later) * self.unigram(gloss)) / self._frequency[previous]

    def long_distance_information(self, earlier: str, gloss: str) -> float:
        """Equation 14: LDI(a, b) = P(a, b) / P(a), for b anywhere after a."""
        later = self._counts.distant.get(earlier)
        return (later[gloss] - 1) / self._frequency[earlier] if later and gloss in later else 0.0

    def probability(self, history: Glosses, gloss: str) -> float:
        """A factor of equation 13, without IE: sqrt(P(s_i | s_i-1) · max_k LDI(s_k, s_i))."""
        strongest = bigram = self.bigram(history[-1] if history else BOUNDARY, gloss)
        for earlier in history:
            strongest = max(strongest, self.long_distance_information(earlier, gloss))
        return math.sqrt(bigram * strongest)

    def gain(self, history: Glosses, gloss: str) -> float:
        """log P(gloss | history) / P(gloss), and 0 for a gloss never seen.

        By Bayes' rule P(word | gloss) · P(gloss | history) is this ratio times P(gloss | word),
        up to a constant. In this form neither a further sign nor a rare one is a cost in itself.
        """
        if gloss not in self._frequency:
            return 0.0
        return math.log(self.probability(history, gloss) / self.unigram(gloss))
