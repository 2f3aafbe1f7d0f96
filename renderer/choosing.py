"""Which take shows a sign. None means that it is written."""

from collections.abc import Sequence
from itertools import product

from renderer.haste import Pace
from renderer.lexicon import Lexicon
from renderer.recording import Recording
from translator.utterance import Sign

_MOST_LETTERS_IN_HASTE = 4  # a longer word is read sooner than it is spelled


def first_take(signs: Sequence[Sign], lexicon: Lexicon, pace: Pace) -> Recording | None:
    """The take that leads best into the next sign."""
    takes = offered(signs[0], lexicon, pace) if signs else []
    if len(takes) < 2 or len(signs) < 2 or not (next_ones := offered(signs[1], lexicon, pace)):
        return next(iter(takes), None)
    return min(product(takes, next_ones), key=lambda pair: lexicon.cut(*pair).distance)[0]


def take_after(
    before: Recording | None, sign: Sign, lexicon: Lexicon, pace: Pace
) -> Recording | None:
    takes = offered(sign, lexicon, pace)
    if before is None or len(takes) < 2:
        return next(iter(takes), None)
    return min(takes, key=lambda take: lexicon.cut(before, take).distance)


def offered(sign: Sign, lexicon: Lexicon, pace: Pace) -> list[Recording]:
    may_be_written = (
        pace.writes_long_words and len(sign.label or sign.gloss) > _MOST_LETTERS_IN_HASTE
    )
    if may_be_written and lexicon.source_of(sign.gloss, sign.label) == "spelled":
        return []
    return lexicon.offered(sign)
