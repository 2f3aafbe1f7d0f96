"""A translation beside its text: each word as it was written, and the signs that it became."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from translator.markers import mark
from translator.search.decoder import Result
from translator.tokens import Token
from translator.utterance import Utterance

# A stop inside a figure or an address is part of it: 3.5, 1,000, 3:05.
_PUNCTUATION = re.compile(r"[,.:;!?]+(?![A-Za-z\d])|[，。、：；！？…\n]+")
_WITHIN_A_WORD = re.compile(r"[A-Za-z][A-Za-z']")
_AROUND = " \t\"'“”‘’()（）「」『』《》[]—"


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    signs: tuple[int, ...] = ()  # positions in the utterance; none if the word was left out
    approved: bool = False  # a whole row of a phrasebook, which does not say what became what


@dataclass(frozen=True, slots=True)
class Traced:
    utterance: Utterance
    words: tuple[Word, ...]  # in the text's order


def trace(text: str, normalised: str, result: Result) -> Traced:
    signs_at: dict[int, set[int]] = {0: set()}
    said_at: dict[int, str] = {}
    for token, signs in _tokens(result):
        start = _word_start(normalised, token.start)
        signs_at.setdefault(start, set()).update(signs)
        said_at.setdefault(start, token.said)
    words: list[Word] = []
    owed: dict[str, tuple[int, ...]] = {}  # the "up" of "pick it up" is yet to come
    for start, end in pairwise([*sorted(signs_at), len(normalised)]):
        own, *others = (part.strip(_AROUND) for part in _PUNCTUATION.split(normalised[start:end]))
        linked, (head, _, tail) = tuple(sorted(signs_at[start])), own.rpartition(" ")
        if head and tail.casefold() in owed:
            words += Word(head, linked), Word(tail, owed.pop(tail.casefold()))
        elif own or linked:  # punctuation is no word, unless a sign stands for it
            words.append(Word(own or normalised[start:end].strip(), linked))
        words += map(Word, filter(None, others))
        verb, _, particle = said_at.get(start, "").partition(" ")
        if particle and verb == own.casefold():
            owed[particle] = linked
    return Traced(Utterance(text, *mark(result)), tuple(words))


def _tokens(result: Result) -> Iterator[tuple[Token, range]]:
    """Each with the positions of its signs."""
    position = 0
    for piece in result.pieces:
        tokens = piece.menu.stretch.tokens
        signed: dict[int, range] = {}
        for option, signs in zip(piece.run.options, piece.signs, strict=False):
            own = range(position, position := position + len(signs))
            signed |= dict.fromkeys(range(option.first, option.end), own)
        yield from ((token, signed.get(at, range(0))) for at, token in enumerate(tokens))


def _word_start(text: str, start: int) -> int:
    """The two tokens of "don't" are one word."""
    while start > 0 and _WITHIN_A_WORD.fullmatch(text[start - 1 : start + 1]):
        start -= 1
    return start
