"""Whether two rows of words or glosses give the same quantities."""

from functools import lru_cache

from translator.numbers.reading import (
    UNIT,
    VALUE,
    Pieces,
    pieces,
)
from translator.numbers.units import MINUS, ORDINAL, POINT, WEEK
from translator.tokens import Glosses

_SHORT_ORDINALS = 10


@lru_cache(maxsize=65536)
def row_of(words: Glosses, code: str) -> Pieces:
    return tuple(piece for word in words for piece in pieces(word, code))


def values(row: Pieces) -> list[str]:
    return [piece.text for piece in row if piece.kind == VALUE or piece.text in {MINUS, ORDINAL}]


def agree(spoken: Pieces, signed: Pieces, code: str) -> bool:
    if spoken == signed:
        return True
    if code:  # signers give a long ordinal as its cardinal
        spoken, signed = _without_long_ordinals(spoken), _without_long_ordinals(signed)
    # The unit of a single number may stand on either side, but 星期三 is not 三星期.
    is_fixed = sum(p.kind == VALUE for p in spoken) > 1
    if is_fixed or any(p.kind == UNIT and p.text in {WEEK, POINT} for p in spoken):
        return spoken == signed
    return values(spoken) == values(signed) and sorted(spoken) == sorted(signed)


def _without_long_ordinals(row: Pieces) -> Pieces:
    long = {
        at - 1
        for at, piece in enumerate(row)
        if piece.text.isdecimal() and (len(piece.text) > 2 or int(piece.text) > _SHORT_ORDINALS)
    }
    return tuple(piece for at, piece in enumerate(row) if at not in long or piece.text != ORDINAL)
