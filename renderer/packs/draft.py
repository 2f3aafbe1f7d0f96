"""A pack in the making. What is finished is on disk, so that a stopped import can go on."""

from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import cv2
import numpy as np

from renderer.durable import copy, flush
from renderer.errors import RendererError
from renderer.packs.digests import digest_of
from renderer.packs.media import RECORDING_SUFFIXES
from renderer.packs.pack import TRACK, VERSION, Footage, Pack, Part, files_of
from renderer.packs.preparing import Prepared, prepare

CLIPS = "clips"
_UNMARKED = 2  # the packs' format while receipts did not state it


class Draft:
    """It lies in `folder`, and holds what `target` lacks. One process uses it at a time."""

    def __init__(self, folder: Path, target: Path) -> None:
        self.folder = folder / "pack"
        self._target = target
        self._receipts = folder / "finished"
        self._originals: dict[str, str] = {}
        (self.folder / CLIPS).mkdir(parents=True, exist_ok=True)
        self._receipts.mkdir(exist_ok=True)

    @property
    def has_work(self) -> bool:
        return any(self._receipts.glob("*.npz"))

    def finished(self, stem: str) -> Prepared | None:
        """What an earlier run prepared, unless that is lost, damaged or of another format."""
        unusable = suppress(OSError, ValueError, KeyError, EOFError, BadZipFile)
        with unusable, (self._receipts / f"{stem}.npz").open("rb") as file:
            receipt = np.load(file)
            footage = Footage.model_validate_json(str(receipt["footage"]))
            clip, track = self._find(f"{CLIPS}/{receipt['clip']}"), receipt["track"]
            if clip and track.dtype == TRACK and receipt.get("format", _UNMARKED) == VERSION:
                return Prepared(clip, footage, track)
        return None

    def prepare(self, recording: Path, part: Part | None, stem: str) -> Prepared:
        """Safe on several threads."""
        try:
            prepared = prepare(recording, part, self.folder / CLIPS / stem)
        except (ValueError, ArithmeticError, IndexError, cv2.error) as error:
            # One recording that defeats the geometry must not bar thousands of others.
            raise RendererError(f"{recording}: could not be prepared: {error!r}") from error
        flush(prepared.clip)
        unfinished = self._receipts / f"{stem}.part"
        with unfinished.open("wb") as file:
            footage = prepared.footage.model_dump_json()
            clip, track = prepared.clip.name, prepared.track
            np.savez(file, format=VERSION, clip=clip, footage=footage, track=track)
        unfinished.replace(self._receipts / f"{stem}.npz")
        return prepared

    def keep_original(self, recording: Path, digest: str) -> str:
        """Its name in the pack. Files of the same content are stored once."""
        if digest not in self._originals:
            suffix = recording.suffix.lower()
            name = f"{CLIPS}/{digest}{suffix if suffix in RECORDING_SUFFIXES else ''}"
            if not self._find(name):
                self._copy(recording, digest, self.folder / name)
            self._originals[digest] = name
        return self._originals[digest]

    def complete(self, pack: Pack) -> None:
        """Write the rest of the pack, and drop what earlier runs made of files since changed."""
        pack.save()
        wanted = {self.folder / name for name in files_of(pack.manifest)}
        for path in filter(Path.is_file, list(self.folder.rglob("*"))):
            if path not in wanted:
                path.unlink()
            elif path.parent == self.folder:
                flush(path)

    def copy_of(self, recording: Path) -> Path:
        """To be moved into place before the next is made."""
        copy(recording, unfinished := self._receipts / "original.part")
        return unfinished

    def _copy(self, recording: Path, digest: str, destination: Path) -> None:
        unfinished = self.copy_of(recording)
        if digest_of(unfinished) != digest:
            for receipt in self._receipts.glob(f"{digest}_*.npz"):
                receipt.unlink()
            raise RendererError(f"{recording}: it changed while it was being imported")
        unfinished.replace(destination)

    def _find(self, name: str) -> Path | None:
        return next(filter(Path.is_file, [self.folder / name, self._target / name]), None)
