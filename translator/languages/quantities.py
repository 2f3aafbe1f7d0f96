"""What every language does with the words around a number."""

from itertools import pairwise

from translator.tokens import Role, Token


def is_counted(token: Token) -> bool:
    return token.role is Role.NUMBER and not token.article


def bind(tokens: list[Token], code: str) -> list[Token]:
    """Keep each number with its sign and unit, and apart from the next number."""
    words = [token for token in tokens if token.role is not Role.PARTICLE]
    for before, token, after in zip(words, words[1:], words[2:], strict=False):
        # Without its "or", "twenty or five" would be 25.
        if is_counted(before) and is_counted(after) and before.key[-1].isalnum():
            token.exact |= token.role not in {Role.NUMBER, Role.STOP}
    for before, token in pairwise(words):
        if (before.exact or is_counted(before)) and (token.exact or is_counted(token)):
            token.glued = True
            before.anchored |= before.exact and not before.glued and before.role is not Role.TIME
    for token in words:
        token.optional &= not token.exact
        if token.role is Role.NUMBER:
            token.language = code
    return tokens
