"""A text reduced to what a phrasebook compares: its words, and where its clauses end."""

import re
from bisect import bisect_right
from functools import cached_property, lru_cache
from typing import NamedTuple

from translator.languages import english_words as english
from translator.languages import language_for
from translator.languages.scanning import Span, is_unspaced, scan
from translator.numbers.reading import numerals
from translator.tokens import Role, Token

NUMBER, NAME = "{number}", "{name}"  # no word of a text has these keys
SLOT = re.compile(r"\{(number|name)(\d?)\}")
_BREAK = ","
_SLOT_IN_TEXT = re.compile(SLOT.pattern + r"(?:'s\b)?")
_PARTS = {
    "han": re.compile("."),
    "figure": re.compile(r"-?\.?\d+(?:[-.,:/~]\d+)*|[^\W\d]+|."),
    "word": re.compile(r"\d+|[^-\d]+"),
    "symbol": re.compile("."),
}
_SENTENCE_END = re.compile("[^,、:;()—﹐﹔ -]")
_IN_FULL = {"can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not"}
_IN_FULL |= {"let's": "let us", "ok": "okay", "a.m.": "am", "p.m.": "pm"}
_ENDINGS = english.SUFFIXES | {"'s": "is"}  # also the possessive, which both sides then spell so
_PERFECT = {("is", "been"): "has", ("is", "got"): "has"}
_PERFECT |= {("would", "been"): "had", ("would", "better"): "had"}
# OpenCC gets these right only within a word: 什么, 答覆, 瞭解, 藉口.
_ONLY_IN_WORDS = dict(zip("么覆瞭藉", "么复了借", strict=True))
_INITIAL = re.compile(r"(?<=[a-z] )[A-Z]\. ([A-Z][a-z]+)")
_ASIDES = frozenset({Role.NAME, Role.NOUN, Role.ADVERB, Role.STOP})
_AFTER_AN_ANSWER = english.SUBJECTS | {"thank", "thanks"}


class Word(NamedTuple):
    """A word, a figure or a Han character, without case, width, script or contraction."""

    key: str
    start: int
    end: int


class Clause(NamedTuple):
    first: int  # its words are `words[first:last]`
    last: int
    end: int  # the offset after its punctuation
    ends_sentence: bool


class Wording:
    """Of a text that `scanning.normalise` has prepared. Only an entry's text has slots."""

    def __init__(self, text: str, code: str, has_slots: bool = False) -> None:
        self.text, self.code = text, code
        self.language = language_for(code)
        self.words: list[Word] = []
        self.clauses: list[Clause] = []
        self._first = 0  # of the clause being read
        at = 0
        for slot in _SLOT_IN_TEXT.finditer(text) if has_slots else ():
            self._read(at, slot.start())
            self._add(f"{{{slot[1]}}}", *slot.span())
            if slot[0].endswith("s"):
                self._add("is", *slot.span())
            at = slot.end()
        self._read(at, len(text))
        self._close(len(text), ends_sentence=True)

    @cached_property
    def tokens(self) -> list[list[Token]]:
        """Those of each clause. Tagging is slow beside the rest, so it waits until words match."""
        text = SLOT.sub(
            lambda slot: ("7" if slot[1] == "number" else "X") * len(slot[0]), self.text
        )
        ends = [clause.end for clause in self.clauses[:-1]]
        tokens: list[list[Token]] = [[] for _ in self.clauses]
        for token in self.language.tag(text, lambda _: False):
            tokens[bisect_right(ends, token.start)].append(token)
        return tokens

    def asks(self, clause: int) -> bool:
        """The mark of "You can go, Mary?" belongs to its first clause too."""
        tokens = self.tokens[clause]
        if not self.clauses[clause].ends_sentence and clause + 1 < len(self.clauses):
            following = self.tokens[clause + 1]
            if all(token.role in _ASIDES for token in following):
                tokens = tokens + following
        return any(token.asks for token in tokens)

    def questions(self, clauses: range) -> list[bool]:
        """Whether each sentence among these clauses asks, by its mark or by its form."""
        sentences = [False]
        for at in clauses:
            sentences[-1] |= self.asks(at)
            if self.clauses[at].ends_sentence and at != clauses[-1]:
                sentences.append(False)
        return sentences

    def senses(self, clauses: range) -> set[str]:
        """The characters that Simplified script merges with another word, as 乾 with 幹."""
        start, end = self.words[self.clauses[clauses[0]].first].start, self.clauses[clauses[-1]].end
        return {c for c in self.text[start:end] if _is_distinct(c, self.code)}

    @cached_property
    def is_traditional(self) -> bool:
        return self.language.simplify(self.text) != self.text

    def _read(self, start: int, end: int) -> None:
        for span in scan(self.text[start:end]):
            at = start + span.start
            if span.kind == "word" and span.text.isalpha():  # most are, and need no cutting
                for key in _keys(span.text, self.code):
                    self._add(key, at, at + len(span.text))
            elif span.kind != "stop":
                for part in _PARTS[span.kind].finditer(span.text):
                    for key in _keys(part[0], self.code):
                        self._add(key, at + part.start(), at + part.end())
            elif not self._is_abbreviation(span, after := at + len(span.text)):
                self._close(after, bool(_SENTENCE_END.search(span.text)))

    def _is_abbreviation(self, stop: Span, after: int) -> bool:
        if self.code != "en" or not self.words or stop.text.strip() != ".":
            return False
        key = self.words[-1].key
        numbered = self.text[after : after + 1].isdigit() or self.text.startswith("{nu", after)
        if key == "no" and numbered:
            self.words[-1] = self.words[-1]._replace(key="number")
            return True
        if initial := _INITIAL.match(self.text, self.words[-1].start):  # John F. Kennedy
            surname = initial[1].casefold()
            return surname not in english.ROLES and not english.lemmas(surname)
        return key in english.TITLES

    def _add(self, key: str, start: int, end: int) -> None:
        words = self.words
        if words and self._first == len(words) and self._break_matters(key):
            words.append(Word(_BREAK, start, start))
            self._first += 1
        if words and (helper := _PERFECT.get((words[-1].key, key))):  # "it's been"
            words[-1] = words[-1]._replace(key=helper)
        words.append(Word(key, start, end))

    def _break_matters(self, following: str) -> bool:
        """Speech has no commas, so most are ignored. But 不，要去 is not 不要去."""
        last = self.words[-1].key
        if all(key == NUMBER or numerals(key) for key in (last, following)):
            return True
        if is_unspaced(last[0]):
            last = "".join(word.key for word in self.words[-2:])
        answers = last == "no" and following in _AFTER_AN_ANSWER
        return self.language.negations(last) > 0 and not answers

    def _close(self, end: int, ends_sentence: bool) -> None:
        if self._first < len(self.words):
            self.clauses.append(Clause(self._first, len(self.words), end, ends_sentence))
            self._first = len(self.words)
        elif self.clauses:  # more punctuation: 好嗎」？
            last = self.clauses[-1]
            self.clauses[-1] = last._replace(
                end=end, ends_sentence=last.ends_sentence | ends_sentence
            )


@lru_cache(maxsize=65536)
def _keys(word: str, code: str) -> tuple[str, ...]:
    # Character by character, so that a word's key does not depend on what a slot holds.
    word = (code == "zh" and _ONLY_IN_WORDS.get(word)) or language_for(code).simplify(word)
    word = word.casefold()
    if code != "en":
        return (word,)
    word = english.UNPUNCTUATED.get(word, word)
    ending = next((ending for ending in _ENDINGS if word.endswith(ending)), word)
    if word in _IN_FULL or ending == word or word.count("'") > 3:
        return tuple(_IN_FULL.get(word, word).split())
    return (*_keys(word.removesuffix(ending), code), _ENDINGS[ending])


@lru_cache(maxsize=16384)
def _is_distinct(character: str, code: str) -> bool:
    language = language_for(code)
    return language.fold(character) != language.fold(language.simplify(character))
