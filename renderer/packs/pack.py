"""A sign pack on disk: `pack.json`, the wrist tracks, and the clips as they were imported."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, ValidationError, model_validator

from renderer.errors import RendererError
from renderer.glosses import exact_key

VERSION = 1
MANIFEST = "pack.json"
_WRISTS = "wrists.npy"

# Canvas pixels, of shape (frames, 2, 2): the wrist on the picture's left, then the other; x, y.
Wrists = NDArray[np.float32]
_ClipPath = Annotated[str, Field(pattern=r"^clips/\w[\w.]*$")]


class Phases(BaseModel, frozen=True):
    """Frame numbers, all inclusive. The transition regions lie on either side of the stroke."""

    rise: int  # the last frame at rest before the sign
    stroke_first: int
    stroke_last: int
    rest: int  # the first frame at rest after it


class Take(BaseModel, frozen=True):
    """One recording of a sign."""

    names: tuple[str, ...] = Field(min_length=1)
    aliases: tuple[str, ...] = ()
    imported_from: str  # the file's name in the folder that was imported
    original: _ClipPath  # that file, byte for byte, so that it can be tracked again
    clip: _ClipPath  # what is played: the original, or a smaller copy of it
    frames: int = Field(gt=0)  # at the canvas's frame rate
    phases: Phases | None  # None if the clip could not be tracked

    @model_validator(mode="after")
    def _phases_in_order(self) -> Self:
        if (p := self.phases) and not (
            0 <= p.rise <= p.stroke_first <= p.stroke_last <= p.rest < self.frames
        ):
            raise ValueError("the phases are out of order")
        return self


class Manifest(BaseModel, frozen=True):
    version: int = VERSION
    language: str  # the spoken language in which the signs are named
    credit: str = ""
    licence: str = ""
    source: str = ""
    takes: tuple[Take, ...] = ()

    def by_name(self) -> dict[str, list[Take]]:
        """The takes of each sign, under the first spelling of its name."""
        spelling: dict[str, str] = {}
        signs: dict[str, list[Take]] = {}
        for take in self.takes:
            for name in take.names:
                signs.setdefault(spelling.setdefault(exact_key(name), name), []).append(take)
        return signs


@dataclass(frozen=True, slots=True)
class Pack:
    folder: Path
    manifest: Manifest
    wrists: list[Wrists]  # one for each take; NaN throughout if it was not tracked

    @property
    def name(self) -> str:
        return self.folder.name

    def save(self) -> None:
        """Write all but the clips, which are in the folder already."""
        (self.folder / MANIFEST).write_text(self.manifest.model_dump_json(indent=1), "utf-8")
        np.save(self.folder / _WRISTS, np.concatenate(self.wrists).astype("<f2"))


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise RendererError(f"{folder}: not a sign pack; make one with `handcast signs import`")
    try:
        record = json.loads(path.read_bytes())
        if record["version"] > VERSION:
            raise RendererError(f"{path}: made by a newer Handcast; upgrade to open it")
        return Manifest.model_validate(record)
    except ValidationError as error:
        fault = error.errors()[0]
        raise _damaged(path, f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise _damaged(path, "not JSON with a version") from error


def open_pack(folder: Path, manifest: Manifest | None = None) -> Pack:
    manifest = manifest or read_manifest(folder)
    try:
        with (folder / _WRISTS).open("rb") as file:
            wrists = np.lib.format.read_array(file, allow_pickle=False).astype(np.float32)
    except (OSError, ValueError) as error:
        raise _damaged(folder / _WRISTS, "missing or cut short") from error
    lengths = [take.frames for take in manifest.takes]
    if wrists.shape != (sum(lengths), 2, 2):
        raise _damaged(folder / _WRISTS, f"it does not match {MANIFEST}")
    for take in manifest.takes:
        if not (folder / take.clip).is_file():
            raise _damaged(folder / take.clip, f"the clip of {take.names[0]} is missing")
    return Pack(folder, manifest, np.split(wrists, np.cumsum(lengths))[:-1])


def _damaged(path: Path, cause: str) -> RendererError:
    return RendererError(f"{path}: damaged sign pack ({cause}); import it again")
