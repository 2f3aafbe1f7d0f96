"""A language with no tagger, and what the tagged languages have in common with it."""

import re
from collections.abc import Callable

from translator.languages.scanning import Span, literal, scan
from translator.tokens import Role, Token

Known = Callable[[str], bool]  # whether a word, as written, is a gloss

_FUNCTION_WORD_LETTERS = 4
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
        return [
            _word(span) if span.kind in {"word", "han"} else literal(span) for span in scan(text)
        ]

    def fold(self, gloss: str) -> str:
        """The key of the word that `gloss` spells."""
        return gloss.casefold()

    def negations(self, gloss: str) -> int:
        """How many negations a word or gloss holds."""
        return 0

    def simplify(self, gloss: str) -> str:
        """`gloss` in the language's simplified script, if it has one."""
        return gloss


def _word(span: Span) -> Token:
    key = span.text.casefold()
    optional = len(key) <= _FUNCTION_WORD_LETTERS and not _NEGATOR.fullmatch(key)
    return Token(key, (span.text.upper(),), Role.WORD, span.start, optional=optional)
