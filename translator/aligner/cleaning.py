"""Sentences in, numbered words out. An unspaced script is cut into its characters."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from translator.aligner.compiled import Floats, Integers

_IDEOGRAPHS = "\u3005-\u3007\u3400-\u9fff\ua000-\ua48f\uf900-\ufaff\U00020000-\U0003ffff"
# Thai, Lao, Myanmar, Khmer, kana and bopomofo.
_UNSPACED_LETTERS = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff\u3105-\u312f"
_IDEOGRAPH_LENGTH = 2.5  # in letters; it matters only where a text mixes scripts
_BREAK, _APOSTROPHE, _FIRST_FORM = range(3)  # two that are no tokens; a break parts groups
_ACCENTS = re.compile("[\u0300-\u036f]")
_SAME_MARKS = str.maketrans("。、।؟،—–“”„«»「」『』‘’‚‹›'", ".,.?,--" + '"' * 15)


class Kind(IntEnum):
    MARK = 0
    WORD = 1  # or a number
    IDEOGRAPH = 2
    LETTER = 3  # of a script without spaces


@dataclass(frozen=True, slots=True)
class Text:
    words: list[str]  # cleaned; a word's number is its place here
    spellings: list[str]  # each word's commonest
    kinds: Integers  # of each word
    tokens: Integers  # the running text, as word numbers
    joined: NDArray[np.bool_]  # whether a token may form a group with the one before
    elided: NDArray[np.bool_]  # whether only an apostrophe parts it from the one before
    starts: Integers  # each sentence's first token, and the end
    lengths: Floats  # of each sentence

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def sentences(self) -> Integers:
        """The sentence of each token."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))


def clean(word: str) -> str:
    """Without case or accents, and with one form for each digit and each kind of mark."""
    if word.isdecimal():
        return "".join(str(unicodedata.decimal(digit)) for digit in word)
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", word.casefold())).translate(_SAME_MARKS)


def index(sentences: Sequence[str]) -> Text:
    numbers: dict[str, int] = defaultdict(
        count(_FIRST_FORM).__next__, {" ": _BREAK, "": _APOSTROPHE}
    )
    running: list[int] = []
    ends = [0]
    split = _token_pattern().findall
    for sentence in sentences:
        running.append(_BREAK)
        running.extend(map(numbers.__getitem__, split(unicodedata.normalize("NFKC", sentence))))
        ends.append(len(running))
    spelt, forms = np.array(running), list(numbers)

    cleaned: dict[str, int] = {}
    spellings: list[str] = []
    word_of = np.zeros(len(forms), np.int64)
    by_use = np.argsort(-np.bincount(spelt)[_FIRST_FORM:], kind="stable") + _FIRST_FORM
    for form in by_use.tolist():
        word_of[form] = cleaned.setdefault(clean(forms[form]), len(cleaned))
        if len(spellings) < len(cleaned):
            spellings.append(forms[form])
    kinds = np.array([_kind(spelling) for spelling in spellings], np.int64)

    places = np.flatnonzero(spelt >= _FIRST_FORM)
    tokens, starts = word_of[spelt[places]], np.searchsorted(places, ends)
    unspaced, mark = kinds[tokens] >= Kind.IDEOGRAPH, kinds[tokens] == Kind.MARK
    joined = (spelt[places - 1] != _BREAK) & ~mark & ~np.roll(mark, 1)
    joined &= unspaced == np.roll(unspaced, 1)
    sizes = np.where(kinds == Kind.IDEOGRAPH, _IDEOGRAPH_LENGTH, [len(word) for word in cleaned])
    lengths = np.diff(np.append(0.0, np.cumsum(sizes[tokens]))[starts]) + 1
    elided = spelt[places - 1] == _APOSTROPHE
    return Text(list(cleaned), spellings, kinds, tokens, joined, elided, starts, lengths)


@cache
def _token_pattern() -> re.Pattern[str]:
    # `\w` leaves out the vowel signs of many scripts.
    signs = "".join(c for c in map(chr, range(0x300, 0x3100)) if unicodedata.category(c)[0] == "M")
    unspaced = _IDEOGRAPHS + _UNSPACED_LETTERS
    letters = rf"[^\W\d_{unspaced}]"
    return re.compile(
        r"(?<=\w['’])(?=\w)"  # an apostrophe within a word gives an empty match
        rf"|{letters}+(?:[{signs}]+{letters}*)*|\d+|[{unspaced}][{signs}]*"
        rf"|(?<=[{unspaced}]) "
        r"|(?<!\w)['’]|[^\w\s'’\u00ad\u200b-\u200f\ufeff]"  # marks, but nothing invisible
    )


def _kind(spelling: str) -> Kind:
    if not spelling[0].isalnum():
        return Kind.MARK
    if spelling[0] < "\u0e01" or spelling.isdecimal():
        return Kind.WORD
    if re.match(f"[{_IDEOGRAPHS}]", spelling):
        return Kind.IDEOGRAPH
    return Kind.LETTER if re.match(f"[{_UNSPACED_LETTERS}]", spelling) else Kind.WORD
