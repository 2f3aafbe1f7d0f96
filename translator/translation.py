"""The translator as the other packages see it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from recognizer.lattice import Lattice
from translator.errors import TranslatorError
from translator.explanation import Explanation, explain
from translator.languages import language_for
from translator.languages.scanning import is_unspaced, normalise
from translator.markers import mark
from translator.model import Model
from translator.search.decoder import Reading, Result, decode
from translator.search.paths import readings
from translator.stretches import stretches
from translator.tagging import tag
from translator.takes import Takes
from translator.tracing import Traced, trace
from translator.utterance import Utterance

MAX_TEXT_CHARACTERS = 10_000
MAX_TOP = 100
_TEXTS_AT_ONCE = 64


class Translator:
    """Holds no state between calls, so threads may share it."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._language = language_for(model.language)

    def translate(self, text: str, takes: Takes | None = None, top: int = 1) -> list[Utterance]:
        """Up to `top` translations with different glosses, best first, and at least one."""
        return next(self.translate_each([text], takes, top))

    def translate_each(
        self, texts: Sequence[str], takes: Takes | None = None, top: int = 1
    ) -> Iterator[list[Utterance]]:
        """As `translate` for each text, and about twice as fast."""
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            some = texts[start : start + _TEXTS_AT_ONCE]
            found = self._decode([self._read(text, takes) for text in some], takes, top)
            for text, results in zip(some, found, strict=True):
                yield [Utterance(text, *mark(result)) for result in results]

    def explain(self, text: str, top: int = 1) -> list[Explanation]:
        """One for each of the translations that `translate` gives without `takes`."""
        (results,) = self._decode([self._read(text, None)], None, top)
        return [explain(result, self.model) for result in results]

    def trace(self, text: str, takes: Takes | None = None, top: int = 1) -> list[Traced]:
        """What `translate` gives, with the words that each sign stands for."""
        (results,) = self._decode([self._read(text, takes)], takes, top)
        return [trace(text, normalise(text), result) for result in results]

    def translate_lattice(
        self, lattice: Lattice, takes: Takes | None = None, top: int = 1
    ) -> list[Utterance]:
        """As `translate`, choosing among the lattice's paths too."""
        if not lattice.arcs:
            return self.translate("", takes, top)
        parts = readings(lattice, self.model, self._language, takes, self._gap)
        utterances = []
        for result in next(self._decode([parts], takes, top)):
            path = [arc for piece in result.pieces for arc in piece.reading.arcs]
            words = tuple(arc.word for arc in path or lattice.best_path())
            utterances.append(Utterance(self.join(words), *mark(result), words))
        return utterances

    def join(self, words: Sequence[str]) -> str:
        """`words` as the language writes them."""
        return "".join(word + self._gap(word, after) for word, after in pairwise([*words, ""]))

    def _gap(self, word: str, after: str) -> str:
        if not word or not after:
            return ""
        # Chinese has no spaces, but two Latin words or two figures must not fuse.
        unspaced = is_unspaced(word[-1]) or is_unspaced(after[0])
        return self._language.separator if unspaced else " "

    def _read(self, text: str, takes: Takes | None) -> list[list[Reading]]:
        if len(text) > MAX_TEXT_CHARACTERS:
            raise TranslatorError(
                f"the text is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters"
            )
        text = normalise(text)
        tokens = tag(text, self.model, self._language, takes)
        return [[Reading(stretch)] for stretch in stretches(tokens, text, self.model.free)]

    def _decode(
        self, texts: list[list[list[Reading]]], takes: Takes | None, top: int
    ) -> Iterator[list[Result]]:
        if not 1 <= top <= MAX_TOP:
            raise TranslatorError(f"top must be from 1 to {MAX_TOP}, not {top}")
        return decode(texts, self.model, self._language, takes, top)
