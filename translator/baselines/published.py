"""Which words the published model translates."""

from translator.meaning import must_be_signed
from translator.stretches import Stretch
from translator.tokens import Role, Token

_FUNCTION_WORDS = frozenset({Role.STOP, Role.PARTICLE, Role.FUNCTION, Role.PREPOSITION})


def is_content(token: Token) -> bool:
    """Whether it is a primary or secondary unit: no function word, and no classifier."""
    is_light = token.role in _FUNCTION_WORDS or token.article
    return bool(token.copy) and (must_be_signed(token) or not is_light)


def components(stretch: Stretch) -> list[list[Token]]:
    """The primary units. One of several words is a phrase fragment."""
    units = ([token for token in unit.tokens if is_content(token)] for unit in stretch.units)
    return [unit for unit in units if unit]
