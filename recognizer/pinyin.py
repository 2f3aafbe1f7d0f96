"""How Han characters sound: pinyin with a tone digit, 5 for the neutral tone, and v for ü."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

import rjieba
from pypinyin.constants import PHRASES_DICT, PINYIN_DICT
from pypinyin.contrib.tone_convert import to_tone3

from recognizer.polyphones import COMMON, TAIWAN_CHARACTERS, TAIWAN_WORDS, WORDS
from recognizer.spelling import HAN, simplified

Sounds = tuple[str, ...]

_HAN = re.compile(f"[{HAN}]")
_LONGEST_WORD = 6
_DIGITS = frozenset("零〇一幺二三四五六七八九")
_BEFORE_PLAIN_ONE = _DIGITS | frozenset("第十初期周拜之唯统万")
_AFTER_PLAIN_ONE = _DIGITS | frozenset("月号楼日")


@cache
def sounds_of(character: str) -> Sounds:
    """A lone character's everyday readings, likeliest first; none if it is not Han."""
    if not _HAN.fullmatch(character):
        return ()
    (plain,) = simplified((character,))
    listed = COMMON.get(plain, ())
    own = tuple(sound for sound in listed if _can_be(character, sound))
    return _with_taiwans(plain, COMMON.get(character) or own or _dictionary(character)[:1])


def all_syllables() -> list[str]:
    """Those of the everyday characters, with the tones that words give them."""
    pairs = (bytes([row, cell]) for row in range(0xA4, 0xC7) for cell in range(0x40, 0xFF))
    everyday = {pair.decode("cp950", "ignore") for pair in pairs}  # Big5's first level
    lone = (sound for character in everyday for sound in sounds_of(character))
    listed = (sound for table in (WORDS, TAIWAN_WORDS) for word in table.values() for sound in word)
    return sorted({*lone, *listed, "yi2", "yi4", "bu2"})


def syllables(reading: Sequence[str]) -> list[Sounds]:
    """Each item's pronunciations among its neighbours, likeliest first; none for a Latin word."""
    sounds: list[Sounds] = []
    for is_han, items in groupby(reading, key=lambda item: bool(_HAN.fullmatch(item))):
        run = tuple(items)
        sounds += _in_context(run) if is_han else [()] * len(run)
    return sounds


def _in_context(typed: tuple[str, ...]) -> list[Sounds]:
    plain = "".join(simplified(typed))
    sounds = []
    for character, said in zip(typed, _by_word(plain), strict=True):
        # 乾 and 幹 are one character when Simplified, but the one that was typed decides.
        fitting = tuple(sound for sound in said if _can_be(character, sound))
        lone = sounds_of(character)
        if fitting and fitting[0].endswith("5") and not lone[0].endswith("5"):
            # Taiwan gives most of the Mainland's neutral syllables their full tone.
            fitting += tuple(sound for sound in lone if sound[:-1] == fitting[0][:-1])[:1]
        sounds.append(_with_taiwans(simplified((character,))[0], fitting) or lone)
    for at in reversed(range(len(plain))):
        if plain[at] in "一不":
            following = sounds[at + 1] if at + 1 < len(plain) else ()
            sounds[at] = _changed_tone(plain, at, following)
    return sounds


def _by_word(plain: str) -> Iterator[Sounds]:
    """What the words say of each character: nothing, for one that is in no known word."""
    ends, end = set(), 0
    for word in rjieba.cut(plain, False):
        end += len(word)
        ends.add(end)
    at = 0
    while at < len(plain):
        for end in range(min(len(plain), at + _LONGEST_WORD), at + 1, -1):
            # A word may lie within one of the segmenter's or span several, but not straddle them.
            inside = ends.isdisjoint(range(at + 1, end))
            whole = end in ends and (at == 0 or at in ends)
            if (inside or whole) and (said := _word(plain[at:end])):
                yield from said
                at = end
                break
        else:
            yield ()
            at += 1


@lru_cache(maxsize=16384)
def _word(word: str) -> tuple[Sounds, ...]:
    if "著" in word and word not in WORDS and word not in PHRASES_DICT:
        word = word.replace("著", "着")  # Simplified script keeps it only for zhù
    said = [tuple(map(_numbered, ways)) for ways in PHRASES_DICT.get(word, ())]
    if word in WORDS:
        said = [(sound,) for sound in WORDS[word]]
    if word in TAIWAN_WORDS:
        others = said or [sounds_of(character) for character in word]
        said = [(first, *rest) for first, rest in zip(TAIWAN_WORDS[word], others, strict=True)]
    return tuple(said)


def _changed_tone(plain: str, at: int, following: Sounds) -> Sounds:
    """一 and 不 rise before a falling tone, and 一 falls before any other unless it is a digit."""
    falls = {sound[-1] == "4" or plain[at + 1] == "个": None for sound in following}
    if plain[at] == "不":
        return tuple(dict.fromkeys([*("bu2" if fall else "bu4" for fall in falls), "bu4"]))
    changed = tuple("yi2" if fall else "yi4" for fall in falls)
    named = plain[at - 1 : at] in _BEFORE_PLAIN_ONE or plain[at + 1 : at + 2] in _AFTER_PLAIN_ONE
    if named and plain[at + 1 : at + 2] in _DIGITS:
        return ("yi1",)
    return ("yi1", *changed) if named else (*changed, "yi1")


def _with_taiwans(plain: str, sounds: Sounds) -> Sounds:
    mainland, taiwan = TAIWAN_CHARACTERS.get(plain, ("", ""))
    both = ((taiwan, sound) if sound == mainland else (sound,) for sound in sounds)
    return tuple(dict.fromkeys(sound for pair in both for sound in pair))


def _can_be(character: str, sound: str) -> bool:
    if simplified((character,)) == (character,):
        return True
    known = COMMON.get(character) or _dictionary(character)
    return sound in known or (sound[-1] == "5" and any(k[:-1] == sound[:-1] for k in known))


@cache
def _dictionary(character: str) -> Sounds:
    return tuple(map(_numbered, filter(None, PINYIN_DICT.get(ord(character), "").split(","))))


@cache
def _numbered(marked: str) -> str:
    return str(to_tone3(marked, neutral_tone_with_five=True))
