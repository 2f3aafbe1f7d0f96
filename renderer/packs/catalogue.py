"""Which recordings a folder holds and what they are called, by file name or by an index."""

import os
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from renderer.packs.naming import Naming, as_text, named, named_by_file, words_of
from renderer.packs.pack import MANIFEST, Part, Take
from renderer.packs.preparing import POSE_SUFFIX
from renderer.packs.regions import region_name

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".mpg", ".mpeg", ".mts", ".wmv", ".flv"}
    | {".ogv", ".3gp", ".gif", ".m2ts", ".ts"}
)
RECORDING_SUFFIXES = VIDEO_SUFFIXES | {POSE_SUFFIX}


@dataclass(frozen=True, slots=True)
class IndexRow:
    place: str  # "file:line"
    path: str
    gloss: str
    aliases: tuple[str, ...] = ()
    region: str = ""
    rank: int = 0
    part: Part | None = None


@dataclass(frozen=True, slots=True)
class Index:
    rows: Sequence[IndexRow]
    # A lexicon's other files may be in another language, and their names are no glosses.
    is_complete: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """A take that is still to be made."""

    path: Path
    imported_from: str
    naming: Naming
    rank: int = 0
    part: Part | None = None
    unlisted: bool = False  # named by its file although there is an index


@dataclass(slots=True)
class Catalogue:
    entries: list[Entry] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # a line for each, with its cause
    notes: list[str] = field(default_factory=list)  # what else the user should know


def catalogue(folder: Path, index: Index | None) -> Catalogue:
    """The recordings in and under `folder`."""
    result = Catalogue()
    files = _files(folder, result.skipped)
    recordings = [path for path in files if path.suffix.lower() in RECORDING_SUFFIXES]
    if index:
        result.entries += _listed(folder, recordings, index.rows, result.skipped)
        if index.is_complete:
            return result
    taken = {entry.path for entry in result.entries}
    loose = []
    for path in recordings:
        if path in taken:
            continue
        if cause := _why_nameless(folder, path):
            result.skipped.append(f"{path}: {cause}")
        else:
            loose.append(path)
    for path, naming in zip(loose, named_by_file(loose), strict=True):
        result.entries.append(Entry(path, _within(folder, path), naming, unlisted=bool(index)))
    return result


def entry_of(pack_folder: Path, take: Take) -> Entry:
    """What makes the take again, from the original in its pack."""
    naming = Naming(take.names, take.aliases, take.region)
    return Entry(pack_folder / take.original, take.imported_from, naming, take.rank, take.part)


def _files(folder: Path, skipped: list[str]) -> list[Path]:
    """All but the hidden ones and those of packs. A linked folder is read, once."""

    def unreadable(error: OSError) -> None:
        skipped.append(f"{error.filename}: {error.strerror}")

    found: list[Path] = []
    seen = set()
    for parent, folders, names in os.walk(folder, onerror=unreadable, followlinks=True):
        real = Path(parent).resolve()
        if real in seen or MANIFEST in names or real in folder.resolve().parents:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += (Path(parent, name) for name in names if not name.startswith("."))
    return sorted(found)


def _listed(
    folder: Path, files: list[Path], rows: Iterable[IndexRow], skipped: list[str]
) -> list[Entry]:
    """Rows that differ only in their names are one take with the names of all."""
    # An index written on Windows or macOS may spell a file in another case or Unicode form.
    spelled = {_any_system(path): path for path in files}
    exact = set(files)
    entries: dict[tuple[Path, Part | None, str, int], Entry] = {}
    for row in rows:
        path = folder / row.path.replace("\\", "/")
        if path not in exact:
            path = spelled.get(_any_system(path), path)
        if not os.path.isfile(path):  # noqa: PTH113  Path.is_file raises on too long a name
            skipped.append(f"{row.place}: {row.path} is not there")
            continue
        naming = named(row.gloss, row.aliases, path.stem)
        names, aliases = naming.names, naming.aliases
        region = region_name(row.region) if row.region else naming.region
        key = path, row.part, region, row.rank
        if earlier := entries.get(key):
            names = tuple(dict.fromkeys(earlier.naming.names + names))
            aliases = tuple(dict.fromkeys(earlier.naming.aliases + aliases))
        entries[key] = Entry(path, row.path, Naming(names, aliases, region), row.rank, row.part)
    return list(entries.values())


def _why_nameless(folder: Path, path: Path) -> str | None:
    if path.parent != folder and path.stem.isdecimal():
        return "a number, or a take of its folder? Name it in index.csv"
    if as_text(path.stem) != unicodedata.normalize("NFC", path.stem):
        return "the name is not UTF-8 text; rename the file"
    return None if words_of(path.stem) else "the name holds no gloss; name it in index.csv"


def _within(folder: Path, path: Path) -> str:
    return as_text(path.relative_to(folder).as_posix())


def _any_system(path: Path) -> str:
    return unicodedata.normalize("NFC", str(path)).casefold()
