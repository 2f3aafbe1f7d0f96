"""Clips into a pack: each is checked, tracked and copied."""

import hashlib
import os
import shutil
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cv2

from renderer.canvas import FPS, Picture, frames_in
from renderer.encoding import write_video
from renderer.errors import RendererError
from renderer.packs.catalogue import VIDEO_SUFFIXES, Entry
from renderer.packs.pack import Take, Wrists
from renderer.tracking.tracks import track
from renderer.video.clips import check_whole, is_light, read_pictures

MAX_CLIP_SECONDS = 30
_MIN_CLIP_SECONDS = 0.2
_MAX_WORKERS = 8


@dataclass(frozen=True, slots=True)
class Imported:
    take: Take
    wrists: Wrists
    untracked: str | None  # why the clip will be played whole


def import_clips(
    entries: Sequence[Entry], pack_folder: Path
) -> Generator[Imported | RendererError, None, None]:
    """Copy the clips into `pack_folder` on every core. A bad one yields its error, in its turn."""
    (pack_folder / "clips").mkdir(parents=True)
    cv2.setNumThreads(1)  # the cores are shared out by clip

    def attempt(number: int) -> Imported | RendererError:
        try:
            return _import_clip(entries[number], number, pack_folder)
        except RendererError as error:
            return error

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_WORKERS)) as pool:
        yield from pool.map(attempt, range(len(entries)))


def _import_clip(entry: Entry, number: int, pack_folder: Path) -> Imported:
    tracks = track(_checked(read_pictures(entry.path), entry.path))
    # With its digest in its name, a clip cannot stand in for another when a pack is made again
    # under a running server.
    with entry.path.open("rb") as file:
        stem = f"clips/{number:04}_{hashlib.file_digest(file, 'sha256').hexdigest()[:10]}"
    suffix = entry.path.suffix.lower()
    clip = original = stem + (suffix if suffix in VIDEO_SUFFIXES else "")
    # Not copyfile, which blames the clip when the pack's disk is full.
    with entry.path.open("rb") as file, (pack_folder / original).open("wb") as copy:
        shutil.copyfileobj(file, copy)
    if not is_light(entry.path):
        clip = f"{stem}.small.mp4"
        write_video(pack_folder / clip, read_pictures(entry.path))
    take = Take(
        names=tuple(entry.names),
        aliases=tuple(entry.aliases),
        imported_from=entry.imported_from,
        original=original,
        clip=clip,
        frames=len(tracks.wrists),
        phases=tracks.phases,
    )
    return Imported(take, tracks.wrists, tracks.failure)


def _checked(pictures: Iterable[Picture], path: Path) -> Iterator[Picture]:
    """Pass the pictures on, and fail if they are too many, too few, or not all there."""
    frames = 0
    for frames, picture in enumerate(pictures, 1):
        if frames / FPS > MAX_CLIP_SECONDS:
            raise RendererError(f"{path}: longer than the limit of {MAX_CLIP_SECONDS} s for a sign")
        yield picture
    check_whole(path)
    if frames < frames_in(_MIN_CLIP_SECONDS):
        raise RendererError(f"{path}: shorter than {_MIN_CLIP_SECONDS} s, too short for a sign")
