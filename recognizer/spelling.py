"""When two spellings are the same spoken words."""

import re
import unicodedata
from functools import cache

from opencc import OpenCC

_HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_PIECE = re.compile(rf"[{_HAN}]|[^\s{_HAN}]+")
_STOPS = '.,;:!?"“”‘’()…。、「」『』'


@cache
def _to_simplified() -> OpenCC:
    return OpenCC("t2s")


@cache
def _fold(piece: str) -> str:
    return piece if piece.isascii() else str(_to_simplified().convert(piece))


def spelling(text: str) -> tuple[str, ...]:
    """The words and Chinese characters of `text`, whatever its case, script and punctuation."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    pieces = (piece.strip(_STOPS) for piece in _PIECE.findall(plain))
    return tuple(_fold(piece) for piece in pieces if piece)
