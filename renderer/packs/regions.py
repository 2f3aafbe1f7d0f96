"""Regional variants of a sign: the one spelling under which a region is stored."""

import re
import unicodedata

_SPELLINGS = {
    "north": re.compile(r"n|north(ern)?|北[部方區区]?|[台臺]北"),
    "south": re.compile(r"s|south(ern)?|南[部方區区]?|[台臺]南"),
    "": re.compile(r"[-–—]*|n/a|all|any|both|none|通用|全[國国台臺]|南北"),
}


def region_name(text: str) -> str:
    """`N`, `North` and 北部 are "north". Any other region is itself, and everywhere is empty."""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。")
    return next((name for name, usual in _SPELLINGS.items() if usual.fullmatch(plain)), plain)
