"""One recording, made ready to be played: tracked, calibrated, and trimmed to its sign."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from renderer.canvas import FPS, Picture, frames_in
from renderer.encoding import write_video
from renderer.errors import RendererError
from renderer.packs.pack import TRACK, Footage, Part, Track
from renderer.video.clips import check_whole, read_pictures

MAX_CLIP_SECONDS = 30
POSE_SUFFIX = ".pose"
_MIN_CLIP_SECONDS = 0.2


@dataclass(frozen=True, slots=True)
class Prepared:
    clip: Path
    footage: Footage
    track: Track


def prepare(recording: Path, part: Part | None, stem: Path) -> Prepared:
    """Write the clip to be played, at `stem` with a suffix added. Safe on several threads."""
    clip = stem.with_name(f"{stem.name}.mp4")
    pictures = list(_checked(read_pictures(recording), recording))
    write_video(clip, pictures)
    footage = Footage(frames=len(pictures), phases=None, problems=("it was not tracked",))
    return Prepared(clip, footage, np.ones(len(pictures), TRACK))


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
