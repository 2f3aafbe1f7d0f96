"""A sign pack on disk: `pack.json`, the tracks, and the clips as imported and as played."""

from codecs import BOM_UTF8
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, FiniteFloat, ValidationError, model_validator
from pydantic_core import from_json

from renderer.canvas import HEIGHT, WIDTH
from renderer.durable import save_array
from renderer.errors import RendererError
from renderer.glosses import exact_key
from renderer.space import Cells, arms_from_wrists, from_canvas

VERSION = 2
MANIFEST = "pack.json"
MIN_SECONDS, MAX_SECONDS = 0.2, 30  # of one sign
_TRACKS = "tracks.npy"
_WRISTS_OF_VERSION_1 = "wrists.npy"

# A row for each frame. `arms` is in the signing space, and NaN if the clip was not tracked.
# `change` is how much moves around that frame: below 1 the signer holds still.
TRACK = np.dtype([("arms", "<f4", (2, 3, 2)), ("change", "<f4")])
Track = NDArray[np.void]
_STORED_TRACK = np.dtype([("arms", "<f2", (2, 3, 2)), ("change", "<f2")])
_ClipPath = Annotated[str, Field(pattern=r"^clips/\w[\w.]*$")]
_FARTHEST = 100  # shoulder widths
_Level = Annotated[float, Field(ge=0, le=255)]
_Pixel = Annotated[int, Field(ge=0, le=max(WIDTH, HEIGHT))]


class Phases(BaseModel, frozen=True):
    """Frame numbers, all inclusive. The transition regions lie on either side of the stroke."""

    rise: int  # the last frame at rest before the sign, or the first frame if there is none
    stroke_first: int
    stroke_last: int
    rest: int  # the first frame at rest after it, or the last frame

    def counted_from(self, first: int) -> "Phases":
        return Phases(**{name: frame - first for name, frame in self})


class Part(BaseModel, frozen=True):
    """Seconds of a longer recording."""

    start: FiniteFloat = Field(ge=0)
    end: FiniteFloat  # it may lie past the recording's end
    stroke: tuple[FiniteFloat, FiniteFloat] | None = None  # within them, if it was annotated


class Footage(BaseModel, frozen=True):
    """What import finds out about a recording, whatever it is called."""

    source: Literal["video", "pose"] = "video"
    frames: int = Field(gt=0)  # of the clip that is played, at the canvas's frame rate
    trimmed: int = Field(default=0, ge=0)  # frames of film before the clip's first
    phases: Phases | None  # None if the clip could not be tracked
    grid: tuple[Cells, Cells] | None = None  # where the stroke starts and ends
    look: tuple[_Level, ...] = ()  # near for takes of one signer, dress and light
    marks: tuple[
        tuple[_Pixel, _Pixel, _Pixel, _Pixel], ...
    ] = ()  # a publisher's, as boxes on the canvas
    left_handed: bool = False
    problems: tuple[str, ...] = ()  # if there are no phases, the first says why

    @model_validator(mode="after")
    def _phases_in_order(self) -> Self:
        if (p := self.phases) and not (
            0 <= p.rise <= p.stroke_first <= p.stroke_last <= p.rest < self.frames
        ):
            raise ValueError("the phases are out of order")
        return self


class Take(Footage, frozen=True):
    """One recording of a sign."""

    names: tuple[str, ...] = Field(min_length=1)
    aliases: tuple[str, ...] = ()
    region: str = ""  # in lower case, such as "north"; empty if it is signed so everywhere
    rank: int = 0  # of a sign's takes, only those of the lowest rank are shown
    imported_from: str  # the file's name in the folder that was imported
    original: _ClipPath  # that file, byte for byte, so that it can be tracked again
    part: Part | None = None  # None for all of it
    clip: _ClipPath  # what is played: calibrated video, or landmarks


class Manifest(BaseModel, frozen=True):
    version: int = Field(default=VERSION, ge=1)
    language: str  # the spoken language in which the signs are named
    credit: str = ""
    licence: str = ""
    source: str = ""
    priority: int = 0  # a pack of higher priority is asked first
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
    tracks: list[Track]  # one for each take

    @property
    def name(self) -> str:
        return self.folder.name

    def save(self) -> None:
        """Write all but the clips, which are in the folder already, in today's format."""
        manifest = self.manifest.model_copy(update={"version": VERSION})
        (self.folder / MANIFEST).write_text(manifest.model_dump_json(indent=1), "utf-8")
        tracks = np.concatenate([np.empty(0, TRACK), *self.tracks])
        save_array(self.folder / _TRACKS, tracks.astype(_STORED_TRACK))


def files_of(manifest: Manifest) -> list[str]:
    """Every file that belongs to the pack, relative to its folder."""
    clips = {name for take in manifest.takes for name in (take.original, take.clip)}
    return [MANIFEST, _WRISTS_OF_VERSION_1 if manifest.version == 1 else _TRACKS, *sorted(clips)]


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise RendererError(f"{folder}: not a sign pack; make one with `handcast signs import`")
    return parse_manifest(path.read_bytes(), path)


def parse_manifest(text: bytes, path: Path) -> Manifest:
    try:
        record = from_json(text.removeprefix(BOM_UTF8))  # `json` lets half a character pass
        if record["version"] > VERSION:
            raise RendererError(f"{path}: made by a newer Handcast; upgrade to open it")
        return Manifest.model_validate(record)
    except ValidationError as error:
        fault = error.errors()[0]
        raise damaged(path, f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(path, "not JSON with a version") from error


def open_pack(folder: Path, manifest: Manifest | None = None) -> Pack:
    manifest = manifest or read_manifest(folder)
    path = folder / (_WRISTS_OF_VERSION_1 if manifest.version == 1 else _TRACKS)
    stored = read_array(path)
    lengths = [take.frames for take in manifest.takes]
    if manifest.version == 1 and stored.shape == (sum(lengths), 2, 2) and stored.dtype.kind == "f":
        tracks = _from_version_1(stored)
    elif stored.shape == (sum(lengths),) and stored.dtype == _STORED_TRACK:
        tracks = stored.astype(TRACK)
    else:
        raise damaged(path, f"it does not match {MANIFEST}")
    if (np.abs(tracks["arms"]) > _FARTHEST).any() or not (tracks["change"] >= 0).all():
        raise damaged(path, "it holds impossible values")
    for take in manifest.takes:
        if not (folder / take.clip).is_file():
            raise damaged(folder / take.clip, f"the clip of {take.names[0]} is missing")
    split = np.split(tracks, np.cumsum(lengths))[:-1]
    if any(
        t.phases and np.isnan(own["arms"]).any()
        for t, own in zip(manifest.takes, split, strict=True)
    ):
        raise damaged(path, "a tracked take has no track")
    return Pack(folder, manifest, split)


def read_array(path: Path) -> NDArray[Any]:
    try:
        with path.open("rb") as file:
            return np.lib.format.read_array(file, allow_pickle=False)
    except Exception as error:  # NumPy raises a dozen kinds for a damaged header
        raise damaged(path, "missing or cut short") from error


def damaged(path: Path, cause: str) -> RendererError:
    return RendererError(f"{path}: damaged sign pack ({cause}); import it again")


def _from_version_1(pixels: NDArray[Any]) -> Track:
    """It stored the wrists alone, in canvas pixels. With no record of holds, none is shortened."""
    tracks = np.ones(len(pixels), TRACK)
    tracks["arms"] = arms_from_wrists(from_canvas(pixels.astype(np.float32)))
    return tracks
