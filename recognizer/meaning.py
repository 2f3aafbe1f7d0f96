"""The words of a reading that no close match may change: negations and numerals."""

import re
from collections import Counter
from collections.abc import Sequence

from recognizer.spelling import simplified

_NEGATION = re.compile(
    r"no|not|never|none|nothing|nobody|neither|nor|cannot|without|.*n't|[不没无别未非勿]"
)
_NUMERAL = re.compile(
    r"zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand|million"
    r"|(twen|thir|four?|for|fif|six|seven|eigh|nine)(teen|ty)|[零一二三四五六七八九十百千万]"
)
_SAME_NUMERAL = {"两": "二", "幺": "一", "oh": "zero"}


def negations(reading: Sequence[str]) -> int:
    return sum(bool(_NEGATION.fullmatch(item)) for item in simplified(tuple(reading)))


def is_numeral(word: str) -> bool:
    return word[-1:].isdigit() or bool(_NUMERAL.fullmatch(simplified((word.lower(),))[0]))


def loses_a_numeral(kept: Sequence[str], heard: Sequence[str]) -> bool:
    ours, theirs = (
        Counter(_SAME_NUMERAL.get(item, item) for item in simplified(tuple(reading)))
        for reading in (kept, heard)
    )
    return any(map(_NUMERAL.fullmatch, theirs - ours))
