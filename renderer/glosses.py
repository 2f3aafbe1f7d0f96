"""How glosses are spelled: which spellings mean the same, and so find the same clip."""

import re
import unicodedata
from functools import cache
from typing import Any

# ASL points where English has pronouns, so all the words of a row are one sign.
# "it" and "us" are missing, because a clip of that name may well show IT or the US.
_POINTS = {
    "ix 1p": "i me",
    "ix 2p": "you",
    "ix 3p": "he she him",
    "ix 1p pl": "we",
    "ix 2p pl": "you_all",
    "ix 3p pl": "they them",
    "ix loc": "there",
    "poss 1p": "my mine",
    "poss 2p": "your yours",
    "poss 3p": "his her its hers",
    "poss 1p pl": "our ours",
    "poss 2p pl": "your yours",
    "poss 3p pl": "their theirs",
    "self 1p": "myself",
    "self 2p": "yourself",
    "self 3p": "himself herself itself",
    "self 1p pl": "ourselves",
    "self 2p pl": "yourselves",
    "self 3p pl": "themselves",
}
_OTHER_POINTS = {"here", "this", "that", "these", "those"}
_POINTING_MANNER = re.compile(r"^(\([\w ]+\))?(thumb )?|( (arc|circle|honorific|\d))+$")
_WORD_BREAK = re.compile(r"[\s_]+|(?<=[^\W\d])-(?=\w)")
# The label of a name, or of signs made together, may be another word: BILL, 人+人, E+R, #US.
_NOT_ITS_LABEL = re.compile(r"\b(fs|ns)-|[^\x00-\x7f][+＋]+[^+＋]|^\w\+\w|^#..$")
_DIRECTION = re.compile(r"[左右東东西]|\b(left|right|(north|south)?(east|west)(ern)?)\b")
_PLACE = re.compile(r"(.+)\(地名\)")


def exact_key(name: str) -> str:
    """Equal for names that differ in letter case, width, or what parts their words."""
    return _WORD_BREAK.sub(" ", unicodedata.normalize("NFKC", name).casefold()).strip()


def loose_key(name: str) -> str:
    """Equal also across Chinese scripts, word spacing, apostrophes and closing punctuation."""
    key = re.sub(r"(?<!\d) | (?!\d)", "", exact_key(name)).replace("’", "'")
    key = key.rstrip("?!.。") or key
    # Towards Traditional, because Simplified merges words: 麵 (noodles) would find 面 (face).
    return key if key.isascii() else str(_to_traditional().convert(key))


def without_place_label(name: str) -> str | None:
    """高雄 for 高雄(地名). Any other bracket warns of a second sense: 黃(姓) is not yellow."""
    place = _PLACE.fullmatch(unicodedata.normalize("NFKC", name))
    return place[1] if place else None


def names_a_direction(name: str) -> bool:
    """Whether a sign of this name may point one way, so that its mirror image is another word."""
    return bool(_DIRECTION.search(exact_key(name)))


def spellings(gloss: str, label: str = "") -> list[str]:
    """The names under which a clip of `gloss` may be filed, best first.

    The label has shed the gloss's notation, and holds only the meanings that were meant.
    """
    words = _POINTS.get(_POINTING_MANNER.sub("", exact_key(gloss)), "").split()
    if words and label not in _OTHER_POINTS:
        return [gloss, *sorted(words, key=lambda word: word != label.casefold())]
    if not label or _NOT_ITS_LABEL.search(gloss):
        return [gloss]
    # Within a compound, "a / b c" might be "a c" or "b c".
    is_unclear = " / " in label and re.search(r"[+^]\w", gloss)
    return [gloss] if is_unclear else [gloss, *label.split(" / ")]


@cache
def _to_traditional() -> Any:
    from opencc import OpenCC

    return OpenCC("s2tw")
