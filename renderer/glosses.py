"""How glosses are spelled: which spellings mean the same, and how a viewer should read them."""

import re
import unicodedata
from functools import cache
from typing import Any

# The NCSLGR corpus names ASL signs by how they are made: pointing, or a verb and "person".
# Viewers, and the makers of clips, use the English words.
_ENGLISH = {
    "ix 1p": "I / me",
    "ix 2p": "you",
    "ix 3p": "he / she / it",
    "ix 1p pl": "we / us",
    "ix 2p pl": "you all",
    "ix 3p pl": "they / them",
    "ix loc": "there",
    "poss 1p": "my / mine",
    "poss 2p": "your / yours",
    "poss 3p": "his / her / its",
    "poss 1p pl": "our / ours",
    "poss 2p pl": "your / yours",
    "poss 3p pl": "their / theirs",
    "self 1p": "myself",
    "self 2p": "yourself",
    "self 3p": "himself / herself / itself",
    "self 1p pl": "ourselves",
    "self 2p pl": "yourselves",
    "self 3p pl": "themselves",
    "teach+agent": "teacher",
    "learn+agent": "student",
    "interpret+agent": "interpreter",
    "qmwg": "?",
}
_ALSO_ABBREVIATIONS = {"it", "us"}  # a clip of that name may well show IT or the US
_POINTING_MANNER = re.compile(r"^thumb | (arc|circle|\d)$")
_WORD_BREAK = re.compile(r"[\s_]+|(?<=[^\W\d])-(?=\w)")
# A handshape before the gloss, the mark of a loan sign, wiggling fingers, and repetition.
_MANNER = re.compile(r"^\([\w-]+\)(?=[A-Z#])|^#(?=[A-Z])|(?<=[A-Z]{3})wg$|(?<=\w\w)\+\+$")
_REPEATED_CHARACTER = re.compile(r"(?<=[^\x00-\x7f])\+\+$")
_SPELLED = re.compile(r"\b(fs|ns)-(?=\w)")
_EITHER = re.compile(r"[A-Z-]{2,}(/[A-Z-]{2,})+")
_PLACE = re.compile(r"(.+)\(地名\)")


def exact_key(name: str) -> str:
    """Equal for names that differ in letter case, width, or what parts their words."""
    return _WORD_BREAK.sub(" ", unicodedata.normalize("NFKC", name).casefold()).strip()


def loose_key(name: str) -> str:
    """Equal also across Chinese scripts, word spacing and closing punctuation."""
    key = re.sub(r"(?<!\d) | (?!\d)", "", exact_key(name))
    key = key.rstrip("?!.。") or key
    # Towards Traditional, because Simplified merges words: 麵 (noodles) would find 面 (face).
    return key if key.isascii() else str(_to_traditional().convert(key))


def without_place_label(name: str) -> str | None:
    """高雄 for 高雄(地名). Any other bracket warns of a second sense: 黃(姓) is not yellow."""
    place = _PLACE.fullmatch(unicodedata.normalize("NFKC", name))
    return place[1] if place else None


def spellings(gloss: str) -> list[str]:
    """The names under which a clip of `gloss` may be filed, best first."""
    if english := _english(gloss):
        return [gloss, *(word for word in english.split(" / ") if word not in _ALSO_ABBREVIATIONS)]
    bare = _without_manner(gloss)
    return list(dict.fromkeys([gloss, bare, *(bare.split("/") if _EITHER.fullmatch(bare) else ())]))


def readable(gloss: str) -> str:
    """The gloss without the notation that only linguists read."""
    if english := _english(gloss):
        return english
    text = _SPELLED.sub("", _without_manner(gloss))
    text = re.sub(r"^(.+)\+NEG$", r"NOT \1", text)
    text = re.sub(r"(?<=[A-Z])\+AGENT$", " (person)", text)
    text = re.sub(r"(?<=[A-Z])(?=\([a-z]+\)$)", " ", text)
    text = re.sub(r"(?<=[A-Z]{2})/(?=[A-Z]{2})", " / ", text)
    return re.sub(r"(?<=[A-Z])[-+^](?=[A-Z])", " ", text)


def _english(gloss: str) -> str | None:
    return _ENGLISH.get(_POINTING_MANNER.sub("", exact_key(gloss)))


def _without_manner(gloss: str) -> str:
    return _REPEATED_CHARACTER.sub("", _MANNER.sub("", gloss))


@cache
def _to_traditional() -> Any:
    from opencc import OpenCC

    return OpenCC("s2tw")
