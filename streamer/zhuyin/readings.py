"""Zhuyin for captions, for readers who do not yet know every character.

Children learn from it, so the readings are Taiwan's, and a doubtful one is left out.
"""

import re
from collections.abc import Iterator
from functools import cache

import rjieba
from pypinyin.constants import PINYIN_DICT
from pypinyin.style.bopomofo import converter

from recognizer.pinyin import sounds_of, syllables
from recognizer.polyphones import COMMON
from recognizer.spelling import HAN, simplified
from streamer.zhuyin import contexts, words

_RUN = re.compile(f"[{HAN}]+")
_WORD = re.compile("|".join(sorted(words.WORDS, key=len, reverse=True)))
_FIGURE = re.compile(r"\d")
# The segmenter's tags for what the particle follows: verbs and adjectives, or words of manner.
_BEFORE_PARTICLE = {"得": ("v", "vn", "a", "ad", "zg"), "地": ("a", "ad", "z", "i", "l")}
_REACH = 12  # characters on each side that a rule may look at


def zhuyin(text: str) -> list[str]:
    """A reading for each code point of `text`, empty where there is none or it is in doubt."""
    readings = [""] * len(text)
    plain = "".join(simplified(tuple(text)))
    scene = _FIGURE.sub("三", plain).replace("_", " ")  # to the rules, one number is like another
    for run in _RUN.finditer(text):
        listed = _listed(plain[run.start() : run.end()])
        for at, (own, sounds) in enumerate(
            zip(listed, syllables(run[0]), strict=True), run.start()
        ):
            before, after = scene[max(0, at - _REACH) : at], scene[at + 1 : at + _REACH]
            readings[at] = written(own or _chosen(text[at], plain[at], sounds, f"{before}_{after}"))
    return readings


def warm_up() -> None:
    """Load what the first captions would otherwise wait for. Call it off the event loop."""
    contexts.compile_all()
    zhuyin("準備好了")


def _listed(plain: str) -> Iterator[str]:
    """Each character's reading if it is part of a listed word, which must not straddle two."""
    for word in rjieba.cut(plain, False):
        sounds = [""] * len(word)
        for found in _WORD.finditer(word):
            sounds[found.start() : found.end()] = words.WORDS[found[0]]
        yield from sounds


def _chosen(character: str, plain: str, sounds: tuple[str, ...], scene: str) -> str:
    """`sounds` are the recogniser's, and `scene` is the text with _ in the character's place."""
    if only := words.ONE_READING.get(character) or words.ONE_READING.get(plain):
        return only
    if not sounds or plain in words.DISPUTED or character in words.DISPUTED:
        return ""
    if (ruled := contexts.reading(contexts.ALWAYS, plain, scene)) is not None:
        return ruled
    alone = sounds_of(character)
    if sounds != alone and (sounds[0][-1] != "5" or plain in words.MAY_BE_NEUTRAL):
        return sounds[0]  # a word decides
    if sounds != alone and sounds[0] not in alone:
        # Taiwan gives most of the Mainland's neutral syllables their full tone.
        full = [sound for sound in alone if sound[:-1] == sounds[0][:-1]]
        if len(full) == 1:
            return full[0]
    if (ruled := contexts.reading(contexts.ALONE, plain, scene)) is not None:
        return ruled
    if plain in "得地":
        return "de5" if _ends_in(scene.rpartition("_")[0], _BEFORE_PARTICLE[plain]) else ""
    return "" if _is_doubtful(character, plain) else alone[0]


def _ends_in(plain: str, tags: tuple[str, ...]) -> bool:
    return bool(plain) and rjieba.tag(plain)[-1][1] in tags


@cache
def _is_doubtful(character: str, plain: str) -> bool:
    if plain in words.USUALLY_FIRST:
        return False
    if plain in COMMON or plain in words.DOUBTFUL:
        return True
    is_everyday = b"\xa4" <= character.encode("cp950", "ignore") < b"\xc7" or (
        b"\xb0" <= character.encode("gb2312", "ignore") < b"\xd8"
    )  # the first level of Big5 or of GB 2312
    return not is_everyday and "," in PINYIN_DICT.get(ord(character), "")


@cache
def written(sound: str) -> str:
    """Pinyin with a tone digit as zhuyin. The neutral tone's dot comes first."""
    if not sound[-1:].isdigit():
        return ""
    letters = str(converter.to_bopomofo(sound[:-1])).rstrip("˙")
    if not re.fullmatch("[ㄅ-ㄩ]+", letters):
        return ""
    return f"˙{letters}" if sound[-1] == "5" else letters + ("", "ˊ", "ˇ", "ˋ")[int(sound[-1]) - 1]
