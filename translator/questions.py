"""Whether a text is a question, for captions. The same reading gives the question markers."""

from collections.abc import Callable

from translator.chunking import chunk
from translator.languages import language_for
from translator.languages.scanning import normalise
from translator.tokens import Role

_ASIDES = frozenset({Role.ADVERB, Role.NAME, Role.PERSON})


def asker(language: str) -> Callable[[str], bool]:
    """A test of whether a text's last clause asks, by its mark or by its form. Needs no model."""
    tagger = language_for(language)

    def asks(text: str) -> bool:
        units = chunk(tagger.tag(normalise(text), lambda _: False))
        # "Could you repeat that, please" and 你好嗎，老師 end in a word that is no clause.
        clauses = [at for at, unit in enumerate(units) if unit.ends_clause]
        aside = len(clauses) > 1 and clauses[-2] == len(units) - 2 and units[-1].role in _ASIDES
        return bool(units) and (units[-1].asks or (aside and units[-2].asks))

    return asks
