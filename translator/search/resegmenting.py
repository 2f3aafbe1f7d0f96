"""A rare word in the signs that a corpus has: under another of their names, or cut into parts."""

from collections.abc import Iterator, Mapping

from translator.counts import ALL, NO_ROW, UNSIGNED
from translator.labels import readings
from translator.languages.chinese_words import AFFIXES
from translator.languages.plain import Language
from translator.languages.scanning import is_unspaced
from translator.model import Model
from translator.numbers.foreign import plain_letters
from translator.tokens import Glosses, Token

_MAX_CHARACTERS = 32
_MAX_IN_THREE = 6  # Han characters
_MIN_LETTERS = 3


def aliases_of(spellings: Mapping[str, str]) -> dict[str, str]:
    """Each plain name of a gloss, with the gloss: "city" and "community" for CITY/COMMUNITY."""
    named = ((name, key) for key, gloss in spellings.items() for name in readings(gloss))
    return {name.casefold().replace(" ", "-"): key for name, key in named}


def by_alias(token: Token, model: Model) -> Iterator[Glosses]:
    for word in dict.fromkeys([token.key, token.said]):
        for gloss in (model.aliases.get(word), plain_letters(word)):
            if gloss and gloss != token.key and gloss in model.counts.adjacent:
                yield (model.spellings[gloss],)


def in_parts(word: str, model: Model, language: Language) -> Iterator[Glosses]:
    """Parts that spell all of the word but an affix. What only resembles it is never offered."""

    def is_sign(part: str) -> bool:
        return language.fold(part) in model.counts.adjacent

    is_han = is_unspaced(word[0])
    shortest = 1 if is_han else _MIN_LETTERS
    for cut in range(shortest, len(word) - shortest + 1) if len(word) < _MAX_CHARACTERS else ():
        head, tail = word[:cut], word[cut:]
        for known, other in (head, tail), (tail, head):
            if is_han and len(known) >= 2 >= len(other) and is_sign(known):
                yield head, tail  # the other part is written, if it has no sign
        for first in _as_part(head, model, language):
            yield from filter(None, (first + rest for rest in _as_part(tail, model, language)))
        for second in range(1, len(tail)) if is_han and len(word) <= _MAX_IN_THREE else ():
            if all(map(is_sign, parts := (head, tail[:second], tail[second:]))):
                yield parts


def _as_part(part: str, model: Model, language: Language) -> Iterator[Glosses]:
    key = language.fold(part)
    if key in model.counts.adjacent:
        yield (model.spellings[key],)
    row = model.counts.phrases.get(key, NO_ROW)
    uses = row.get(ALL, 0)
    for gloss, count in row.items():  # 房 is signed 房子
        if key in gloss != key and gloss in model.spellings and count >= max(2, 0.3 * uses):
            yield (model.spellings[gloss],)
    if key in AFFIXES or (len(key) == 1 and row.get(UNSIGNED, 0) >= max(3, 0.6 * uses)):
        yield ()
