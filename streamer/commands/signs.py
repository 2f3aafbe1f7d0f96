"""`handcast signs`: import and list packs of recorded signs."""

from pathlib import Path
from typing import TYPE_CHECKING

from streamer.errors import StreamerError
from streamer.storage import home, locate

if TYPE_CHECKING:
    from renderer.lexicon import Lexicon
    from renderer.pack import Pack

_KIND = "signs"


def load_lexicon(language: str, packs: list[str] | None) -> "Lexicon":
    """The signs of the named packs or, without names, of every installed pack of the language."""
    from renderer.lexicon import Lexicon

    return Lexicon(_open_packs(language, packs))


def _open_packs(language: str | None, names: list[str] | None) -> list["Pack"]:
    from renderer.pack import open_pack, read_manifest

    packs = []
    for folder in dict.fromkeys(map(_find, names)) if names else _installed():
        manifest = read_manifest(folder)
        if language in {None, manifest.language}:
            packs.append(open_pack(folder, manifest))
        elif names:
            raise StreamerError(f"{folder}: a pack for {manifest.language}, not for {language}")
    return packs


def _installed() -> list[Path]:
    from renderer.pack import MANIFEST

    return sorted(path.parent for path in (home() / _KIND).glob(f"*/{MANIFEST}"))


def _find(name: str) -> Path:
    folder = locate(_KIND, name)
    if not folder.exists():
        installed = ", ".join(pack.name for pack in _installed()) or "none"
        raise StreamerError(f"{name}: no such sign pack (installed: {installed})")
    return folder
