"""The numbers and names in a text that may fill an entry's slots, and their glosses."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from translator.languages import language_for
from translator.languages.english_words import lemmas
from translator.languages.scanning import is_unspaced
from translator.meaning import keeps_meaning
from translator.numbers.reading import VALUE, pieces, quantities
from translator.numbers.units import MONTHS, WEEKDAYS
from translator.phrasebook import names
from translator.phrasebook.wording import NAME, Wording
from translator.takes import Takes
from translator.tokens import Glosses, Role, Token
from translator.translation import Translator

MAX_NUMBER_WORDS = 32  # or Han characters

# Over the words' keys, with # for a numeral and S for one that "a" may count: a hundred.
_NUMBER = re.compile(
    r"(?:(?:minus|negative|-|[$€£¥]|nt \$|point|oh|负|第|a(?= S)) ){0,2}[#S] "
    r"(?:(?:(?:point|and|and a|oh|o|past|to|[-~/]|点|分 之|又|到|至) )*[#S] )*"
    r"(?:(?:oh|%|st|nd|rd|th|多|几) )*(?:(?<=[多几] )S )?"
)
_SCALES = frozenset({"hundred", "thousand", "million", "billion", "dozen", "half", "quarter"})
_SCALES |= {"third", "万", "亿"}
_MAX_GAP = 3  # words between a number's numerals, or around them
_SPELLED = re.compile(r"\b(?:fs|ns)-")


class Filling(NamedTuple):
    kind: str  # NUMBER or NAME
    text: str  # as it was said
    code: str


class SlotReader:
    """Answers for one text, in positions of its words."""

    def __init__(self, wording: Wording) -> None:
        self._wording, self._words, self._code = wording, wording.words, wording.code
        self._ends = [clause.last for clause in wording.clauses]
        self.clause_ends = set(self._ends)

    def ends(self, kind: str, first: int) -> Iterator[int]:
        """Where a slot that begins at `first` might end: within its clause."""
        reach = names.MAX_NAME_WORDS if kind == NAME else MAX_NUMBER_WORDS
        last, gap = min(first + reach, self._ends[bisect_right(self._ends, first)]), 0
        for at in range(first, last):
            gap = 0 if kind == NAME or _is_numeral(self._words[at].key, self._code) else gap + 1
            if gap > _MAX_GAP:
                return
            yield at + 1

    def read(self, kind: str, first: int, end: int) -> Filling | None:
        fits = self._is_name(first, end) if kind == NAME else self._is_number(first, end)
        return Filling(kind, self._text(first, end), self._code) if fits else None

    def figure(self, first: int) -> tuple[str, int] | None:
        """The figure for the whole number that is said in words from `first` on, and its end."""
        if not _is_numeral(self._words[first].key, self._code):
            return None
        end = first
        for at in range(first, min(first + MAX_NUMBER_WORDS, len(self._words))):
            if _is_numeral(self._words[at].key, self._code):
                end = at + 1
            elif self._words[at].key != "and" or self._words[at - 1].key not in _SCALES:
                break
        said = self._wording.language.separator.join(word.key for word in self._words[first:end])
        found = quantities(pieces(said.replace(" and", "")))
        figure = "".join(piece.text for piece in found)
        # 三零五 is 305, but 三四 is "three or four".
        is_one_number = len(found) == 1 or len(figure) == len(found) > 2
        return (figure, end) if is_one_number and figure.isdecimal() else None

    def in_figures(self) -> Iterator[str]:
        """The keys of all the words, with each whole number as its figure."""
        at = 0
        while at < len(self._words):
            key, at = self.figure(at) or (self._words[at].key, at + 1)
            yield key

    def _text(self, first: int, end: int) -> str:
        text = self._wording.text[self._words[first].start : self._words[end - 1].end]
        shares_word = (
            end < len(self._words) and self._words[end].start == self._words[end - 1].start
        )
        return text.rpartition("'")[0] if shares_word else text  # the John of John's

    def _is_number(self, first: int, end: int) -> bool:
        keys = [word.key for word in self._words[first:end]]
        shapes = ("S" if k in _SCALES else "#" if _is_numeral(k, self._code) else k for k in keys)
        return bool(_NUMBER.fullmatch(" ".join(shapes) + " "))

    def _is_name(self, first: int, end: int) -> bool:
        words, text = self._words[first:end], self._wording.text
        if any(word.key in {"is", "not"} or not word.key[0].isalpha() for word in words):
            return False  # the end of a contraction
        if first and self._words[first - 1].start == words[0].start:
            return False
        written = [text[word.start : word.end].removesuffix("'s") for word in words]
        han = [is_unspaced(word.key[0]) for word in words]
        if self._code == "zh" and any(han):
            following = "".join(word.key for word in self._words[end : end + 2])
            is_tagged = all(self._is_tagged(word.start) for word in words)
            name = "".join(word.key for word in words)
            return all(han) and names.is_chinese_name(name, is_tagged, following)
        if not self._wording.language.tagged:
            opens = first == 0 or first in self.clause_ends or self._words[first - 1].key == ","
            return names.is_other_name(written, opens, self._code)
        return names.is_english_name(written, [self._is_tagged(word.start) for word in words])

    @cached_property
    def _tokens(self) -> list[Token]:
        return [token for clause in self._wording.tokens for token in clause]

    def _is_tagged(self, offset: int) -> bool:
        at = bisect_left(self._tokens, offset + 1, key=lambda token: token.start) - 1
        return at >= 0 and self._tokens[at].role is Role.NAME


def glossed(filling: Filling, translator: Translator, takes: Takes | None) -> Glosses:
    """As the model glosses it, unless that changes it: out of context a name may be a word."""
    language = language_for(filling.code)
    modelled = tuple(translator.translate(filling.text, takes)[0].glosses)
    tokens = language.tag(filling.text, lambda _: False)
    if filling.kind == NAME:
        return _name(filling, tokens, modelled, takes)
    said = tuple(gloss for t in tokens if t.role is not Role.PARTICLE for gloss in t.copy)
    folded = tuple(map(language.fold, modelled))
    adds_nothing = all(g in said or quantities(pieces(language.fold(g))) for g in modelled)
    is_faithful = modelled and adds_nothing and keeps_meaning(tokens, folded, language)
    return modelled if is_faithful else said


def _name(filling: Filling, tokens: list[Token], modelled: Glosses, takes: Takes | None) -> Glosses:
    def is_recorded(gloss: str) -> bool:
        return takes is not None and len(takes.takes(gloss)) > 0

    if is_unspaced(filling.text[0]):
        simplify = language_for(filling.code).simplify
        name = "".join(filling.text.split())
        if len(name) > 1 and simplify("".join(modelled)) == simplify(name):
            name = "".join(modelled)  # in the model's script
        first, *rest = modelled if len(tokens) == 1 and name == "".join(modelled) else (name,)
        return (f"{first}(姓)" if len(first) == 1 and is_recorded(first) else first, *rest)
    words = filling.text.replace(".", " ").split()
    if [_SPELLED.sub("", gloss).casefold() for gloss in modelled] != [w.casefold() for w in words]:
        modelled = tuple(word.upper() for word in words)
    # Mr Brown is no colour.
    return tuple(
        f"fs-{gloss}" if _is_english_word(gloss) and is_recorded(gloss) else gloss
        for gloss in modelled
    )


def _is_english_word(gloss: str) -> bool:
    return gloss.casefold() in {"will", "may"} or bool(lemmas(gloss.casefold()))


def spells_a_number(keys: list[str], code: str) -> bool:
    return any(not key.isdecimal() and _is_numeral(key, code) for key in keys)


@lru_cache(maxsize=65536)
def _is_numeral(key: str, code: str) -> bool:
    if key.isdecimal():
        return True
    found = pieces(key, "" if language_for(code).tagged else code)
    is_date = key in MONTHS or key in WEEKDAYS or key in {"once", "twice", "thrice"}
    return key in _SCALES or (not is_date and any(piece.kind == VALUE for piece in found))
