"""A language with no tagger, and what the tagged languages have in common with it."""

import re
from collections.abc import Callable, Iterator

from translator.languages.scanning import Span, literal, scan
from translator.tokens import Role, Token

Known = Callable[[str], bool]  # whether a word, as written, is a gloss

_LETTERS = frozenset({"word", "han"})
_MAX_HAN_WORD = 8
# Signers often negate with the head alone, so a corpus can make these look like function words.
_NEGATOR = re.compile(
    "n[eio]|not|n[oe]n|nie(?:t|ts|mals|mand)?|nichts?|kein.*|geen|ohne|pas|jamais|rien|sans|não|"
    "nunca|nada|sin|sem|mai|senza|nem|nu|ikke|inte|ei|değil|yok|tidak|bukan|không|не|нет|ні|δεν|لا"
)


class Language:
    separator = " "
    tagged = False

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
        return [_word(span) if span.kind in _LETTERS else literal(span) for span in cut]

    def fold(self, gloss: str) -> str:
        """The key of the word that `gloss` spells."""
        return gloss.casefold()

    def negations(self, gloss: str) -> int:
        """How many negations a word or gloss holds."""
        return 0

    def simplify(self, gloss: str) -> str:
        """`gloss` in the language's simplified script, if it has one."""
        return gloss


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


def _word(span: Span) -> Token:
    key = span.text.casefold()
    optional = not _NEGATOR.fullmatch(key)
    return Token(key, (span.text.upper(),), Role.WORD, span.start, optional=optional)
