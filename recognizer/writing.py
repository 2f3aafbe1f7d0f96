"""Heard words as text: their spacing, and Taiwan's Traditional characters."""

import re
from bisect import bisect
from collections.abc import Sequence
from functools import cache

from recognizer.spelling import HAN, converter

_UNSPACED = re.compile(rf"[{HAN}\u3000-\u303f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65]")
_HAN_RUN = re.compile(rf"[{HAN}]+")
# Big5 files these under rare characters, but Taiwan writes them.
_ALSO_TRADITIONAL = frozenset("庄涂痴厘")
# Big5 files these under common characters, but they are nearly always Simplified.
_ALSO_SIMPLIFIED = re.compile("(?<=[什怎这那多要這])么|(?<![茶窗])几")
# What was written, then what OpenCC would make of it. Taiwan writes both, so neither is wrong.
_AS_GOOD = frozenset({"台臺", "了瞭", "岩巖", "污汙", "念唸", "痴癡"})
_AS_GOOD_UNLESS_SIMPLIFIED = frozenset(
    {"周週", "布佈", "占佔", "注註", "托託", "游遊", "志誌", "采採", "伙夥", "回迴", "向嚮", "家傢"}
)
_SURNAME = re.compile(
    "[范于余游郁涂朴岳](?=先生|小姐|太太|老[师師]|同[学學]|[医醫][生师師]|教授|[经經]理)|(?<=姓)."
)
_EVERYDAY_FORMS = str.maketrans("臺溼", "台濕")


def join_words(words: Sequence[str]) -> str:
    """With a space between two words, unless either side is Han or full-width punctuation."""
    text: list[str] = []
    for word in filter(None, words):
        if text and not (_UNSPACED.match(text[-1][-1]) or _UNSPACED.match(word)):
            text.append(" ")
        text.append(word)
    return "".join(text)


def traditional(text: str) -> str:
    """The same words, as long as `text`, from Simplified, Traditional or mixed characters.

    Characters such as 后 and 面 belong to both scripts. Each is taken to be in the script of the
    nearest character that belongs to only one.
    """
    scripts = {at: script for at, c in enumerate(text) if (script := _script_of(c))}
    scripts |= {match.start(): "simplified" for match in _ALSO_SIMPLIFIED.finditer(text)}
    places = sorted(scripts)
    surnames = {match.start() for match in _SURNAME.finditer(text)}
    written = list(text)
    for run in _HAN_RUN.finditer(text):
        for at, new in enumerate(_converted(run[0]), run.start()):
            old = text[at]
            if new == old or old + new in _AS_GOOD or (at in surnames and at not in scripts):
                continue
            after = bisect(places, at)
            near = places[max(0, after - 1) : after + 1]
            script = scripts[min(near, key=lambda place: abs(place - at))] if near else None
            if script == "simplified" or (
                not script and old + new not in _AS_GOOD_UNLESS_SIMPLIFIED
            ):
                written[at] = new
    return "".join(written)


def _converted(run: str) -> str:
    # OpenCC knows its phrases in Simplified characters only.
    plain = "".join(_simplified(character) for character in run)
    converted = str(converter("s2tw").convert(plain)).translate(_EVERYDAY_FORMS)
    return converted if len(converted) == len(run) else run


@cache
def _simplified(character: str) -> str:
    return str(converter("tw2s").convert(character))


@cache
def _script_of(character: str) -> str | None:
    """The one script that has the character. Variants that Taiwan avoids count as Simplified."""
    if not _HAN_RUN.match(character) or character in _ALSO_TRADITIONAL:
        return None
    common = b"\xa4\x40" <= character.encode("cp950", "replace") <= b"\xc6\x7e"  # Big5's level 1
    if not common and converter("s2tw").convert(character) != character:
        return "simplified"
    return "traditional" if _simplified(character) != character else None
