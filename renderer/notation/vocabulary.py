"""The notated signs of one language, from its files."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import cache
from pathlib import Path

from renderer.glosses import exact_key
from renderer.notation.clauses import Shapes
from renderer.notation.entries import Entry, Part, Reference
from renderer.notation.reading import read_file

BUILT_IN = Path(__file__).parent / "signs"
_MOST_PARTS = 12


def files_in(folder: Path) -> list[Path]:
    found = folder.glob("*.[sS][iI][gG][nN][sS]")
    return sorted(path for path in found if not path.name.startswith("."))


def built_in_files(language: str) -> list[Path]:
    return files_in(BUILT_IN / language)


@cache
def built_in_shapes() -> Shapes:
    return read_file(BUILT_IN / "handshapes.signs", {})[1]


class Vocabulary:
    """A name in the `own` files replaces the same name in `paths`, in compounds too."""

    def __init__(self, paths: Iterable[Path], own: Iterable[Path] = ()) -> None:
        built_in, mine = (
            [entry for path in files for entry in read_file(path, built_in_shapes())[0]]
            for files in (paths, own)
        )
        self.own = frozenset(mine)
        older, newer = _by_name(built_in), _by_name(mine)
        corrected: dict[Entry, Entry] = {}
        for old in built_in:
            # An alias may be given a sign of its own, but a number is one sign by any name.
            is_number = old.names[0].isdigit()
            for name in old.names if is_number else old.names[:1]:
                if new := newer.get(exact_key(name)):
                    corrected[old] = new
                    new.names = tuple(dict.fromkeys(old.names * is_number + new.names))
        self.named = {key: corrected.get(old, old) for key, old in older.items()} | newer
        self.entries = [old for old in built_in if old not in corrected] + mine
        for entry in self.entries:
            self._fill_in(entry, ())

    def only(self, is_wanted: Callable[[Entry], bool]) -> "Vocabulary":
        kept = copy(self)
        kept.entries = [entry for entry in self.entries if is_wanted(entry)]
        kept.named = {key: entry for key, entry in self.named.items() if is_wanted(entry)}
        return kept

    def find(self, name: str) -> Entry | None:
        return self.named.get(exact_key(name))

    def _fill_in(self, entry: Entry, within: tuple[Entry, ...]) -> tuple[Part, ...]:
        if not entry.parts:
            parts: list[Part] = []
            for item in entry.written:
                parts += [item] if isinstance(item, Part) else self._parts(item, (*within, entry))
                if len(parts) > _MOST_PARTS:
                    raise item.line.error(f"a sign may have {_MOST_PARTS} parts at most")
            entry.parts = tuple(parts)
        return entry.parts

    def _parts(self, reference: Reference, within: tuple[Entry, ...]) -> tuple[Part, ...]:
        entry = self.find(reference.name)
        if entry is None:
            raise reference.line.unknown("a sign", reference.name, self.named)
        if entry in within or len(within) > _MOST_PARTS:
            raise reference.line.error(f"{reference.name} is made of itself, or nested too deep")
        within[-1].members += (entry,)
        return self._fill_in(entry, within)


def _by_name(entries: list[Entry]) -> dict[str, Entry]:
    named: dict[str, Entry] = {}
    for entry in entries:
        for name in entry.names:
            first = named.setdefault(exact_key(name), entry)
            if first is not entry:
                raise entry.heading.error(f"{name} is already at {first.path.name}:{first.line}")
    return named
