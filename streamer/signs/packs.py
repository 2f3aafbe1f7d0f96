"""The installed sign packs: where they are, and in which order they are asked."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from renderer.errors import RendererError
from renderer.packs.opening import current_manifest, open_current
from renderer.packs.pack import MANIFEST, Pack
from streamer.errors import StreamerError
from streamer.storage import home, locate
from streamer.studio.places import MARKER

KIND = "signs"


@dataclass(slots=True)
class ImportReport:
    clips: int = 0  # the takes that the pack now holds
    reused: int = 0  # those of them that needed no preparing
    untracked: list[str] = field(default_factory=list)  # files that will be played whole
    skipped: list[str] = field(default_factory=list)  # a line for each, with its cause
    notes: list[str] = field(default_factory=list)  # other lines for the user


def open_packs(language: str | None, names: Sequence[str] | None) -> list[Pack]:
    """The named packs in that order or, without names, the installed ones as they stack."""
    packs = [
        open_current(folder) for folder in pack_folders(names) if suits(folder, language, names)
    ]
    return packs if names else stacked(packs)


def stacked(packs: Sequence[Pack]) -> list[Pack]:
    def order(pack: Pack) -> tuple[bool, int, bool, str]:
        takes = pack.manifest.takes
        is_mostly_poses = 2 * sum(take.source == "pose" for take in takes) > len(takes)
        is_studios = (pack.folder / MARKER).exists()
        return not is_studios, -pack.manifest.priority, is_mostly_poses, pack.name

    return sorted(packs, key=order)


def pack_folders(names: Sequence[str] | None) -> list[Path]:
    if names:
        return list(dict.fromkeys(map(find_pack, names)))
    return sorted(path.parent for path in (home() / KIND).glob(f"*/{MANIFEST}"))


def pack_languages() -> list[str]:
    """Of the installed packs. A damaged one is refused by whatever opens it."""
    languages = set()
    for folder in pack_folders(None):
        with suppress(RendererError):
            languages.add(current_manifest(folder).language)
    return sorted(languages)


def suits(folder: Path, language: str | None, names: Sequence[str] | None) -> bool:
    """Whether the pack is for the language. One that was asked for by name has to be."""
    if language is None or (own := current_manifest(folder).language) == language:
        return True
    if names:
        raise StreamerError(f"{folder}: a pack for {own}, not for {language}")
    return False


def find_pack(name: str) -> Path:
    folder = locate(KIND, name)
    if not folder.exists():
        installed = ", ".join(pack.name for pack in pack_folders(None)) or "none"
        raise StreamerError(f"{name}: no such sign pack (installed: {installed})")
    return folder
