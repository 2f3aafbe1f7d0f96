"""A pack as it stands now, even while it is updated or after an update was killed."""

from functools import lru_cache
from pathlib import Path

from renderer.durable import flush_folder, move
from renderer.errors import RendererError
from renderer.packs.pack import MANIFEST, Manifest, Pack, open_pack, parse_manifest, read_manifest

NEXT_MANIFEST = ".next.json"
NEXT_TRACKS = ".next.npy"
_parsed = lru_cache(1)(parse_manifest)  # a pack is first asked for its language, and then opened


def manifest_path(folder: Path) -> Path:
    """The next manifest is in force from the moment at which its tracks have moved into place."""
    is_in_force = (folder / NEXT_MANIFEST).exists() and not (folder / NEXT_TRACKS).exists()
    return folder / (NEXT_MANIFEST if is_in_force else MANIFEST)


def current_manifest(folder: Path) -> Manifest:
    text = _manifest_text(folder)
    return read_manifest(folder) if text is None else _parsed(text, folder / MANIFEST)


def open_current(folder: Path) -> Pack:
    """It is read again if it changed meanwhile."""
    while True:
        before = _manifest_text(folder)
        try:
            pack = open_pack(folder, current_manifest(folder))
        except RendererError:
            if _manifest_text(folder) == before:
                raise
        else:
            if _manifest_text(folder) == before:
                return pack


def settle(folder: Path) -> None:
    """Finish or undo an update that was killed. Only for whoever holds the pack's lock."""
    move(manifest_path(folder), folder / MANIFEST)
    (folder / NEXT_MANIFEST).unlink(missing_ok=True)
    flush_folder(folder)  # without its tracks, that manifest would be in force
    (folder / NEXT_TRACKS).unlink(missing_ok=True)


def _manifest_text(folder: Path) -> bytes | None:
    for path in manifest_path(folder), folder / MANIFEST:  # the first may move onto the second
        try:
            return path.read_bytes()
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            continue
    return None
