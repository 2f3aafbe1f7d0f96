"""Which files are recordings, and which of them an ELAN file annotates."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from renderer.errors import RendererError
from renderer.glosses import exact_key
from renderer.packs.elan import Document, Medium, Tier
from renderer.packs.preparing import POSE_SUFFIX

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".mpg", ".mpeg", ".mts", ".wmv", ".flv"}
    | {".ogv", ".3gp", ".gif", ".m2ts", ".ts"}
)
RECORDING_SUFFIXES = VIDEO_SUFFIXES | {POSE_SUFFIX}


def any_system(path: Path | str) -> str:
    """Windows and macOS may spell a file in another letter case or Unicode form."""
    return unicodedata.normalize("NFC", str(path)).casefold()


class Media:
    """The recordings of a folder. No link in an ELAN file leads out of it."""

    def __init__(self, folder: Path, recordings: Sequence[Path]) -> None:
        self.folder = folder
        self.annotated: set[Path] = set()
        self._by_stem: defaultdict[str, list[Path]] = defaultdict(list)
        for path in sorted(recordings, key=lambda path: path.suffix.lower() == POSE_SUFFIX):
            self._by_stem[any_system(path.stem)].append(path)

    def claim(self, elan: Path, media: Sequence[Medium]) -> dict[Path, int]:
        """The recordings that are found, in the file's order, each with its time origin."""
        found = {path: each.origin for each in media if (path := self._find(elan, each))}
        if not found:
            origin = media[0].origin if media else 0
            found = dict.fromkeys(self._beside(elan, elan.stem)[:1], origin)
        self.annotated.update(found, *(self._beside(path, path.stem) for path in found))
        return found

    def _find(self, elan: Path, medium: Medium) -> Path | None:
        inside = Path(os.path.normpath(elan.parent.relative_to(self.folder) / medium.relative))
        is_inside = not inside.anchor and ".." not in inside.parts
        is_recording = inside.suffix.lower() in RECORDING_SUFFIXES
        if is_inside and is_recording and os.path.isfile(self.folder / inside):  # noqa: PTH113
            return self.folder / inside
        stem = Path(medium.name).stem
        beside = self._beside(elan, stem)
        near = beside or self._by_stem[any_system(stem)]
        same_name = [path for path in near if any_system(path.name) == any_system(medium.name)]
        # Beside the file, it may have been converted to another format since.
        return same_name[0] if len(same_name) == 1 else next(iter(beside), None)

    def _beside(self, file: Path, stem: str) -> list[Path]:
        return [path for path in self._by_stem[any_system(stem)] if path.parent == file.parent]


def recording_of(
    elan: Path, found: dict[Path, int], document: Document, tiers: Sequence[Tier]
) -> tuple[Path, int]:
    """The first recording and its origin or, if each signer may have their own, this signer's."""
    if not found:
        name = document.media[0].name if document.media else f"{elan.stem}.mp4"
        raise RendererError(f"{elan}: its video {name} is not there; put it beside the file")
    signers = {tier.participant for tier in document.tiers if tier.annotations} - {""}
    chosen = {tier.participant for tier in tiers} - {""}
    paths = list(found)
    if chosen and len(signers) > 1 and len(document.media) > 1:
        marks = [f" {exact_key(signer)} " for signer in chosen]
        paths = [path for path in paths if all(m in f" {exact_key(path.stem)} " for m in marks)]
        if not paths:
            raise RendererError(
                f"{elan}: which video shows {' and '.join(sorted(chosen))}? "
                "Choose one signer's tiers, and link only that signer's video"
            )
    return paths[0], found[paths[0]]
