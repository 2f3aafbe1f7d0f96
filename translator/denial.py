"""What a negative word denies, so that one negation is not taken for another."""

import re
from functools import lru_cache
from typing import NamedTuple

from translator.languages.plain import Language
from translator.numbers.foreign import plain_letters
from translator.numbers.reading import NOTATION

_STEM_LETTERS = 4
# Each row is read as its first word. Mandarin is in Simplified script.
_SAME = """
不能 不可以 不可 不行 不成 不准 不许 不得 无法 没办法 没有办法 没法 禁止 严禁
不要 别 勿 请勿
不用 不必 不需要 不需 无需 无须 甭 用不着
不同 不一样
不该 不应该 不应
不愿 不愿意 不肯
不想 不想要
不知 不知道 不晓得
不懂 不明白 不了解 不理解
不够 不足
还没有 还没 未 尚未 还未
从没有 从来没有 从来没 从没 从未 不曾 未曾
没有 没 无
不 并不
不是 并非 非
听不见 听不到
看不见 看不到
能 可以 能够
同 一样
用 需要
懂 明白 了解 理解
到 至 ~
和 与 跟 及
或 或者 或是 还是
"""
_CANONICAL = {word: row.split()[0] for row in _SAME.splitlines() for word in row.split()}
# What a word adds to a plain "not", and the words that add the same without denying.
_SHADES = {
    "ever": "never nie niemals jamais nunca nooit никогда",
    "can": "cannot can't could couldn't able",
    "will": "won't future",
    "thing": "nothing anything",
    "body": "nobody anybody anyone one person",
    "where": "nowhere anywhere",
    "longer": "anymore more",
}
_SHADE = {word: shade for shade, words in _SHADES.items() for word in words.split()}
_PARTS = re.compile(r"[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+(?:'t)?")
# A negation that denies only these is a plain one: DON'T, neg-HABEN.
_LIGHT = frozenset({"be", "do", "have", "habe", "gibt", "个", "了", "的", "得"})
# 找不到 and 買不起 say "cannot".
_UNABLE = re.compile("(?!看不起|瞧不起).+不([到起了着住上下动见])")
# 不是 and 不要 are as often signed with a plain 不.
_IMPLIED = {"不是": "是", "不要": "要"}
_PREFIXED = re.compile("[不没无]有?(.+)|(?:un|non?-|non|dis|i[lmnr])(.{3,})")


class Denial(NamedTuple):
    negations: int
    says: frozenset[str]  # characters, or the stems of words, other than the negators
    denies: frozenset[str]  # those of them that a negation in the word holds
    needs: frozenset[str]  # those of them that a translation must say
    unable: frozenset[str]  # those of them that "cannot" would say too


@lru_cache(maxsize=65536)
def opposite(word: str) -> str:
    """What is left of a word that only its prefix turns round: 沒問題, "unsafe"; else nothing."""
    match = _PREFIXED.fullmatch(word)
    return match[1] or match[2] if match else ""


@lru_cache(maxsize=65536)
def denial(word: str, language: Language) -> Denial:
    """Of one folded word or gloss."""
    word = NOTATION.sub("", word).rstrip("+")
    names = word.split("/")  # of one sign: ANYWAY/NOT-MATTER
    name = next(filter(language.negations, names), names[0])
    negations = language.negations(name)
    name = "+".join(_CANONICAL.get(part, part) for part in name.split("+"))
    says = set()
    for part in _PARTS.findall(name):
        if part in _SHADE or not (negations and language.negations(part)):
            says.add(plain_letters(_SHADE.get(part, part))[:_STEM_LETTERS])
    denies = frozenset(says - _LIGHT if negations else ())
    unable = frozenset(match[1] if (match := _UNABLE.fullmatch(name)) else ())
    if unable:
        says.add("能")
    elif name == "none":
        says |= {"thin", "body"}
    elif not negations:
        says.update(character for character in word if "\u3400" <= character <= "\u9fff")
    needs = denies - {_IMPLIED.get(name, "")}
    return Denial(negations, frozenset(says - _LIGHT), denies, needs, unable)
