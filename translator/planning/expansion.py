"""Made-up sentences: the corpus's, with one sign swapped for another of its part of speech."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from translator.languages import language_for
from translator.languages.plain import Language
from translator.languages.scanning import normalise
from translator.pairs import Pair
from translator.planning.scores import Usage
from translator.planning.transitions import Places
from translator.tokens import Glosses, Role, Token

MAX_EXPANSIONS = 100_000
_TAGGED_PAIRS = 5000
# Negations, modals, question words, numbers and the like hold a sentence's meaning together.
_OPEN_CLASSES = {Role.PERSON, Role.THING, Role.NOUN, Role.NAME, Role.TIME}
_OPEN_CLASSES |= {Role.VERB, Role.ADJECTIVE}


class Expansion(NamedTuple):
    glosses: Glosses
    original: Pair


def parts_of_speech(pairs: Sequence[Pair], code: str, places: Places) -> dict[str, Role]:
    """Of the placed signs that may be swapped: how the word is mostly tagged in their own texts."""
    language = language_for(code)
    roles: defaultdict[str, Counter[Role]] = defaultdict(Counter)
    for text, glosses in pairs[:: 1 + len(pairs) // _TAGGED_PAIRS] if language.tagged else ():
        for gloss, token in _words_of(glosses, text, language):
            if gloss in places:
                roles[gloss][Role.NEGATION if token.negative else token.role] += 1
    usual = {gloss: counts.most_common(1)[0][0] for gloss, counts in roles.items()}
    return {
        gloss: role
        for gloss, role in usual.items()
        if role in _OPEN_CLASSES and not language.negations(gloss)
    }


def published_expansions(
    pairs: Sequence[Pair], roles: dict[str, Role], usage: Usage
) -> Iterator[Expansion]:
    """Any sign of the same part of speech; past MAX_EXPANSIONS, only the most frequent ones."""
    slots = list(_slots(pairs, roles))
    each = max(1, MAX_EXPANSIONS // max(len(slots), 1))
    classes = _classes(roles, usage)
    swaps = (
        _swapped(pair, at, sign)
        for pair, at in slots
        for sign in classes[roles[pair.glosses[at]]][:each]
        if sign != pair.glosses[at]
    )
    return islice(swaps, MAX_EXPANSIONS)


def attested_expansions(
    pairs: Sequence[Pair], roles: dict[str, Role], usage: Usage
) -> Iterator[Expansion]:
    """Only a sign that the corpus has beside both its new neighbours, and the sentence lacks.

    Verbs stay, since the rest of the sentence depends on them.
    """
    classes = _classes(roles, usage)
    swaps = (
        _swapped(pair, at, sign)
        for pair, at in _slots(pairs, roles)
        if 0 < at < len(pair.glosses) - 1 and roles[pair.glosses[at]] is not Role.VERB
        for sign in classes[roles[pair.glosses[at]]]
        if (pair.glosses[at - 1], sign) in usage.joins
        and (sign, pair.glosses[at + 1]) in usage.joins
        and sign not in pair.glosses
    )
    return islice(swaps, MAX_EXPANSIONS)


def _words_of(glosses: Glosses, text: str, language: Language) -> list[tuple[str, Token]]:
    own = {language.fold(gloss): gloss for gloss in glosses}
    tokens = language.tag(normalise(text), lambda word: language.fold(word) in own)
    return [(own[token.key], token) for token in tokens if token.key in own]


def _slots(pairs: Sequence[Pair], roles: dict[str, Role]) -> Iterator[tuple[Pair, int]]:
    return ((pair, at) for pair in pairs for at, sign in enumerate(pair.glosses) if sign in roles)


def _classes(roles: dict[str, Role], usage: Usage) -> dict[Role, list[str]]:
    signs = sorted(roles, key=lambda sign: -usage.signs[sign])
    return {role: [sign for sign in signs if roles[sign] is role] for role in set(roles.values())}


def _swapped(pair: Pair, at: int, sign: str) -> Expansion:
    return Expansion((*pair.glosses[:at], sign, *pair.glosses[at + 1 :]), pair)
