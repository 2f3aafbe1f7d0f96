"""Particles are removed before alignment, unless a corpus gives one a sign every time."""

from collections.abc import Sequence

from translator.alignment import inseparable
from translator.tokens import SILENT, Glosses, Role, Token

Particles = dict[str, str]  # a particle's key -> its gloss

_MIN_USES = 3


def signed_particles(sentences: Sequence[tuple[list[Token], Glosses]]) -> Particles:
    keyed = [([t.key for t in tokens if t.key], glosses) for tokens, glosses in sentences]
    particles = {t.key for tokens, _ in sentences for t in tokens if t.role in SILENT}
    return {
        word: gloss for word, gloss in inseparable(keyed, _MIN_USES).items() if word in particles
    }


def restore(tokens: list[Token], particles: Particles) -> list[Token]:
    """`tokens`, with a word that will be signed ahead of each of those particles."""
    restored = []
    for token in tokens:
        if token.role in SILENT and (gloss := particles.get(token.key)):
            restored.append(Token(token.key, (gloss,), Role.FUNCTION, token.start, verbatim=True))
        restored.append(token)
    return restored
