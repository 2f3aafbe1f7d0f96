"""Counting linked pairs into the model's tables, and taking some out again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, combinations, pairwise

from translator.counts import ALL, EDGE, INSERTED, LINKED, UNSIGNED, Counts, Table
from translator.language_model import REACH
from translator.learning.linking import Example
from translator.ordering import SWAPPED, Classes, kinds
from translator.search.options import MAX_PHRASE
from translator.strict_order import Case
from translator.tokens import Unit

Event = tuple[str, str, str]  # a table of `Counts`, a row and a column

_MAX_ASSOCIATES = 12
_MAX_SPELLED = 5  # characters


class Tally:
    """The counts of a corpus, from which a few pairs at a time can be left out."""

    def __init__(
        self, examples: Sequence[Example], classes: Classes, free: bool, inserts: bool
    ) -> None:
        self.counts = Counts()
        self._classes, self._free = classes, free
        self._signs = {gloss for example in examples for gloss in example.glosses}
        self._phrases = {
            " ".join(example.stretch.keys[first:end])
            for example in examples
            for first, end, phrase in phrases(example)
            if phrase is not None
        }
        self._associated = _associated(examples) if inserts else {}
        self._events = [list(self._of(example)) for example in examples]
        self._add(self._counted(range(len(examples))), 1)

    @contextmanager
    def without(self, numbers: Sequence[int]) -> Iterator[None]:
        """So that a training pair is seen as a new sentence would be."""
        events = self._counted(numbers)
        self._add(events, -1)
        yield
        self._add(events, 1)

    def _counted(self, numbers: Iterable[int]) -> Counter[Event]:
        return Counter(chain.from_iterable(self._events[number] for number in numbers))

    def _add(self, events: Counter[Event], sign: int) -> None:
        for (name, row, column), count in events.items():
            table: Table = getattr(self.counts, name)
            cells = table.setdefault(row, {})
            if total := cells.get(column, 0) + sign * count:
                cells[column] = total
            else:
                del cells[column]
                if not cells:
                    del table[row]

    def _of(self, example: Example) -> Iterator[Event]:
        yield from self._of_phrases(example)
        yield from _of_glosses(example)
        for case, swapped, in_fragment in cases(example, self._free):
            table = "secondary_swaps" if in_fragment else "primary_swaps"
            for kind in kinds(case.earlier, case.later, self._classes):
                yield table, kind, ALL
                if swapped:
                    yield table, kind, SWAPPED
        for key in dict.fromkeys(example.stretch.keys):
            if associated := self._associated.get(key):
                yield "together", key, ALL
                met = (gloss for gloss in dict.fromkeys(example.glosses) if gloss in associated)
                yield from (("together", key, gloss) for gloss in met)
        if self._free:
            yield from self._of_spellings(example)

    def _of_phrases(self, example: Example) -> Iterator[Event]:
        keys = [EDGE, *example.stretch.keys, EDGE]
        for first, end, phrase in phrases(example):
            words = " ".join(keys[first + 1 : end + 1])
            if words not in self._phrases and end > first + 1:
                continue
            for column in (ALL,) if phrase is None else (ALL, phrase):
                yield "phrases", words, column
                yield "after_word", f"{keys[first]}\t{words}", column
                yield "before_word", f"{words}\t{keys[end + 1]}", column
            if phrase:
                yield "signs", phrase, LINKED

    def _of_spellings(self, example: Example) -> Iterator[Event]:
        keys, glosses = example.stretch.keys, dict.fromkeys(example.glosses)
        text, signed = "".join(keys), "".join(glosses)
        pieces: Iterable[str] = keys
        if any(key > "\u3000" for key in keys):
            ends = range(1, _MAX_SPELLED + 1)
            pieces = (text[at : at + size] for at in range(len(text)) for size in ends)
        for piece in dict.fromkeys(pieces):
            if piece in self._signs or len(piece) == 1:
                yield "spelled", piece, ALL
                if piece in glosses:
                    yield "spelled", piece, "gloss"
                if len(piece) == 1 and piece in signed:
                    yield "spelled", piece, "part"


def phrases(example: Example) -> Iterator[tuple[int, int, str | None]]:
    """Each short run of tokens, with its glosses if it has some that are its own and no part's."""
    stretch, glosses, links = example
    signs_of: defaultdict[int, list[int]] = defaultdict(list)
    words_of: defaultdict[int, list[int]] = defaultdict(list)
    for j, i in sorted(links):
        signs_of[j].append(i)
        words_of[i].append(j)
    for first in range(len(stretch.keys)):
        signs: list[int] = []
        for end in range(first + 1, min(len(stretch.keys), first + MAX_PHRASE) + 1):
            signs += signs_of[end - 1]
            phrase = None
            if not signs and end == first + 1:
                phrase = UNSIGNED
            elif signs_of[first] and signs_of[end - 1]:
                span = range(min(signs), max(signs) + 1)
                is_own = all(first <= j < end for i in span for j in words_of[i])
                is_whole = end == first + 1 or any(len(words_of[i]) > 1 for i in span)
                if is_own and is_whole and len(span) <= MAX_PHRASE:
                    phrase = " ".join(glosses[span.start : span.stop])
                elif end == first + 1 and len(signs) <= MAX_PHRASE:
                    is_alone = all(len(words_of[i]) == 1 for i in signs)
                    phrase = " ".join(glosses[i] for i in signs) if is_alone else None
            yield first, end, phrase


def cases(example: Example, free: bool) -> Iterator[tuple[Case, bool, bool]]:
    """Each two units that could change places, whether they do, and whether in a fragment."""
    stretch, glosses, links = example
    # Of two equal glosses, either may be the word's, so they show no order.
    place = {
        id(stretch.tokens[j]): i
        for j, i in sorted(links, reverse=True)
        if free or glosses.count(glosses[i]) == 1
    }
    runs: defaultdict[int, list[tuple[Unit, int]]] = defaultdict(list)
    borders = stretch.clause_of if free else stretch.predicate_of
    for unit, border in zip(stretch.units, borders, strict=True):
        linked = [(Unit.of(t), place[id(t)]) for t in unit.tokens if id(t) in place]
        yield from _pairs(linked, in_fragment=True)
        if linked:
            runs[border].append((unit, linked[-1][1]))
    for run in runs.values():
        yield from _pairs(run, in_fragment=False)


def _pairs(run: list[tuple[Unit, int]], in_fragment: bool) -> Iterator[tuple[Case, bool, bool]]:
    for (j, (earlier, i)), (k, (later, place)) in combinations(enumerate(run), 2):
        if k - j <= REACH and i != place:
            yield Case(earlier, later, k == j + 1, j == 0), place < i, in_fragment


def _of_glosses(example: Example) -> Iterator[Event]:
    glosses = example.glosses
    linked = {i for _, i in example.links}
    for earlier, later in pairwise([EDGE, *glosses, EDGE]):
        yield "adjacent", earlier, later
        yield "adjacent", earlier, ALL
        yield "signs", EDGE, ALL
    for position, gloss in enumerate(glosses):
        yield "signs", gloss, ALL
        if position not in linked:
            yield "signs", gloss, INSERTED
        for later in dict.fromkeys(glosses[position + 1 : position + 1 + REACH]):
            yield "distant", gloss, later


def _associated(examples: Sequence[Example]) -> dict[str, set[str]]:
    """For each word, the few glosses whose company is worth storing."""
    together: defaultdict[str, Counter[str]] = defaultdict(Counter)
    frequency: Counter[str] = Counter()
    for stretch, glosses, _ in examples:
        signs = [ALL, *dict.fromkeys(glosses)]
        frequency.update(signs)
        for key in set(stretch.keys):
            together[key].update(signs)
    associated = {}
    for key, met in together.items():
        uses = met.pop(ALL)
        excess = Counter(
            {
                g: (n - 1) / (uses + 2) - frequency[g] / len(examples)
                for g, n in met.items()
                if n > 1
            }
        )
        associated[key] = {gloss for gloss, _ in excess.most_common(_MAX_ASSOCIATES)}
    return associated
