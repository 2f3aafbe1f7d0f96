"""Which clips a folder holds and what they are called, by file name or by an index."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from renderer.glosses import exact_key
from renderer.packs.pack import MANIFEST, read_manifest

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".mpg", ".mpeg", ".mts", ".wmv", ".flv"}
    | {".ogv", ".3gp", ".gif", ".m2ts", ".ts"}
)
_ALIAS_SEPARATOR = re.compile(r"[|｜、;；]")
_NUMBERED = re.compile(r"(.*?[^\d\s(-])([ -]*(?:(?<=[ -])take ?)?\(?)(\d{1,2})\)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class IndexRow:
    place: str  # "file:line"
    path: str
    gloss: str
    aliases: str


@dataclass(slots=True)
class Entry:
    path: Path
    imported_from: str
    names: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    unlisted: bool = False  # named by its file although there is an index


@dataclass(slots=True)
class Catalogue:
    entries: list[Entry] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # a line for each, with its cause
    terms: dict[str, str] = field(default_factory=dict)  # a pack's credit, licence and source


def catalogue(folder: Path, index: Iterable[IndexRow] | None) -> Catalogue:
    """The clips in and under `folder`. If it is a pack, its originals, to be tracked afresh."""
    if (folder / MANIFEST).is_file():
        manifest = read_manifest(folder)
        entries = [
            Entry(folder / take.original, take.imported_from, [*take.names], [*take.aliases])
            for take in manifest.takes
        ]
        return Catalogue(
            entries, terms=manifest.model_dump(include={"credit", "licence", "source"})
        )
    result = Catalogue()
    files = _video_files(folder, result.skipped)
    listed = _listed(folder, files, index or (), result.skipped)
    loose = []
    for path in files:
        if path in listed:
            continue
        if path.parent != folder and path.stem.isdecimal():
            result.skipped.append(
                f"{path}: a number, or a take of its folder? Name it in index.csv"
            )
        elif _text(path.stem) != unicodedata.normalize("NFC", path.stem):
            result.skipped.append(f"{path}: the name is not UTF-8 text; rename the file")
        elif not _words(path):
            result.skipped.append(f"{path}: the name holds no gloss; name it in index.csv")
        else:
            loose.append(path)
    by_file = _named_by_file(folder, loose)
    result.entries = [*listed.values(), *by_file]
    for entry in by_file:
        entry.unlisted = index is not None
    return result


def _video_files(folder: Path, skipped: list[str]) -> list[Path]:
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
    return sorted(path for path in found if path.suffix.lower() in VIDEO_SUFFIXES)


def _listed(
    folder: Path, files: list[Path], index: Iterable[IndexRow], skipped: list[str]
) -> dict[Path, Entry]:
    """A clip that is listed twice is one take with the names of both rows."""
    # An index written on Windows or macOS may spell a file in another case or Unicode form.
    spelled = {_any_system(path): path for path in files}
    exact = set(files)
    entries: dict[Path, Entry] = {}
    for row in index:
        path = folder / row.path.replace("\\", "/")
        if path not in exact:
            path = spelled.get(_any_system(path), path)
        if not path.is_file():
            skipped.append(f"{row.place}: {row.path} is not there")
            continue
        entry = entries.setdefault(path, Entry(path, row.path))
        entry.names = list(dict.fromkeys([*entry.names, row.gloss]))
        aliases = (alias.strip() for alias in _ALIAS_SEPARATOR.split(row.aliases))
        entry.aliases = list(dict.fromkeys([*entry.aliases, *filter(None, aliases)]))
    return entries


def _any_system(path: Path) -> str:
    return unicodedata.normalize("NFC", str(path)).casefold()


def _named_by_file(folder: Path, paths: list[Path]) -> list[Entry]:
    """`thank_you_2` is a take of "thank you" if it has a fellow; a lone `covid_19` is a name."""
    names = [_words(path) for path in paths]
    numbered = [_NUMBERED.fullmatch(name) for name in names]
    bases = [match[1] if match else name for name, match in zip(names, numbered, strict=True)]
    fellows = Counter(map(exact_key, bases))
    entries = []
    for path, name, match, base in zip(paths, names, numbered, bases, strict=True):
        entry = Entry(path, _text(path.relative_to(folder).as_posix()), [name])
        if match:
            plainly_a_take = match[2].strip(" -") or (match[2] and int(match[3]) == 1)
            if plainly_a_take or fellows[exact_key(base)] > 1:
                entry.names, entry.aliases = [base], [name]
        entries.append(entry)
    return entries


def _words(path: Path) -> str:
    return " ".join(_text(path.stem).replace("_", " ").split())


def _text(file_name: str) -> str:
    """A file's name may hold bytes that are no text, and JSON cannot store those."""
    return unicodedata.normalize("NFC", file_name.encode(errors="replace").decode())
