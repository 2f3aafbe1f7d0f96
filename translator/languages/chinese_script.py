"""Traditional and Simplified characters. Every conversion keeps a text's length."""

from functools import cache, lru_cache

from opencc import OpenCC

# Simplified script merges each of these with a word of another meaning.
_DISTINCT = frozenset("麵髮乾鬆")
# OpenCC prefers the official forms; the sign dictionary, like most people, writes these.
_EVERYDAY_FORMS = str.maketrans("臺溼巖", "台濕岩")


@cache
def _converter(name: str) -> OpenCC:
    return OpenCC(name)


def _convert(name: str, text: str) -> str:
    converted: str = _converter(name).convert(text)
    return converted if len(converted) == len(text) else text


def simplified(text: str) -> str:
    return _convert("tw2s", text)


def traditional(text: str) -> str:
    """A run of Han characters as Taiwan writes it. Traditional text stays as it was typed."""
    if in_big5(text) and simplified(text) != text:
        return text
    return _convert("s2tw", text).translate(_EVERYDAY_FORMS)


def in_big5(text: str) -> bool:
    """Big5 holds the Traditional characters, and none that is only Simplified."""
    return b"?" not in text.encode("cp950", "replace")


@lru_cache(maxsize=65536)
def key_of(word: str) -> str:
    return word if word in _DISTINCT else simplified(word).casefold()
