"""Which recordings a folder holds and what they are called, by file name, index or annotation."""

import os
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from renderer.errors import RendererError
from renderer.glosses import exact_key
from renderer.packs.elan import ELAN_SUFFIX, read_elan
from renderer.packs.media import RECORDING_SUFFIXES, Media, any_system, recording_of
from renderer.packs.naming import Naming, as_text, named, named_by_file, words_of
from renderer.packs.pack import MANIFEST, Part, Take
from renderer.packs.regions import region_name
from renderer.packs.tiers import gloss_tiers, parts_of, signs_of, with_other_hand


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


def catalogue(folder: Path, index: Index | None, tiers: Sequence[str] = ()) -> Catalogue:
    """The recordings in and under `folder`. One that an ELAN file annotates is no clip itself."""
    result = Catalogue()
    files = _files(folder, result.skipped)
    recordings = [path for path in files if path.suffix.lower() in RECORDING_SUFFIXES]
    annotations = [path for path in files if path.suffix.lower() == ELAN_SUFFIX]
    if tiers and not annotations:
        raise RendererError(f"{folder}: --tier needs an ELAN file (.eaf), and there is none")
    if index:
        result.entries += _listed(folder, recordings, index.rows, result.skipped)
        if index.is_complete:
            return result
    taken = {entry.path for entry in result.entries}
    media = Media(folder, recordings)
    for path in annotations:
        try:
            _add_annotated(result, path, media, tiers)
        except RendererError as error:
            result.skipped.append(str(error))
    taken |= media.annotated
    result.entries = list(dict.fromkeys(result.entries))  # as from a copy of an ELAN file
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


def catalogue_of_elan(path: Path, tiers: Sequence[str]) -> Catalogue:
    """The signs of one ELAN file, whose recording lies in or under its folder."""
    result = Catalogue()
    beside = (file for file in path.parent.iterdir() if file.suffix.lower() in RECORDING_SUFFIXES)
    _add_annotated(result, path, Media(path.parent, sorted(beside)), tiers)
    return result


def entry_of(pack_folder: Path, take: Take) -> Entry:
    """What makes the take again, from the original in its pack."""
    naming = Naming(take.names, take.aliases, take.region)
    return Entry(pack_folder / take.original, take.imported_from, naming, take.rank, take.part)


def _add_annotated(result: Catalogue, path: Path, media: Media, wanted: Sequence[str]) -> None:
    try:
        document = read_elan(path)
    except RendererError:
        media.claim(path, ())  # the story of its name must not pass for a sign
        raise
    linked = media.claim(path, document.media)
    tiers = gloss_tiers(path, document.tiers, wanted)
    recording, origin = recording_of(path, linked, document, tiers)
    if len(linked) > 1:
        result.notes.append(f"{path}: of its recordings, {recording.name} is used")
    found = {exact_key(tier.name) for tier in tiers}
    absent = (name for name in wanted if exact_key(name) not in found)
    result.notes += (f'{path}: no annotated tier "{name}"' for name in absent)
    signs, left_out = signs_of(tiers)
    parts = parts_of(signs, with_other_hand(tiers, document.tiers), origin)
    imported_from = _within(media.folder, recording)
    for sign, part in zip(signs, parts, strict=True):
        if part:
            result.entries.append(Entry(recording, imported_from, named(sign.text), part=part))
        else:
            left_out.append((sign, "it lies before the recording's start"))
    result.skipped += (f"{path}: {sign.text} ({sign.name}): {cause}" for sign, cause in left_out)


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
    spelled = {any_system(path): path for path in files}
    exact = set(files)
    entries: dict[tuple[Path, Part | None, str, int], Entry] = {}
    for row in rows:
        path = folder / row.path.replace("\\", "/")
        if path not in exact:
            path = spelled.get(any_system(path), path)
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
