"""Puts spotted terms into a transcript, in place of the words that Whisper wrote for them.

Only those words change, so a glossary cannot add errors to the rest of a sentence.
"""

import math
import re
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from recognizer.alignment import align
from recognizer.glossary import Glossary, Sighting
from recognizer.meaning import are_opposed, loses_a_numeral
from recognizer.models.whisper import Floats
from recognizer.pronunciation import ways_to_say
from recognizer.readings import readings
from recognizer.rivals import Rival, Word
from recognizer.spelling import spelling
from recognizer.typed_ear import Symbols

Sentence = tuple[Word, ...]
# Given the terms to expect, Whisper's log probability of each sentence.
Scorer = Callable[[Sequence[str], Sequence[Sentence]], list[float]]

_EDGES, _SLACK = 3, 0.25  # word boundaries tried at each end of a sighting, from these seconds out
_BONUS, _RECORDED_COST = 2.0, 1.5  # nats
_PLACINGS = 2  # of a term that the ear likes best, which Whisper then scores
_FROM_FIRST_LETTER = re.compile(r"\w.*")
_ENDING = re.compile(r"(?:['’]s)?\W*$")


# The most that the ear may find a term worse than Whisper's words, in its own nats.
_DOUBT = {"en": 30.0, "zh": 4.0}


class Splice(NamedTuple):
    first: int
    stop: int
    term: str


class Splicer:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary, self._doubt = glossary, _DOUBT[glossary.language]
        self._by_spelling = {spelling(term): term for term in glossary.ways}
        self._longest = max(map(len, self._by_spelling))

    def splice(
        self, rivals: list[Rival], costs: Floats, start: float, score: Scorer
    ) -> list[Rival]:
        """The rivals, with their own terms made whole, and the best one with terms put in."""
        rivals = [Rival(rival.score, self._join_terms(rival.words)) for rival in rivals]
        heard = tuple(rivals[0].words)
        before = self._cost(heard, costs)
        gains: dict[Splice, float] = {}
        for sighting in self._glossary.spot(costs, start):
            near = _near(heard, sighting)
            tried = {splice: before - self._cost(_apply(heard, [splice]), costs) for splice in near}
            for splice in sorted(tried, key=lambda splice: -tried[splice])[:_PLACINGS]:
                is_grave = _changes_meaning(heard, splice, self._glossary.language)
                if tried[splice] > (0 if is_grave else -self._doubt):
                    gains[splice] = self._glossary.ear.weight * tried[splice] + _BONUS
        if not gains:
            return rivals
        terms = list(dict.fromkeys(splice.term for splice in gains))
        plain, *scores = score(terms, [heard, *(_apply(heard, [splice]) for splice in gains)])
        for splice, whispers in zip(list(gains), scores, strict=True):
            # Whisper cannot know how a recorded term sounds, so there the ear decides.
            least = -_RECORDED_COST if splice.term in self._glossary.recorded else -math.inf
            gains[splice] += max(whispers - plain, least)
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
                said += spelling(words[stop - 1].text)
                if said in self._by_spelling:
                    term, after = self._by_spelling[said], stop
                if not words[stop - 1].text[-1].isalnum():
                    break
            # Only Whisper can tell "who" from "WHO", and "may" from "May".
            if term and not (after == first + 1 and (term.isupper() or term.istitle())):
                found.append(Splice(first, after, term))
            first = after
        return _apply(tuple(words), found)

    def _cost(self, words: Sentence, costs: Floats) -> float:
        ways = [ways for word in words if (ways := self._ways(word.text))]
        return align(self._glossary.ear, costs, ways).cost

    def _ways(self, text: str) -> list[Symbols]:
        if term := self._by_spelling.get(spelling(text)):
            return self._glossary.ways[term]
        return ways_to_say(text, self._glossary.language, self._glossary.ear)


def _near(words: Sentence, sighting: Sighting) -> list[Splice]:
    places = [
        n
        for n, word in enumerate(words)
        if word.end > sighting.start - _SLACK and word.start < sighting.end + _SLACK
    ]
    middle = (sighting.start + sighting.end) / 2
    there = min(places, key=lambda n: abs((words[n].start + words[n].end) / 2 - middle), default=0)
    if spelling(words[there].text) == spelling(sighting.term):
        return []
    spans = product(places[:_EDGES], places[-_EDGES:])
    return [Splice(first, last + 1, sighting.term) for first, last in spans if first <= last]


def _changes_meaning(words: Sentence, splice: Splice, language: str) -> bool:
    replaced = " ".join(word.text for word in words[splice.first : splice.stop])
    old, new = ((readings(text, language) or [()])[0] for text in (replaced, splice.term))
    return are_opposed(old, new) or loses_a_numeral(new, old)


def _are_apart(one: Splice, other: Splice) -> bool:
    return one.stop <= other.first or other.stop <= one.first


def _apply(words: Sentence, splices: Sequence[Splice]) -> Sentence:
    for first, stop, term in sorted(splices, reverse=True):
        opening, closing = words[first], words[stop - 1]
        ending = "".join(_ENDING.findall(closing.text)[:1])
        text = term if term.endswith(ending) else term + ending
        text = _FROM_FIRST_LETTER.sub("", opening.text) + text if term[0].isalnum() else text
        trust = sum(word.trust for word in words[first:stop]) / (stop - first)
        words = (*words[:first], Word(text, opening.start, closing.end, trust), *words[stop:])
    return words
