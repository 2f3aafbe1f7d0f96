"""The signs that a room can show, to browse and to search by any of their names."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from renderer.glosses import exact_key, loose_key
from renderer.lexicon import Lexicon
from streamer.learn import limits
from streamer.learn.paging import paged
from streamer.learn.translations import is_reviewed
from streamer.zhuyin.readings import zhuyin
from translator.labels import label
from translator.languages.chinese_script import simplified
from translator.utterance import Sign

Takes = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Headword:
    text: str
    folded: str
    takes: Takes


def sign_named(name: str) -> Sign:
    return Sign(name, label=label(name))


class Dictionary:
    """An entry is all the names for which the room shows the same takes.

    So a notated sign that a recording hides is not listed, and each name plays what it is under.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        spellings: dict[str, str] = {}
        for text in _all_names(lexicon):
            spellings.setdefault(exact_key(text), text)
        self._names = [name for name in map(self.headword, spellings.values()) if name.takes]
        self._entries: dict[Takes, list[Headword]] = {}
        for name in self._names:
            self._entries.setdefault(name.takes, []).append(name)
        self._headwords = sorted((names[0] for names in self._entries.values()), key=_filing)

    def search(self, query: str, page: int) -> dict[str, object]:
        shown, place = paged(self.find(query), page, limits.PAGE_ENTRIES)
        return {**place, "entries": list(map(self.entry, shown))}

    def find(self, query: str) -> list[Headword]:
        return self._matches(query.strip()) if _folded(query) else self._headwords

    def _matches(self, query: str) -> list[Headword]:
        """Each entry under its best name: the query itself, one that begins so, or any other."""
        asked = self.headword(query)

        def rank(name: Headword) -> tuple[bool, bool, int, bool]:
            is_same = exact_key(name.text) == exact_key(query)
            begins = name.folded.startswith(asked.folded)
            return not is_same, not begins, len(name.folded), name.takes != asked.takes

        best: dict[Takes, Headword] = {}
        for name in sorted((n for n in self._names if asked.folded in n.folded), key=rank):
            best.setdefault(name.takes, name)
        # Most numbers are put together on demand, and have no entry.
        unlisted = [asked] if asked.takes and asked.takes not in best else []
        return [*unlisted, *best.values()]

    def headword(self, text: str) -> Headword:
        return Headword(text, _folded(text), tuple(self._lexicon.takes(text, label(text))))

    def entry(self, name: Headword) -> dict[str, object]:
        take = name.takes[0]
        others = (each.text for each in self._entries.get(name.takes, ()) if each != name)
        return {
            "name": name.text,
            "label": label(name.text) or name.text,
            "aliases": list(others),
            "source": self._lexicon.source_of(name.text, label(name.text)),
            "reviewed": is_reviewed(take, self._lexicon),
        }


dictionary_of = lru_cache(16)(Dictionary)  # rooms that choose alike share their lexicon


def _all_names(lexicon: Lexicon) -> Iterator[str]:
    """First names before the others, so that an entry is filed under its own."""
    lists = [recording.names for recording in lexicon.recordings]
    if lexicon.synthesiser:
        lists += (entry.names for entry in lexicon.synthesiser.vocabulary.entries)
    yield from (names[0] for names in lists)
    yield from (name for names in lists for name in names[1:])


def _filing(name: Headword) -> tuple[bool, list[str]]:
    """By the alphabet or, as Taiwan's dictionaries are, by zhuyin. Figures come last, by value."""
    text = (label(name.text) or name.text).casefold()
    if text.isascii():
        return (True, [text.zfill(20)]) if text[:1].isdigit() else (False, list(text))
    return False, [sound or letter for sound, letter in zip(zhuyin(text), text, strict=False)]


def _folded(text: str) -> str:
    return "".join(map(_folded_character, exact_key(text)))


@lru_cache(maxsize=16384)
def _folded_character(character: str) -> str:
    """One at a time, so that a part of a name folds as it does within the name."""
    return simplified(loose_key(character))
