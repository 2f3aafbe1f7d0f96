"""What every language does with the words around a number."""

import re
from itertools import pairwise

from translator.tokens import NO_WORD, Role, Token

_CODE = re.compile("[0-9]{3,}")
_COUNTABLE = frozenset({Role.NOUN, Role.THING, Role.MEASURE, Role.PARTICLE})


def is_counted(token: Token) -> bool:
    return token.role is Role.NUMBER and not token.article


def mark_codes(tokens: list[Token], leads: re.Pattern[str], follows: re.Pattern[str]) -> None:
    """Find the figures that are no quantity, by the word before or after them."""
    lead = NO_WORD  # the last word, other than "is" or a colon
    for token, after in pairwise([*tokens, NO_WORD]):
        if _CODE.fullmatch(token.key):
            is_grouped = _CODE.fullmatch(after.key) and not token.key.endswith("00")  # 555 1234
            is_led = lead.is_code or is_grouped or leads.fullmatch(lead.key)
            counts = after.exact or after.role in _COUNTABLE
            token.is_code = bool(follows.fullmatch(after.key) or (is_led and not counts))
        is_link = token.role in {Role.FUNCTION, Role.STOP} or token.key == "是"
        if lead.is_code or not is_link:
            lead = token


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
