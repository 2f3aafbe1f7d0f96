"""The translator as the other packages see it."""

from collections.abc import Sequence
from itertools import pairwise

from recognizer.lattice import Lattice
from translator.choices import Chooser
from translator.decoder import Decoder, Result
from translator.errors import TranslatorError
from translator.language_model import LanguageModel
from translator.languages import language_for
from translator.languages.scanning import is_unspaced
from translator.markers import mark
from translator.model import Model
from translator.takes import Takes
from translator.unit_graph import Edge, lattice_graph, text_graph
from translator.utterance import Utterance

MAX_TEXT_CHARACTERS = 10_000
MAX_TOP = 100


class Translator:
    """Holds no state between calls, so threads may share it."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._language = language_for(model.language)
        self._signs = LanguageModel(model.signs)

    def translate(self, text: str, takes: Takes | None = None, top: int = 1) -> list[Utterance]:
        """Up to `top` translations with different glosses, best first, and at least one."""
        if len(text) > MAX_TEXT_CHARACTERS:
            raise TranslatorError(
                f"the text is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters"
            )
        chooser = Chooser(self._model, self._language, takes)
        results = self._decode(text_graph(text, chooser), chooser, takes, top)
        return [Utterance(text, *mark(result)) for result in results]

    def translate_lattice(
        self, lattice: Lattice, takes: Takes | None = None, top: int = 1
    ) -> list[Utterance]:
        """As `translate`, choosing among the lattice's paths too."""
        chooser = Chooser(self._model, self._language, takes)
        edges = lattice_graph(lattice, chooser, self._gap) if lattice.arcs else []
        utterances = []
        for result in self._decode(edges, chooser, takes, top):
            path = result.arcs or (lattice.best_path() if lattice.arcs else [])
            words = tuple(arc.word for arc in path)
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

    def _decode(
        self, edges: list[Edge], chooser: Chooser, takes: Takes | None, top: int
    ) -> list[Result]:
        if not 1 <= top <= MAX_TOP:
            raise TranslatorError(f"top must be from 1 to {MAX_TOP}, not {top}")
        if not edges:
            return [Result([], [], [])]
        return Decoder(self._model, self._signs, chooser, takes, top).decode(edges)
