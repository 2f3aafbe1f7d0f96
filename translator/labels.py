"""Glosses as plain words, for viewers who do not read a corpus's notation."""

import re
from functools import lru_cache

from translator.languages.english_words import lemmas

_EITHER = " / "
# The usual reading comes first. The others are used where they were said.
_POINTS = {
    "IX-1p": "I|me",
    "IX-2p": "you",
    "IX-3p": "he / she / it|he|she|it|him|her",
    "IX-1p-pl": "we|us",
    "IX-2p-pl": "you all",
    "IX-3p-pl": "they|them",
    "IX-loc": "there|here",
    "POSS-1p": "my|mine",
    "POSS-2p": "your|yours",
    "POSS-3p": "his / her / its|his|her|its|hers",
    "POSS-1p-pl": "our|ours",
    "POSS-2p-pl": "your|yours",
    "POSS-3p-pl": "their|theirs",
    "SELF-1p": "myself",
    "SELF-2p": "yourself",
    "SELF-3p": "himself / herself / itself|himself|herself|itself",
    "SELF-1p-pl": "ourselves",
    "SELF-2p-pl": "yourselves",
    "SELF-3p-pl": "themselves",
}
_READINGS = {gloss.casefold(): words.split("|") for gloss, words in _POINTS.items()}
_POINT = re.compile(r"(?:thumb-)?((?:ix|poss|self)-(?:[123]p(?:-pl)?|loc))(?:-[a-z\d]+)*")
_DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})
# Where "-er" would give no word, or the name of a thing: a cooker, a drawer.
_AGENTS = {"learn": "student", "cook": "chef", "law": "lawyer", "surgery": "surgeon"}
_AGENTS |= {"draw": "artist", "art": "artist", "science": "scientist", "fly": "pilot"}
_DEVICES = frozenset({"computer", "counter", "dryer", "drier", "mixer", "printer", "washer"})
_PERSONS = {"1p": " me", "2p": " you"}

# How a sign is made: its handshape, hand or place, repeated, in an arc, with wiggling fingers.
_MANNER = re.compile(
    r"^\([\w-]+\)(?=[A-Z#]|[a-z]+-[A-Z])|^(?:poss|loc|cl|lh|bh)-(?=[A-Z])|(?<=[A-Z]{3})wg$|"
    r"-PLUSPLUS$|(?:(?<=\w\w)|(?<=[^\x00-\x7f]))\+{2,}(?=$|-[a-z])"
)
_INFLECTION = re.compile(
    r"(?<=[A-Z]{2})(?:-(?:(?P<person>[123]p)|pl|arc|circle|distributive|recip|inceptive|indef))+$"
)
_SPELLED = re.compile(r"(?:fs-|ns-|nat-|#(?=[A-Z]))(.+)")
_LETTERS = re.compile(r"(?:[A-Z]|SCH)(?:\+(?:([A-Z])\1?|SCH))+")  # DGS: J+U+L+I
_GERMAN_NEGATION = re.compile(r"neg(?:alp)?-(?=[A-Z])")
_GERMAN_NEGATOR = re.compile(r"\b(?:NICHTS?|KEIN\w*|NEIN|NIE|KAUM)\b")
_COMPOUND = re.compile(r"(?:(?<=\w)|(?<=[)']))[+^]+(?=[\w(#'])")
_ALTERNATIVES = re.compile(r"[A-Z'-]{2,}(?:/[A-Z'-]{2,})+")
_HYPHEN = re.compile(r"(?:(?<=[A-Z]{2})|(?<=\b[AI]))-(?=[A-Z])")
_SENSE = re.compile(r"(?<=[A-Z])(?=\([a-z]+\)$)")


@lru_cache(maxsize=16384)
def label(gloss: str, said: str = "") -> str:
    """`gloss` in plain words, or "" if it is that already.

    `said` is the word that it stands for, or failing that the whole sentence. It chooses among
    the gloss's own readings, so a wrong one cannot put another meaning on the screen.
    """
    words = tuple(re.findall(r"[^\W\d]+", said.casefold()))
    text = _plain(gloss if gloss.isascii() else gloss.replace("＋", "+"), words)
    return "" if text.casefold() == gloss.casefold() else text


def readings(gloss: str) -> list[str]:
    """The plain words that `gloss` may stand for; none if it is a plain word itself."""
    return list(filter(None, label(gloss).split(_EITHER)))


def _plain(gloss: str, said: tuple[str, ...]) -> str:
    gloss = _MANNER.sub("", gloss) or gloss
    if (point := _POINT.fullmatch(gloss.casefold())) and point[1] in _READINGS:
        return _pointed(point[1], said)
    if gloss == "QMwg":
        return "?"
    if gloss == "FUTURE" and not {"will", "ll", "shall", "gonna"}.isdisjoint(said):
        return "future" if "future" in said else "will"
    if gloss == "SOMETHING/ONE" and "something" not in said:
        gloss = next((word.upper() for word in said if word in {"someone", "somebody"}), gloss)
    if negation := _GERMAN_NEGATION.match(gloss):
        rest = gloss[negation.end() :]
        return ("" if _GERMAN_NEGATOR.search(rest) else "nicht ") + _plain(rest, said)
    if _LETTERS.fullmatch(gloss):
        return gloss.replace("+", "")
    if inflection := _INFLECTION.search(gloss):
        return _plain(gloss[: inflection.start()], said) + _PERSONS.get(inflection["person"], "")
    *parts, last = _COMPOUND.split(gloss)
    if not parts:
        return _word(gloss, said)
    if not any(map(str.isalpha, gloss)):  # 1+1
        return gloss
    return _compound(" ".join(_plain(part, said) for part in parts), last, said)


def _compound(stem: str, last: str, said: tuple[str, ...]) -> str:
    if last == "AGENT":
        return _agent(stem, said)
    if last == "MOST":
        return f"most {stem}"
    if stem in {"any", "some", "every"} and last in {"ONE", "THING", "WHERE"}:
        return stem + last.lower()
    if last == "NEG":
        return _EITHER.join(f"not {reading}" for reading in stem.split(_EITHER))
    return f"{stem} {_plain(last, said)}".replace(" 's", "'s")


def _pointed(point: str, said: tuple[str, ...]) -> str:
    if point.startswith("ix-3p") and len(said) == 1 and said[0] in _DEMONSTRATIVES:
        return said[0]
    readings = _READINGS[point]
    heard = [reading for reading in readings if reading.casefold() in said]
    return heard[0] if len(heard) == 1 else readings[0]


def _word(gloss: str, said: tuple[str, ...]) -> str:
    if spelled := _SPELLED.fullmatch(gloss):
        return spelled[1]
    if _ALTERNATIVES.fullmatch(gloss):
        return _EITHER.join(_word(meaning, ()) for meaning in _meant(gloss.split("/"), said))
    text = _SENSE.sub(" ", _HYPHEN.sub(" ", gloss))
    return re.sub(r"\bi\b", "I", text.lower())


def _meant(meanings: list[str], said: tuple[str, ...]) -> list[str]:
    """Those of a sign's meanings that fit the words best: all, if nothing tells them apart."""
    heard = {*said, *(form for word in said for forms in lemmas(word).values() for form in forms)}

    def fit(meaning: str) -> tuple[int, int]:
        words = meaning.lower().split("-")
        found = sum(word in heard for word in words)
        return (found, found - len(words)) if words[0] in heard else (0, 0)

    best = max(map(fit, meanings))
    return [meaning for meaning in meanings if fit(meaning) == best]


def _agent(stem: str, said: tuple[str, ...]) -> str:
    """The one who does it: TEACH+AGENT is "teacher"."""
    if stem in _AGENTS:
        return _AGENTS[stem]
    root = stem.removesuffix("e")
    if "verb" in lemmas(stem):
        for noun in (root + "or", root + "er", stem + stem[-1] + "er"):
            if "noun" in lemmas(noun) and noun not in _DEVICES:
                return noun
    kin = (w for w in said if w.startswith(root) and w.endswith(("ist", "ian", "er", "or", "ant")))
    return next(kin, f"{stem} (person)")
