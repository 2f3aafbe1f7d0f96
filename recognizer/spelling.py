"""When two spellings are the same spoken words."""

import re
import unicodedata
from functools import cache

from opencc import OpenCC

Spelling = tuple[str, ...]

HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_PIECE = re.compile(rf"[{HAN}]|[^\s{HAN}]+")
_STOPS = '.,;:!?"“”‘’()…。、「」『』《》〈〉【】—¿¡'


@cache
def converter(name: str) -> OpenCC:
    return OpenCC(name)


@cache
def _fold(piece: str) -> str:
    return piece if piece.isascii() else str(converter("t2s").convert(piece))


def spelling(text: str) -> Spelling:
    """The words and Chinese characters of `text`, whatever its case, width and punctuation."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    pieces = (piece.strip(_STOPS) for piece in _PIECE.findall(plain))
    return tuple(filter(None, pieces))


def simplified(pieces: Spelling) -> Spelling:
    return tuple(map(_fold, pieces))


def differ_only_in_script(first: Spelling, second: Spelling) -> bool:
    """乾 and 幹 are both 干 in Simplified script, but they are not each other."""
    return all(a in (b, _fold(b)) or b == _fold(a) for a, b in zip(first, second, strict=True))
