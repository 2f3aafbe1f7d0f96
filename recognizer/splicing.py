"""Puts spotted terms into a transcript, in place of the words that Whisper wrote for them.

Only those words change, so a glossary cannot add errors to the rest of a sentence.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from recognizer.alignment import align
from recognizer.glossary import Glossary, Sighting
from recognizer.models.whisper import Encoded, Floats
from recognizer.pronunciation import Pronunciations
from recognizer.rivals import Rival, Word
from recognizer.speech import Speech
from recognizer.spelling import simplified, spelling
from recognizer.typed_ear import Symbols

Sentence = tuple[Word, ...]
# Given the terms to expect, Whisper's log probability of each sentence.
Scorer = Callable[[Sequence[str], Sequence[Sentence]], list[float]]

_EDGES = 2  # word boundaries tried on each side of a sighting
_PLACINGS = 2  # of a term that the ear likes best, which Whisper then scores
_ENDING = re.compile(r"(?:['’]s)?\W*$")


class Weights(NamedTuple):
    ear: float  # of its costs, against Whisper's
    doubt: float  # the most that the ear may find a term worse than Whisper's words
    bonus: float  # for a term, in nats


LANGUAGES = {"en": Weights(0.1, 30.0, 1.0), "zh": Weights(0.8, 4.0, 1.0)}


class Splice(NamedTuple):
    first: int
    stop: int
    term: str


class Splicer:
    def __init__(self, glossary: Glossary, language: str) -> None:
        self._glossary, self._language, self._weights = glossary, language, LANGUAGES[language]
        self._by_spelling = {simplified(spelling(term)): term for term in glossary.ways}
        self._longest = max(map(len, self._by_spelling))
        self._ways = lru_cache(maxsize=4_096)(self._spell)

    def splice(
        self, rivals: list[Rival], speech: Speech, sound: Encoded, score: Scorer
    ) -> list[Rival]:
        """The rivals, with their own terms made whole, and the best one with terms put in."""
        rivals = [Rival(rival.score, self._join_terms(rival.words)) for rival in rivals]
        heard = tuple(rivals[0].words)
        costs = self._glossary.ear.listen(speech.samples, sound)
        before = self._cost(heard, costs)
        gains: dict[Splice, float] = {}
        for sighting in self._glossary.spot(costs, speech.start):
            tried = {
                s: before - self._cost(_apply(heard, [s]), costs) for s in _near(heard, sighting)
            }
            for splice in sorted(tried, key=lambda splice: -tried[splice])[:_PLACINGS]:
                if tried[splice] > -self._weights.doubt:
                    gains[splice] = self._weights.ear * tried[splice] + self._weights.bonus
        if not gains:
            return rivals
        terms = list(dict.fromkeys(splice.term for splice in gains))
        plain, *scores = score(terms, [heard, *(_apply(heard, [splice]) for splice in gains)])
        self.log = [
            (
                s,
                heard[s.first : s.stop],
                (gains[s] - self._weights.bonus) / self._weights.ear,
                w - plain,
            )
            for s, w in zip(gains, scores)
        ]
        for splice, whispers in zip(list(gains), scores, strict=True):
            gains[splice] += whispers - plain
        return self._with_splices(rivals, gains)

    def _with_splices(self, rivals: list[Rival], gains: dict[Splice, float]) -> list[Rival]:
        chosen: list[Splice] = []
        for splice in sorted(gains, key=lambda splice: -gains[splice]):
            if gains[splice] > 0 and all(_are_apart(splice, other) for other in chosen):
                chosen.append(splice)
        # The best choice, and each that differs from it by one term.
        choices = [chosen, *([c for c in chosen if c != left_out] for left_out in chosen)]
        choices += [[*(c for c in chosen if _are_apart(c, other)), other] for other in gains]
        best = rivals[0]
        spliced = (
            Rival(best.score + sum(gains[s] for s in choice), _apply(tuple(best.words), choice))
            for choice in choices
        )
        return sorted([*rivals, *spliced], key=lambda rival: -rival.score)

    def _join_terms(self, words: Sequence[Word]) -> Sentence:
        found, first = [], 0
        while first < len(words):
            said, term, after = tuple[str, ...](), None, first + 1
            for stop in range(first + 1, min(len(words), first + self._longest) + 1):
                said += simplified(spelling(words[stop - 1].text))
                if said in self._by_spelling:
                    term, after = self._by_spelling[said], stop
                if not words[stop - 1].text[-1].isalnum():
                    break
            found += [Splice(first, after, term)] if term else []
            first = after
        return _apply(tuple(words), found)

    def _cost(self, words: Sentence, costs: Floats) -> float:
        ways = [ways for word in words if (ways := self._ways(word.text))]
        return align(self._glossary.ear, costs, ways).cost

    def _spell(self, text: str) -> list[Symbols]:
        if term := self._by_spelling.get(simplified(spelling(text))):
            return self._glossary.ways[term]
        return list(Pronunciations([text], self._language).spell(text, self._glossary.ear))


def _near(words: Sentence, sighting: Sighting) -> list[Splice]:
    places = range(len(words))
    firsts = sorted(places, key=lambda n: abs(words[n].start - sighting.start))[: _EDGES + 1]
    lasts = sorted(places, key=lambda n: abs(words[n].end - sighting.end))[: _EDGES + 1]
    said = spelling(sighting.term)
    if any(spelling(words[n].text) == said for n in {*firsts, *lasts}):
        return []
    spans = ((first, last) for first, last in product(firsts, lasts) if first <= last)
    return [Splice(first, last + 1, sighting.term) for first, last in spans]


def _are_apart(one: Splice, other: Splice) -> bool:
    return one.stop <= other.first or other.stop <= one.first


def _apply(words: Sentence, splices: Sequence[Splice]) -> Sentence:
    for first, stop, term in sorted(splices, reverse=True):
        opening, closing = words[first], words[stop - 1]
        ending = "".join(_ENDING.findall(closing.text)[:1])
        text = term if term.endswith(ending) else term + ending
        trust = sum(word.trust for word in words[first:stop]) / (stop - first)
        words = (*words[:first], Word(text, opening.start, closing.end, trust), *words[stop:])
    return words
