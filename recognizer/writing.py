"""Heard words as text: their spacing, and Taiwan's Traditional characters."""

import re
from collections.abc import Sequence
from functools import cache

from recognizer.spelling import HAN, converter

_UNSPACED = re.compile(rf"[{HAN}\u3000-\u303f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65]")
_HAN_RUN = re.compile(rf"[{HAN}]+")
# Big5 files these under rare characters, but Taiwan writes them.
_ALSO_TRADITIONAL = frozenset("幺庄涂厘熏恒昵棱蚝痹睾嫺膻")
# Big5 files these under common characters, but they are nearly always Simplified.
_ALSO_SIMPLIFIED = re.compile(
    "[儿听坏愿扑挂并帘筑荐涌虫]|(?<=[什怎这那多要這甚])么|(?<![茶窗])几|丰(?![采姿])"
    "|(?<=[然之以最])后(?![羿里宮])|(?<=[這那哪])里(?![長民程])"
)
# What was written, then what OpenCC would make of it. Taiwan writes both, so neither is wrong.
_AS_GOOD = frozenset(re.findall("..", "幺么台臺了瞭岩巖污汙念唸痴癡霉黴搜蒐挨捱吊弔嘆歎煙菸"))
_AS_GOOD_UNLESS_SIMPLIFIED = frozenset(
    re.findall("..", "周週布佈占佔注註托託志誌采採伙夥回迴向嚮家傢杰傑凶兇雇僱晒曬熏燻恒恆庄莊")
)
# OpenCC would give 老麼, and 但是隻會 with nothing to count.
_MISREAD = re.compile("(?<=老)么|(?<=是)只(?=[会會有要能是想在])")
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

    Characters such as 后 and 面 belong to both scripts. They are left alone in a text whose other
    characters are all Traditional, and elsewhere follow the word that they are in.
    """
    scripts = {at: script for at, c in enumerate(text) if (script := _script_of(c))}
    scripts |= {match.start(): "simplified" for match in _ALSO_SIMPLIFIED.finditer(text)}
    found = set(scripts.values())
    if found == {"traditional"}:
        return text
    kept = {match.start() for rule in (_SURNAME, _MISREAD) for match in rule.finditer(text)}
    as_good = _AS_GOOD if found == {"simplified"} else _AS_GOOD | _AS_GOOD_UNLESS_SIMPLIFIED
    written = list(text)
    for run in _HAN_RUN.finditer(text):
        for at, new in enumerate(_converted(run[0]), run.start()):
            is_right = at in kept or text[at] + new in as_good
            if scripts.get(at) == "simplified" or not (at in scripts or is_right):
                written[at] = new
    return "".join(written)


def _converted(run: str) -> str:
    # OpenCC knows its phrases in Simplified characters only.
    plain = "".join(_simplified(character) for character in run)
    converted = str(converter("s2tw").convert(plain)).translate(_EVERYDAY_FORMS)
    converted = converted.replace("計劃", "計畫")
    return converted if len(converted) == len(run) else run


@cache
def _simplified(character: str) -> str:
    # OpenCC takes 么 for Taiwan's way to write 幺.
    return character if character == "么" else str(converter("tw2s").convert(character))


@cache
def _script_of(character: str) -> str | None:
    """The one script that has the character. Variants that Taiwan avoids count as Simplified."""
    if not _HAN_RUN.match(character) or character in _ALSO_TRADITIONAL:
        return None
    common = b"\xa4\x40" <= character.encode("cp950", "replace") <= b"\xc6\x7e"  # Big5's level 1
    if not common and converter("s2tw").convert(character) != character:
        return "simplified"
    return "traditional" if _simplified(character) != character else None
