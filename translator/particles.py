"""Particles are removed before alignment, unless a corpus gives one a sign every time."""

from collections import defaultdict
from collections.abc import Sequence

from translator.tokens import SILENT, Glosses, Role, Token

Particles = dict[str, str]  # a particle's key -> its gloss

_MIN_USES = 3


def signed_particles(sentences: Sequence[tuple[list[Token], Glosses]]) -> Particles:
    keyed = [([t.key for t in tokens if t.key], glosses) for tokens, glosses in sentences]
    particles = {t.key for tokens, _ in sentences for t in tokens if t.role in SILENT}
    return {word: gloss for word, gloss in _inseparable(keyed).items() if word in particles}


def restore(tokens: list[Token], particles: Particles) -> list[Token]:
    """`tokens`, with a word that will be signed ahead of each of those particles."""
    restored = []
    for token in tokens:
        if token.role in SILENT and (gloss := particles.get(token.key)):
            restored.append(Token(token.key, (gloss,), Role.FUNCTION, token.start, verbatim=True))
        restored.append(token)
    return restored


def _inseparable(pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> dict[str, str]:
    """Each word that alone occurs in just the same pairs as a gloss. A small corpus needs this."""
    words, glosses = (_by_occurrences([pair[side] for pair in pairs]) for side in (0, 1))
    return {
        found[0]: glosses[numbers][0]
        for numbers, found in words.items()
        if len(numbers) >= _MIN_USES and len(found) == 1 and numbers in glosses
    }


def _by_occurrences(sentences: Sequence[Sequence[str]]) -> dict[tuple[int, ...], list[str]]:
    places = defaultdict(list)
    for number, sentence in enumerate(sentences):
        for item in sentence:
            places[item].append(number)
    items = defaultdict(list)
    for item, numbers in places.items():
        items[tuple(numbers)].append(item)
    return items
