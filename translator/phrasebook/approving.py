"""A translator that gives way to a phrasebook."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from recognizer.lattice import Lattice
from translator.languages.scanning import normalise
from translator.phrasebook.book import Match, Phrasebook
from translator.phrasebook.entries import PairRow
from translator.phrasebook.slots import glossed
from translator.phrasebook.wording import Wording
from translator.takes import Takes
from translator.tracing import Traced, Word
from translator.translation import MAX_TEXT_CHARACTERS, MAX_TOP, Translator
from translator.utterance import Marker, Sign, Utterance

Choice = TypeVar("Choice")


class Part(NamedTuple):
    """A stretch of whole clauses, and the phrasebook's match for it, or None for the model."""

    text: str
    match: Match | None

    @property
    def place(self) -> str:
        """The approved row, as "file:line"; empty if the model translates this part."""
        return self.match.entry.row.place if self.match else ""


class ApprovedFirst:
    """Translates as its `Translator` does, except for the clauses that a phrasebook holds."""

    def __init__(self, translator: Translator, book: Phrasebook) -> None:
        self.translator = translator
        self.book = book

    def translate(self, text: str, takes: Takes | None = None, top: int = 1) -> list[Utterance]:
        return self._approved(text, takes, top) or self.translator.translate(text, takes, top)

    def translate_each(
        self, texts: Sequence[str], takes: Takes | None = None, top: int = 1
    ) -> Iterator[list[Utterance]]:
        """The model gets its texts together, which is faster."""
        approved = [self._approved(text, takes, top) for text in texts]
        rest = [text for text, found in zip(texts, approved, strict=True) if not found]
        modelled = self.translator.translate_each(rest, takes, top)
        return (found or next(modelled) for found in approved)

    def trace(self, text: str, takes: Takes | None = None, top: int = 1) -> list[Traced]:
        """What `translate` gives, with the words that each sign stands for."""
        if not (parts := self._approved_parts(text, top)):
            return self.translator.trace(text, takes, top)
        found: dict[tuple[str, ...], Traced] = {}
        for chosen in _by_rank([self._traces(part, takes, top) for part in parts]):
            whole = _joined(text, [each.utterance for each in chosen])
            found.setdefault(tuple(whole.glosses), Traced(whole, tuple(_joined_words(chosen))))
        return list(found.values())

    def translate_lattice(
        self, lattice: Lattice, takes: Takes | None = None, top: int = 1
    ) -> list[Utterance]:
        """The best path is looked up, and then any other that the model prefers to it."""

        def approved(words: tuple[str, ...]) -> list[Utterance]:
            return [replace(u, words=words) for u in self._approved(self.join(words), takes, top)]

        best = tuple(arc.word for arc in lattice.best_path()) if lattice.arcs else ()
        if found := approved(best):
            return found
        modelled = self.translator.translate_lattice(lattice, takes, top)
        return (modelled[0].words != best and approved(modelled[0].words)) or modelled

    def join(self, words: Sequence[str]) -> str:
        return self.translator.join(words)

    def parts(self, text: str) -> list[Part]:
        """`text` in order, cut where a phrasebook's row takes over from the model or hands back."""
        wording = Wording(normalise(text), self.book.code)
        starts = [0, *(clause.end for clause in wording.clauses)]
        parts, done = [], 0
        for match in self.book.matches(wording):
            first, stop = match.clauses.start, match.clauses.stop
            if done < first:
                parts.append(Part(wording.text[starts[done] : starts[first]], None))
            parts.append(Part(wording.text[starts[first] : starts[stop]], match))
            done = stop
        if done < len(wording.clauses):
            parts.append(Part(wording.text[starts[done] :], None))
        return parts

    def _approved(self, text: str, takes: Takes | None, top: int) -> list[Utterance]:
        """Empty if the whole of `text` is the translator's, to translate or to refuse."""
        parts = self._approved_parts(text, top)
        found: dict[tuple[str, ...], Utterance] = {}
        for chosen in _by_rank([self._translations(part, takes, top) for part in parts]):
            whole = _joined(text, chosen)
            found.setdefault(tuple(whole.glosses), whole)
        return list(found.values())

    def _approved_parts(self, text: str, top: int) -> list[Part]:
        parts = self.parts(text) if len(text) <= MAX_TEXT_CHARACTERS and 1 <= top <= MAX_TOP else []
        return parts if any(part.match for part in parts) else []

    def _traces(self, part: Part, takes: Takes | None, top: int) -> list[Traced]:
        if part.match is None:
            return self.translator.trace(part.text, takes, top)
        (utterance,) = self._translations(part, takes, top)
        row = Word(part.text.strip(), tuple(range(len(utterance.signs))), approved=True)
        return [Traced(utterance, (row,))]

    def _translations(self, part: Part, takes: Takes | None, top: int) -> list[Utterance]:
        if part.match is None:
            return self.translator.translate(part.text, takes, top)
        values = [glossed(filling, self.translator, takes) for filling in part.match.fillings]
        signs, markers = part.match.entry.signed(values)
        return [Utterance(part.text, tuple(signs), tuple(markers))]


def overridden(
    translator: Translator | ApprovedFirst, rows: Sequence[PairRow]
) -> Translator | ApprovedFirst:
    """`rows` win over the model, and over any phrasebook that it already gives way to."""
    if not rows:
        return translator
    if isinstance(translator, ApprovedFirst):
        return ApprovedFirst(translator.translator, translator.book.under(rows))
    return ApprovedFirst(translator, Phrasebook((), translator.model.language).under(rows))


def _by_rank(choices: list[list[Choice]]) -> Iterator[list[Choice]]:
    """Every part's best, then every part's second best, or else its best, and so on."""
    for rank in range(max(map(len, choices), default=0)):
        yield [each[rank if rank < len(each) else 0] for each in choices]


def _joined_words(parts: list[Traced]) -> Iterator[Word]:
    before = 0
    for part in parts:
        for word in part.words:
            yield replace(word, signs=tuple(before + at for at in word.signs))
        before += len(part.utterance.signs)


def _joined(text: str, parts: list[Utterance]) -> Utterance:
    signs: list[Sign] = []
    markers: list[Marker] = []
    for part in parts:
        markers += (
            replace(m, first=m.first + len(signs), last=m.last + len(signs)) for m in part.markers
        )
        signs += part.signs
    return Utterance(text, tuple(signs), tuple(markers))
