"""The guard on meaning: which words must be signed, and which glosses may stand for them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product

from translator.denial import Denial, denial, opposite
from translator.languages.plain import Language, is_unit
from translator.numbers.comparing import agree, row_of, values
from translator.numbers.reading import (
    OTHER,
    VALUE,
    Piece,
    Pieces,
    pieces,
    quantities,
)
from translator.numbers.units import HAN_COUNTERS, MINUS
from translator.tokens import DENIABLE, Glosses, Role, Token

_EXISTENCE = frozenset("有是")
_UNSIGNED = frozenset(f"{HAN_COUNTERS}这一".replace("人", ""))
_DIGIT = re.compile(r"\d")
_VARIANT_NUMBER = re.compile(r"(?<=[a-z])\d+[a-z]?$")  # AUTO1A is a form of AUTO, and no number
_GAP = (Piece(OTHER, ""),)


def must_be_signed(token: Token) -> bool:
    """Whether it is a negation, a name, or a part of a number, time, date or amount."""
    return token.negative or token.role is Role.NAME or _counts(token)


def keeps_meaning(tokens: Sequence[Token], glosses: Glosses, language: Language) -> bool:
    """Whether these folded glosses may stand for this run of adjacent tokens.

    They must hold its negations, values, units and names, and add no negation or value. The
    answer depends on how the tokens were tagged in their sentence, not on their keys alone.
    """
    words = [_folded(token.copy, language) for token in tokens]
    if tuple(chain.from_iterable(words)) == tuple(glosses):
        return True
    if not any(_DIGIT.search(word) for copy in words for word in copy):
        said = set(chain(*words))
        glosses = tuple(
            stem if number.isdecimal() and stem in said else _VARIANT_NUMBER.sub("", gloss)
            for gloss in glosses
            for stem, _, number in [gloss.rpartition("-")]  # NURSE-1
        )
    return (
        _keeps_negations(tokens, words, glosses, language)
        and _keeps_quantities(tokens, words, glosses, language)
        and _keeps_names(tokens, words, glosses)
    )


def _counts(token: Token) -> bool:
    return token.exact or (token.role is Role.NUMBER and not token.article)


@lru_cache(maxsize=65536)
def _folded(words: Glosses, language: Language) -> Glosses:
    return tuple(map(language.fold, words))


@lru_cache(maxsize=65536)
def _denial(words: Glosses, language: Language) -> Denial:
    found = [denial(word, language) for word in words]
    negations, *sets = zip(*found, strict=True) if found else [()] * len(Denial._fields)
    return Denial(sum(negations), *(frozenset[str]().union(*column) for column in sets))


def _keeps_negations(
    tokens: Sequence[Token], words: list[Glosses], glosses: Glosses, language: Language
) -> bool:
    signed = _denial(glosses, language)
    if not any(token.negative for token in tokens):
        said_too = set(chain(*words))
        turned = any(
            opposite(word) in glosses for word in said_too if opposite(word) not in said_too
        )
        return not (signed.negations or turned)
    negations = 0
    said: set[str] = set()
    denied: set[str] = set()
    pending = False  # a negator is waiting for the word that it denies
    for token, copy in zip(tokens, words, strict=True):
        # 不 想 is one token, and one word to the table of synonyms.
        word = _denial((language.separator.join(copy),) if token.negative else copy, language)
        said |= word.says
        if token.negative:
            negations += max(1, word.negations)
            denied |= word.needs - word.unable if "能" in signed.says else word.needs
            pending = token.role is Role.NEGATION
        elif pending and token.role in DENIABLE:
            if word.says - _EXISTENCE and not signed.says - _EXISTENCE:
                return False  # 不 去 is more than 不
            pending = False
    if negations != signed.negations:
        return False
    if "".join(glosses).isascii() != "".join(chain(*words)).isascii() and not language.separator:
        # Glosses in another language can only be seen to say more than "not", or not to.
        return bool(said - _EXISTENCE) >= bool(signed.denies) and bool(signed.says) >= bool(
            denied - _EXISTENCE
        )
    return denied <= signed.says and signed.denies <= said


def _keeps_quantities(
    tokens: Sequence[Token], words: list[Glosses], glosses: Glosses, language: Language
) -> bool:
    code = "" if language.tagged else language.code
    row = row_of(glosses, code)
    counted = [copy for token, copy in zip(tokens, words, strict=True) if _counts(token)]
    if not counted and all(piece.kind != VALUE and piece.text != MINUS for piece in row):
        return True
    signed = quantities(row, code)
    for spoken in _readings(tokens, words, code):
        if agree(spoken, signed, code) if counted else values(spoken) == values(signed):
            break
    else:
        return False
    return all(_keeps_rest(copy, glosses, language) for copy in counted)


def _keeps_rest(copy: Glosses, glosses: Glosses, language: Language) -> bool:
    """What no table of units lists must be spelled: 下 in 下星期二, "past" in "half past"."""
    code = "" if language.tagged else language.code
    own = row_of(copy, code)
    rest = [piece.text for piece in own if piece.kind == OTHER]
    if len(rest) == len(own):
        if code and not is_unit(copy[0].casefold()):
            # It parts two numbers, as BIS does for the "und" of "zwischen drei und acht".
            return any(piece.kind == OTHER for piece in row_of(glosses, code))
        rest = list(copy)
    says = _denial(glosses, language).says
    return all(_is_said(word, says, glosses, language) for word in rest)


def _is_said(word: str, says: frozenset[str], glosses: Glosses, language: Language) -> bool:
    if language.tagged and word.isascii() and word.isalpha():  # a stem would take HARD for "hardly"
        return any(word in re.split("[^a-z]", gloss) for gloss in glosses)
    needed = denial(word, language).says
    return needed - _UNSIGNED <= says if needed else word in "".join(glosses) or word == "个"


def _readings(tokens: Sequence[Token], words: list[Glosses], code: str) -> Iterator[Pieces]:
    """With and without each number or unit that need not be signed."""
    choices = []
    for token, copy in zip(tokens, words, strict=True):
        own = row_of(copy, code) or _GAP
        if token.role is Role.PARTICLE and token.key in {"a", "an"}:
            own = pieces("one")
        if token.key == "o'clock":
            choices.append([own, pieces("time")])  # TIME SEVEN
        elif _counts(token) or all(piece.kind == OTHER for piece in own):
            choices.append([own])
        else:
            choices.append([own, _GAP])
    for choice in product(*choices):
        yield quantities(tuple(chain.from_iterable(choice)), code)
        if not code:  # 星期三 十 點 has no 三十
            yield tuple(piece for own in choice for piece in quantities(own))


def _keeps_names(tokens: Sequence[Token], words: list[Glosses], glosses: Glosses) -> bool:
    at = 0
    for token, copy in zip(tokens, words, strict=True):
        for part in copy if token.role is Role.NAME else ():
            match = _spelled(part).search(" ".join(glosses), at)
            if not match:
                return False
            at = match.end()
    return True


@lru_cache(maxsize=4096)
def _spelled(name: str) -> re.Pattern[str]:
    """JOHN, fs-JOHN or J-O-H-N, but not JOHNSON."""
    letters = "[ +-]?".join(map(re.escape, name))
    return re.compile(rf"(?<![a-z\d]){letters}(?![a-z\d])")
