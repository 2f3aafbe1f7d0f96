"""Entries in a tree of their words, so that a look-up costs the same in a book of any size."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from translator.errors import TranslatorError
from translator.phrasebook.entries import Entry, PairRow
from translator.phrasebook.slots import Filling, SlotReader, spells_a_number
from translator.phrasebook.wording import NAME, NUMBER, Wording

MAX_ENTRIES = 50_000
MAX_ALIKE = 32  # of one book, with the same words: each is compared with all the others


class Match(NamedTuple):
    entry: Entry
    clauses: range
    fillings: tuple[Filling, ...]  # in the order of the entry's slots


class Phrasebook:
    """A later book replaces an earlier one's entry for the same text. Threads may share it."""

    def __init__(self, books: Iterable[Sequence[PairRow]], code: str) -> None:
        self.code = code
        self._steps: dict[tuple[int, str], int] = {}  # a node and a word lead to a node; 0 is root
        self._entries: dict[int, list[Entry]] = {}  # the latest first
        count = 0
        for rows in books:
            if count + len(rows) > MAX_ENTRIES:
                place = rows[MAX_ENTRIES - count].place
                raise TranslatorError(
                    f"{place}: over the limit of {MAX_ENTRIES:,} approved phrases"
                )
            count += len(rows)
            self._add([Entry(row, code) for row in rows])

    def under(self, rows: Iterable[PairRow]) -> "Phrasebook":
        """A copy in which each of these rows wins over all before it."""
        book = Phrasebook((), self.code)
        book._steps, book._entries = self._steps.copy(), self._entries.copy()
        for row in rows:
            book._add([Entry(row, self.code)])
        return book

    def matches(self, wording: Wording) -> Iterator[Match]:
        """The runs of whole clauses that are approved, in order."""
        reader = SlotReader(wording)
        closing = {clause.last: at for at, clause in enumerate(wording.clauses)}
        at = 0
        while at < len(wording.clauses):
            found = [
                Match(entry, range(at, closing[end] + 1), fillings)
                for node, end, fillings in self._walk(wording, wording.clauses[at].first, reader)
                if end in closing
                for entry in self._entries.get(node, ())
            ]
            found.sort(key=lambda match: _rank(match, wording))
            best = next((m for m in found if _means(m.entry, wording, m.clauses)), None)
            if best:
                yield best
            at = best.clauses.stop if best else at + 1

    def twin_of(self, entry: Entry) -> Entry | None:
        """The entry for the same text, which `entry` would replace."""
        node = 0
        for word in entry.wording.words:
            node = self._steps.get((node, word.key), -1)
        return next((old for old in self._entries.get(node, ()) if _is_same(entry, old)), None)

    def _add(self, entries: list[Entry]) -> None:
        book: dict[int, list[Entry]] = {}
        respelled: dict[int, list[Entry]] = {}  # 十二樓 is found by 12樓 too
        for entry in entries:
            keys = [word.key for word in entry.wording.words]
            node = self._node(keys)
            alike = book.setdefault(node, [])
            if twin := next((other for other in alike if _is_same(entry, other)), None):
                if not entry.signs_alike(twin):
                    cause = f"the same text as {twin.row.place}, with other glosses"
                    raise TranslatorError(f"{entry.row.place}: {cause}")
                continue
            if len(alike) == MAX_ALIKE:
                cause = f"over the limit of {MAX_ALIKE} rows with the words of {alike[0].row.place}"
                raise TranslatorError(f"{entry.row.place}: {cause}")
            alike.append(entry)
            if spells_a_number(keys, self.code):
                figures = list(SlotReader(entry.wording).in_figures())
                respelled.setdefault(self._node(figures), []).append(entry)
        for node, latest in (*respelled.items(), *book.items()):
            self._entries[node] = latest + self._entries.get(node, [])

    def _node(self, keys: list[str]) -> int:
        node = 0
        for key in keys:
            node = self._steps.setdefault((node, key), len(self._steps) + 1)
        return node

    def _walk(
        self, wording: Wording, first: int, reader: SlotReader
    ) -> Iterator[tuple[int, int, tuple[Filling, ...]]]:
        """Each node that the words from `first` on reach, with where they end and the slots."""
        words, steps = wording.words, self._steps
        waiting: list[tuple[int, int, tuple[Filling, ...]]] = [(0, first, ())]
        seen = set()
        while waiting:
            node, at, fillings = state = waiting.pop()
            if (node, at) in seen:
                continue
            seen.add((node, at))
            yield state
            if at == len(words):
                continue
            for kind in (NAME, NUMBER):
                if after := steps.get((node, kind)):
                    for end in reader.ends(kind, at):
                        goes_on = end < len(words) and any(
                            (after, key) in steps for key in (words[end].key, NAME, NUMBER)
                        )
                        closes = after in self._entries and end in reader.clause_ends
                        if (goes_on or closes) and (filling := reader.read(kind, at, end)):
                            waiting.append((after, end, (*fillings, filling)))
            if after := steps.get((node, words[at].key)):
                waiting.append((after, at + 1, fillings))
            # 三號 is the entry's 3號.
            if (figure := reader.figure(at)) and (after := steps.get((node, figure[0]))):
                waiting.append((after, figure[1], fillings))


def _rank(match: Match, wording: Wording) -> tuple[int, bool, int, bool]:
    """The longest comes first, and then the most exact."""
    entry = match.entry.wording
    other_sense = entry.senses(range(len(entry.clauses))) != wording.senses(match.clauses)
    first = wording.clauses[match.clauses[0]].first
    said = wording.words[first : first + len(entry.words)]
    same = sum(ours.key == theirs.key for ours, theirs in zip(entry.words, said, strict=False))
    closeness = (
        len(entry.words) - len(match.fillings) if match.fillings else same == len(entry.words)
    )
    return -len(match.clauses), bool(match.fillings), -closeness, other_sense


def _means(entry: Entry, wording: Wording, clauses: range) -> bool:
    """Whether clauses that have the entry's words also say what it says."""
    whole = range(len(entry.wording.clauses))
    if entry.wording.senses(whole) - wording.senses(clauses) and wording.is_traditional:
        return False
    approved, said = entry.wording.questions(whole), wording.questions(clauses)
    return approved == said if len(approved) == len(said) else any(approved) == any(said)


def _is_same(entry: Entry, other: Entry) -> bool:
    first, second = entry.wording, other.wording
    if first.text == second.text:
        return True
    mine, theirs = range(len(first.clauses)), range(len(second.clauses))
    return first.senses(mine) == second.senses(theirs) and _means(entry, second, theirs)
