"""Whether a sentence holds a number. In doubt it does: that costs staff one tap."""

import re
import unicodedata

from translator.numbers.han import NUMERAL
from translator.numbers.reading import VALUE, pieces

# Everyday words that count nothing. After a numeral they may: 十一起.
_IDIOMS = re.compile(
    rf"(?<!{NUMERAL})(?<!第)(?:(?<=[等看坐])一下|一[起樣样定直些般]|[萬万]一(?!{NUMERAL})|千[萬万](?=[不別别要]))"
)
# Also those of cheques, but for 參 and 陸, which are mostly words and never stand alone as numbers.
_HAN = re.compile(
    rf"{NUMERAL}|[兩萬億半雙双倆俩仨壹貳贰叁肆伍柒捌玖佰仟]|(?<!收)拾|[參陸陆][元圓圆]"
)
_WORD = re.compile(r"[^\W\d_\u3400-\u9fff]+")
_AMOUNTS = {"couple", "pair", "single", "double", "triple", "halves", "noon", "midnight", "nought"}
_PLURAL = re.compile(r"(?<=t)(ies)$|(?<=x)es$|s$")


def has_numeral(text: str, language: str) -> bool:
    if any(unicodedata.category(character).startswith("N") for character in text):
        return True
    plain = unicodedata.normalize("NFKC", text).casefold()
    if _HAN.search(_IDIOMS.sub(" ", plain)):
        return True
    code = "" if language in {"zh", "en"} else language
    words = set(_WORD.findall(plain)) - {"may"}
    words |= {_PLURAL.sub(lambda ending: "y" if ending[1] else "", word) for word in words}
    return any(
        word in _AMOUNTS or any(piece.kind == VALUE for piece in pieces(word, code))
        for word in words
    )
