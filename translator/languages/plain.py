"""A language with no tagger, and what the tagged languages have in common with it."""

from collections.abc import Callable

from translator.languages.scanning import literal, scan
from translator.tokens import Role, Token

Known = Callable[[str], bool]  # whether a word, as written, is a gloss


class Language:
    separator = " "
    tagged = False

    def tag(self, text: str, known: Known) -> list[Token]:
        """The tokens of a text that `scanning.normalise` has prepared."""
        return [
            Token(span.text.casefold(), (span.text.upper(),), Role.WORD, span.start)
            if span.kind in {"word", "han"}
            else literal(span)
            for span in scan(text)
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
