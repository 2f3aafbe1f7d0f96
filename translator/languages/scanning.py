"""Text cut into runs of Han characters, words, figures, symbols and stops."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from translator.tokens import Role, Token

# NFKC would do this too, but it also turns 10² into 102.
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    **dict.fromkeys(map(ord, "’‘ʼ`´"), ord("'")),
    **dict.fromkeys(map(ord, "−–‐‑"), ord("-")),
    **dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff")),
    # The Chinese comma is never a thousands separator.
    ord("，"): ord("、"),
}
_SHAPES = re.compile(
    r"(?P<han>H+)"
    r"|(?P<figure>(?:(?<![9a])-)?\$?(?:(?<![9a.])\.)?9+(?:[-.,:/~]9+)*(?:%|a[a9]*)?)"
    r"|(?P<word>(?:a\.){2,}|a[am9]*(?:['-][a9][am9]*)*)"
    r"|(?P<symbol>[$%+]|(?<=9 )[-~/](?= 9))"
    r"|(?P<stop>--+|[.,:;?][.,:;? ]*)"
)


class Span(NamedTuple):
    kind: str  # a group of _SHAPES
    text: str
    start: int


def normalise(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_PLAIN_FORMS)


def scan(text: str) -> Iterator[Span]:
    """Quotes, brackets and emoji only separate; the caption still shows them."""
    for match in _SHAPES.finditer("".join(map(_shape, text))):
        yield Span(match.lastgroup or "", text[match.start() : match.end()], match.start())


def literal(span: Span) -> Token:
    """The token for a span that no language analyses further."""
    if span.kind == "stop":
        return Token("", (), Role.STOP, span.start, asks="?" in map(_shape, span.text))
    role = {"figure": Role.NUMBER, "symbol": Role.CONJUNCTION}.get(span.kind, Role.NAME)
    token = Token(span.text.casefold(), (span.text,), role, span.start)
    token.verbatim, token.exact = (
        role is not Role.NUMBER,
        span.kind == "symbol" and span.text != "&",
    )
    return token


def is_unspaced(character: str) -> bool:
    """Han characters and their full-width punctuation."""
    is_wide = unicodedata.east_asian_width(character) in {"W", "F"}
    return _shape(character) == "H" or (is_wide and unicodedata.category(character)[0] == "P")


@lru_cache(maxsize=16384)
def _shape(character: str) -> str:
    if character in "-.,:/~'%?":
        return character
    if character in "؟⁇⁈⁉‽﹖❓":
        return "?"
    if character in "!;。、…—()\n،।﹐﹔":
        return ";"
    if character == "〇" or unicodedata.name(character, "").startswith("CJK "):
        return "H"
    if character in "°℃℉‰№" or "\u3380" <= character <= "\u33df":  # units, such as ㎡
        return "%"
    category = unicodedata.category(character)
    if character in "&@" or (category == "Sm" and character != "|"):
        return "+"
    return "$" if category == "Sc" else {"L": "a", "M": "m", "N": "9"}.get(category[0], " ")
