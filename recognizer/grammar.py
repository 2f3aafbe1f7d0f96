"""What may be said: a minimal automaton, and the tags that a sentence earns."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from recognizer.automaton import Automaton, Step, determinise, minimise, of_length
from recognizer.errors import RecognizerError
from recognizer.expansion import FINAL, expand
from recognizer.jsgf import Choice, Repeat, Rule, Series, Word, check_length, is_jsgf, parse
from recognizer.phrases import read_phrases
from recognizer.spelling import spelling

_Earned = tuple["_Earned", str] | None  # the earlier tags, and the latest


@dataclass(frozen=True, slots=True)
class Grammar:
    origin: str  # names the grammar in messages
    automaton: Automaton
    lines: dict[str, int]  # where each word first appears
    steps: list[list[Step]]  # the automaton before determinising, which still has the tags

    @classmethod
    def from_text(cls, text: str, origin: str = "grammar") -> "Grammar":
        """JSGF, or else a list of phrases, one a line, of which an utterance is exactly one."""
        check_length(text, origin)
        if is_jsgf(text):
            return cls.from_jsgf(text, origin)
        series = (
            Series(tuple(Word(word, line) for word in words))
            for line, words in read_phrases(text, origin)
        )
        body = Choice(tuple((0.0, words) for words in series))
        return cls._compile({"phrases": Rule(body, True, 1, 0, ())}, origin)

    @classmethod
    def from_jsgf(cls, text: str, origin: str = "grammar") -> "Grammar":
        """Any sentence of any public rule."""
        return cls._compile(parse(text, origin), origin)

    @classmethod
    def any_of(cls, phrases: Iterable[str]) -> "Grammar":
        """The given words and phrases in any order and number, each as it was last spelled."""
        distinct = {spelling(phrase): phrase for phrase in phrases}.values()
        series = (Series(tuple(Word(word, 1) for word in p.split())) for p in distinct)
        body = Repeat(Choice(tuple((0.0, words) for words in series)))
        return cls._compile({"words": Rule(body, True, 1, 0, ())}, "the voice's words")

    @classmethod
    def _compile(cls, rules: dict[str, Rule], origin: str) -> "Grammar":
        steps, lines = expand(rules, origin)
        try:
            automaton = minimise(determinise(steps, FINAL))
        except RecognizerError as error:
            raise RecognizerError(f"{origin}: {error}") from error
        if not any(automaton.arcs):
            raise RecognizerError(f"{origin}: no sentence can complete a public rule")
        return cls(origin, automaton, lines, steps)

    def of_length(self, words: int) -> "Grammar":
        """Only the sentences of exactly that many words."""
        try:
            automaton = of_length(self.automaton, words)
        except RecognizerError as error:
            raise RecognizerError(f"{self.origin}: with {words} words, {error}") from error
        if not any(automaton.arcs):
            raise RecognizerError(f"{self.origin}: no sentence has {words} words")
        return replace(self, automaton=automaton)

    def tags(self, words: Sequence[str]) -> list[str]:
        """The tags along the cheapest parse of a sentence; none if it has no parse."""
        order = count()
        queue: list[tuple[int, int, int, int, _Earned]] = [(0, next(order), 0, 0, None)]
        seen = set()
        while queue:
            cost, _, state, position, tags = heapq.heappop(queue)
            if (state, position) == (FINAL, len(words)):
                return _in_order(tags)
            if (state, position) in seen:
                continue
            seen.add((state, position))
            for target, extra, word, tag in self.steps[state]:
                if word is None or word in words[position : position + 1]:
                    earned = (tags, tag) if tag else tags
                    onward = position + (word is not None)
                    heapq.heappush(queue, (cost + extra, next(order), target, onward, earned))
        return []


def _in_order(earned: _Earned) -> list[str]:
    tags = []
    while earned:
        earned, tag = earned
        tags.append(tag)
    return tags[::-1]
