"""A language with no tagger, and what the tagged languages have in common with it."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise

from translator.languages.negators import AFTER_NE, GLOSS_MARKS, negator
from translator.languages.quantities import bind, is_counted
from translator.languages.scanning import Span, literal, scan
from translator.numbers.foreign import foreign_numeral
from translator.numbers.reading import pieces
from translator.numbers.units import MINUS
from translator.tokens import Role, Token

Known = Callable[[str], bool]  # whether a word, as written, is a gloss

_LETTERS = frozenset({"word", "han"})
_MAX_HAN_WORD = 8
# The word for 1 that is also "a".
_ARTICLES = re.compile("ein(?:e[mnrs]?)?|een|une?|un[oa]|uma?|en|ett?|egy|bir|một|satu")
_UNITS = re.compile(
    "[kmc]?[gml]|kilo.*|gramm?.?.?|(?:centi|zenti|milli)?(?:m[eè]t|lit)(?:er|re|ro)[ns]?|"
    "euros?|cents?|dollars?|pro[cz]ent|uhr|uur|heures?|"
    "h?or[ae]s?|stunden?|minut.*|se[ck][uo]nd.*|tage?n?|jours?|días?|dias?|wochen?|monate?n?|jahre?n?"
)
# They show that "ein" counts, but weather reports sign a third of their temperatures without them.
_DEGREES = re.compile("grad(?:en|i|os?)?|graus?|degrés?")
_HAN = re.compile("[\u3400-\u9fff]")


class Language:
    separator = " "
    tagged = False

    def __init__(self, code: str) -> None:
        self.code = re.split("[-_]", code.casefold())[0]  # pt-BR counts and denies as pt does

    def tag(self, text: str, known: Known) -> list[Token]:
        """The tokens of a text that `scanning.normalise` has prepared."""
        spans: list[Span] = []
        for span in scan(text):
            last = spans[-1] if spans else span
            touches = last.start + len(last.text) == span.start
            if touches and {last.kind, span.kind} <= _LETTERS:  # 食べる is one word
                spans[-1] = Span("word", last.text + span.text, last.start)
            else:
                spans.append(span)
        cut = (part for span in spans for part in _at_glosses(span, known))
        tokens = [self._token(span) if span.kind in _LETTERS else literal(span) for span in cut]
        for token, after in pairwise(tokens):
            if after.role is Role.NUMBER and [p.text for p in pieces(token.key, self.code)] == [
                MINUS
            ]:
                token.exact = True
            elif token.role is Role.NUMBER and is_unit(after.key):
                token.article, after.exact = False, True
            token.article &= not (is_counted(after) or _DEGREES.fullmatch(after.key))
            token.optional &= not is_counted(token)
        if self.code == "fr":
            _pair_french_negators(tokens)
        return bind(tokens, self.code)

    def fold(self, gloss: str) -> str:
        """The key of the word that `gloss` spells."""
        return gloss.casefold()

    def negations(self, gloss: str) -> int:
        """How many negations a word or gloss holds."""
        return self._negations(unicodedata.normalize("NFKC", gloss))

    def _negations(self, gloss: str) -> int:
        parts = re.split("[-+^/ ]", gloss.casefold())
        # neg-NICHTS is one negation, shown twice.
        return int(any(part in GLOSS_MARKS or negator(self.code).fullmatch(part) for part in parts))

    def simplify(self, gloss: str) -> str:
        """`gloss` in the language's simplified script, if it has one."""
        return gloss

    def _token(self, span: Span) -> Token:
        key = span.text.casefold()
        token = Token(key, (span.text.upper(),), Role.WORD, span.start)
        if negator(self.code).fullmatch(key):
            token.role, token.negative = Role.NEGATION, True
        elif foreign_numeral(key, self.code):
            token.role, token.article = Role.NUMBER, bool(_ARTICLES.fullmatch(key))
        elif _HAN.search(key):  # 五時 in Japanese or Cantonese
            token.exact = bool(re.search("[一二兩三四五六七八九十百千萬万億]", key))
        token.optional = token.role is Role.WORD or token.article
        return token


def is_unit(word: str) -> bool:
    return bool(_UNITS.fullmatch(word))


def _at_glosses(span: Span, known: Known) -> Iterator[Span]:
    """Han characters have no spaces, so the longest glosses among them are taken for words."""
    text, unknown, at = span.text, 0, 0
    while span.kind == "han" and at < len(text):
        ends = range(min(len(text), at + _MAX_HAN_WORD), at, -1)
        if end := next((end for end in ends if known(text[at:end])), None):
            if unknown < at:
                yield Span("han", text[unknown:at], span.start + unknown)
            yield Span("han", text[at:end], span.start + at)
            unknown = end
        at = end or at + 1
    if unknown < len(text):
        yield Span(span.kind, text[unknown:], span.start + unknown)


def _pair_french_negators(tokens: list[Token]) -> None:
    """ "ne … pas" is one negation, and "ne … plus" is one although "plus" alone is none."""
    opening = None
    for token in tokens:
        if token.key == "ne" or token.key.startswith("n'"):
            opening = token
        elif opening and token.key in AFTER_NE:
            token.role, token.negative, token.optional = Role.NEGATION, True, False
            if token.key in {"plus", "personne", "guère"}:
                token.copy = (f"NE-{token.copy[0]}",)
            opening.negative, opening.optional = False, True
            opening.copy = (opening.copy[0][2:],) if opening.key != "ne" else ()
            opening.role = Role.WORD if opening.copy else Role.PARTICLE
            opening = None
        elif token.role is Role.STOP:
            opening = None
