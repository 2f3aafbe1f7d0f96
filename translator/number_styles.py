"""The ways in which a number may be written as glosses, each with the same value."""

import re
from functools import lru_cache

from translator.languages import language_for
from translator.numbers.comparing import agree, row_of
from translator.numbers.reading import (
    MAX_DIGITS,
    OTHER,
    VALUE,
    Pieces,
    quantities,
)
from translator.numbers.spelling import spell
from translator.numbers.units import MINUS, ORDINAL, POINT
from translator.tokens import Glosses, Role, Token

_MARKS = {"zh": {MINUS: "負", POINT: "點"}, "en": {MINUS: "MINUS", POINT: "POINT"}}


def number_spellings(token: Token) -> dict[str, Glosses]:
    """A number's ways of being written as glosses, by style; empty for any other token.

    Like `Token.copy`, they are not folded. A style that would be unclear for this number is
    missing, and a time, a fraction or a range has only the spelling that it came in.
    """
    if token.role is not Role.NUMBER:
        return {}
    return dict(_spellings(token.copy, token.language))


@lru_cache(maxsize=16384)
def _spellings(copy: Glosses, code: str) -> dict[str, Glosses]:
    language = language_for(code)
    foreign = "" if language.tagged else code

    def row(glosses: Glosses) -> Pieces:
        return row_of(tuple(map(language.fold, glosses)), foreign)

    def read(glosses: Glosses) -> Pieces:
        return quantities(row(glosses), foreign)

    said = read(copy)
    is_plain = all(piece.kind != OTHER for piece in row(copy))
    styles = _in_each_style(said, code) if is_plain else {}
    kept = {
        style: glosses for style, glosses in styles.items() if agree(said, read(glosses), foreign)
    }
    return kept or {"figures" if re.search(r"\d", copy[0]) else "one word": copy}


def _in_each_style(said: Pieces, code: str) -> dict[str, Glosses]:
    marks = _MARKS.get(code, {})
    styles: dict[str, Glosses] = dict.fromkeys(spell(1, False, code), ())
    for at, piece in enumerate(said):
        if piece.kind == VALUE and re.fullmatch(rf"0|[1-9][0-9]{{0,{MAX_DIGITS - 1}}}", piece.text):
            spelled = spell(int(piece.text), at > 0 and said[at - 1].text == ORDINAL, code)
            styles = {
                name: so_far + spelled[name] for name, so_far in styles.items() if name in spelled
            }
        elif piece.text in marks:
            styles = {name: (*so_far, marks[piece.text]) for name, so_far in styles.items()}
        elif piece.text != ORDINAL:
            return {}
    if any(piece.text in marks for piece in said):  # -3.5 and 負三點五 are one gloss each
        figure = "".join({MINUS: "-", POINT: "."}.get(piece.text, piece.text) for piece in said)
        styles["figures"] = (figure,)
        if not language_for(code).separator:
            styles["one word"] = ("".join(styles["one word"]),)
    return styles
