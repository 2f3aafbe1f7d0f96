"""Holds Whisper's decoder to the sentences of a grammar, however it likes to write them.

Letter case, punctuation and the Chinese script are free. A Chinese character also stands for any
other that sounds exactly like it, since Whisper can only guess between them.
"""

import codecs
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from recognizer.automaton import COSTS_PER_NAT, Automaton
from recognizer.models.vocabulary import Vocabulary
from recognizer.pinyin import sounds_of
from recognizer.pronunciation import GAP, Pronunciations, fold, scripts_of

_HOMOPHONE_COST = 0.5
_JOINED_COST = 3.0  # for a space that is missing or extra
_RIVALS = 8  # parses kept of one text


@dataclass(eq=False, slots=True)
class Branch:
    """A node in the trie of the words that may follow one state of the grammar."""

    onward: dict[str, "Branch"] = field(default_factory=dict)
    by_sound: dict[str, list["Branch"]] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)  # that end here
    is_root: bool = False


class Parse(NamedTuple):
    lag: float  # behind the best parse of the same text
    words: tuple[str, ...]  # finished
    state: int  # after those
    branch: Branch


class Held(NamedTuple):
    parses: tuple[Parse, ...]
    unfinished: bytes  # of a character
    last: str  # "a" after a small letter, "A" after a capital, else ""


class GrammarGuide:
    def __init__(
        self, automaton: Automaton, pronunciations: Pronunciations, vocabulary: Vocabulary
    ) -> None:
        self._automaton, self._pronunciations = automaton, pronunciations
        self._vocabulary, self._spaced = vocabulary, pronunciations.language != "zh"
        self._trie = lru_cache(maxsize=512)(self._build_trie)
        self._tokens_from = lru_cache(maxsize=16_384)(self._find_tokens)
        self.start = Held(tuple(self._words_ended([Parse(0.0, (), 0, self._trie(0))])), b"", "")

    def prepare(self) -> None:
        """Fills the tables that the first sentence would otherwise wait for."""
        for token in islice(self.propose(self.start), 1):
            self.step(self.start, token)

    def propose(self, state: Held) -> Iterator[int]:
        for parse in state.parses:
            yield from self._tokens_from(parse.branch, state.unfinished)
            if parse.branch.onward.get(GAP):
                for after in self._read([parse], " ", "a"):
                    yield from self._tokens_from(after.branch, state.unfinished)

    def step(self, state: Held, token: int) -> tuple[Held, float] | None:
        data = state.unfinished + self._vocabulary.pieces[token]
        try:
            text, used = codecs.utf_8_decode(data)
        except UnicodeDecodeError:
            return None
        parses, last = list(state.parses), state.last
        for character in text:
            if character in "'’":
                continue
            parses = self._read(parses, character, last)
            if not parses:
                return None
            last = "" if not _is_latin(character) else "A" if character.isupper() else "a"
        if not self._may_go_on(parses, data[used:]):
            return None
        parses.sort(key=lambda parse: parse.lag)
        cost = parses[0].lag
        kept = tuple(parse._replace(lag=parse.lag - cost) for parse in parses[:_RIVALS])
        return Held(kept, data[used:], last), cost

    def follow(self, tokens: Iterable[int]) -> Held | None:
        """The state after a text, if it begins a sentence."""
        state = self.start
        for token in tokens:
            if not (taken := self.step(state, token)):
                return None
            state = taken[0]
        return state

    def finish(self, state: Held) -> float | None:
        return min(self.sentences(state).values(), default=None)

    def sentences(self, state: Held) -> dict[tuple[str, ...], float]:
        """The whole sentences that a text could be, and their costs."""
        finals, found = self._automaton.finals, dict[tuple[str, ...], float]()
        for lag, words, at, branch in self._read(list(state.parses), " ", state.last):
            if words and at in finals and branch.is_root and not state.unfinished:
                cost = lag + finals[at] / COSTS_PER_NAT
                found[words] = min(cost, found.get(words, cost))
        return found

    def onward(self, tokens: Iterable[int]) -> set[tuple[int, str]]:
        """The words that may follow a text and a pause, each with the state that it leaves."""
        state, found = self.follow(tokens), set[tuple[int, str]]()
        for parse in self._read(list(state.parses), " ", state.last) if state else ():
            # Nobody pauses inside an English word.
            pending = [] if GAP in parse.branch.onward else list(parse.branch.onward.values())
            while pending:
                branch = pending.pop()
                found.update((parse.state, word) for word in branch.words)
                pending += branch.onward.values()
        return found

    def _read(self, parses: list[Parse], character: str, last: str) -> list[Parse]:
        if not character.isalnum():
            if not (self._spaced and last):
                return parses
            within = [parse._replace(lag=parse.lag + _JOINED_COST) for parse in parses]
            return self._take(parses, GAP, 0.0) + within
        if self._spaced and last:
            # Capitals in a row are how Whisper writes letters that were spelled out.
            spelled = last == "A" and character.isupper()
            parses = parses + self._take(parses, GAP, 0.0 if spelled else _JOINED_COST)
        taken = self._take(parses, fold(character), 0.0)
        alike = [
            Parse(parse.lag + _HOMOPHONE_COST, parse.words, parse.state, branch)
            for parse in parses
            for sound in sounds_of(character)
            for branch in parse.branch.by_sound.get(sound, ())
        ]
        best: dict[tuple[tuple[str, ...], Branch], Parse] = {}
        for parse in sorted(taken + self._words_ended(alike), key=lambda parse: parse.lag):
            best.setdefault((parse.words, parse.branch), parse)
        return list(best.values())[: 2 * _RIVALS]

    def _take(self, parses: list[Parse], written: str, cost: float) -> list[Parse]:
        moved = [
            Parse(parse.lag + cost, parse.words, parse.state, parse.branch.onward[written])
            for parse in parses
            if written in parse.branch.onward
        ]
        return self._words_ended(moved)

    def _words_ended(self, parses: list[Parse]) -> list[Parse]:
        """Each parse, if its word can go on, and the same parse past each word that ends there."""
        result = []
        for parse in parses:
            if parse.branch.onward or not parse.branch.words:
                result.append(parse)
            for word in parse.branch.words:
                target, cost = self._automaton.arcs[parse.state][word]
                lag = parse.lag + cost / COSTS_PER_NAT
                result.append(Parse(lag, (*parse.words, word), target, self._trie(target)))
        return result

    def _may_go_on(self, parses: list[Parse], unfinished: bytes) -> bool:
        if len(unfinished) < (3 if unfinished >= b"\xf0" else 2):  # more than a byte to go
            return not (unfinished and self._spaced)
        endings = ((unfinished + bytes([last])).decode(errors="ignore") for last in range(128, 192))
        return any(
            not character.isalnum()
            or any(
                fold(character) in parse.branch.onward
                or not parse.branch.by_sound.keys().isdisjoint(sounds_of(character))
                for parse in parses
            )
            for character in endings
            if character
        )

    def _build_trie(self, state: int) -> Branch:
        root = Branch(is_root=True)
        for word in self._automaton.arcs[state]:
            for saying in self._pronunciations.of(word):
                branch = root
                for written, sounds in saying:
                    child = branch.onward.setdefault(written, Branch())
                    for sound in sounds:
                        if child not in (alike := branch.by_sound.setdefault(sound, [])):
                            alike.append(child)
                    branch = child
                if word not in branch.words:
                    branch.words.append(word)
        return root

    def _find_tokens(self, branch: Branch, unfinished: bytes) -> list[int]:
        """The tokens that write on from a branch, as far as the end of its word."""
        tokens, found = self._vocabulary.tokens, []
        pending = [(branch, b"")] + [(branch, b" ")] * (not unfinished)
        while pending:
            at, before = pending.pop()
            for written, child in at.onward.items():
                for form in (
                    scripts_of(written, first=before in (b"", b" ")) if written != GAP else ()
                ):
                    data = before + form.encode()
                    if not data.startswith(unfinished):
                        continue
                    ends = range(max(len(before), len(unfinished)) + 1, len(data) + 1)
                    found += [tokens.get(data[len(unfinished) : end]) for end in ends]
                    if data[len(unfinished) :] in tokens:
                        pending.append((child, data))
        return [token for token in found if token is not None]


def _is_latin(character: str) -> bool:
    return character.isalpha() and unicodedata.name(character, "").startswith("LATIN")
