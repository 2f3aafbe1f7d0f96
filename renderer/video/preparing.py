"""A filmed sign, as a calibrated clip from rest to rest.

A long or detailed film is read twice, to track it and to calibrate it, rather than held in memory.
"""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np

from renderer.canvas import FPS, HEIGHT, WIDTH, Picture, frames_in, resized
from renderer.encoding import write_clip
from renderer.errors import RendererError
from renderer.packs.pack import MAX_SECONDS, MIN_SECONDS, TRACK, Footage, Part, Phases, Track
from renderer.space import WRIST, Arms
from renderer.stroke import annotated_phases, find_phases
from renderer.tracking.tracks import Lost, Tracks, track
from renderer.video.activity import Luma, change, motion, small_luma
from renderer.video.calibration import Calibration
from renderer.video.clips import check_whole, is_detailed, read_pictures, read_zoomed
from renderer.video.look import look_of
from renderer.video.scene import Colours, colours_of

_STILLS = 6  # at least, and at most twice that
_KEPT_FRAMES = 180  # 83 MB
_MOTION_REDUCTION = 4
_FARTHEST_STEP = 0.6  # shoulder widths from one frame to the next


def prepare_video(path: Path, part: Part | None, clip: Path) -> tuple[Footage, Track]:
    film = _Film(path, part)
    with closing(read_pictures(path, film.first)) as pictures:
        watched = film.watch(pictures)
        tracks = track(watched)
        deque(watched, maxlen=0)  # the tracker may give up early
    if isinstance(tracks, Lost):
        frames = len(film.lumas)
        with closing(read_pictures(path, film.first)) as pictures:
            look = look_of(film.opening)
            write_clip(clip, islice(pictures, frames))
        untracked = np.ones(frames, TRACK)
        untracked["arms"] = np.nan
        return Footage(frames=frames, phases=None, look=look, problems=(tracks.cause,)), untracked
    return _calibrated(film, tracks, clip)


class _Film:
    """What is noted of the pictures on their way to the tracker."""

    opening: Picture

    def __init__(self, path: Path, part: Part | None) -> None:
        self.path, self.part = path, part
        self.first = frames_in(part.start) if part else 0
        self.lumas: list[Luma] = []
        self.stills: dict[int, Colours] = {}
        self._kept: list[Picture] | None = None if is_detailed(path) else []

    def zoomed(self, first: int, zoom: float) -> Generator[Picture, None, None]:
        """The pictures that were watched, from `first` on."""
        if self._kept is None:
            yield from read_zoomed(self.path, self.first + first, zoom)
        else:
            width, height = (2 * round(side * zoom / 2) for side in (WIDTH, HEIGHT))
            yield from (resized(picture, width, height) for picture in self._kept[first:])

    def watch(self, pictures: Iterable[Picture]) -> Iterator[Picture]:
        """Pass the pictures on, and fail if they are too many, too few, or not all there."""
        wanted = max(frames_in(self.part.end) - self.first, 0) if self.part else None
        stride = 2
        for number, picture in enumerate(islice(pictures, wanted)):
            if number >= frames_in(MAX_SECONDS):
                raise RendererError(
                    f"{self.path}: longer than the limit of {MAX_SECONDS} s for a sign"
                )
            if number == 0:
                self.opening = picture
            if self._kept is not None:
                self._kept = [*self._kept, picture] if number < _KEPT_FRAMES else None
            self.lumas.append(small_luma(picture, _MOTION_REDUCTION))
            if number % stride == 0:
                self.stills[number] = colours_of(picture)
            if len(self.stills) == 2 * _STILLS:
                stride *= 2
                self.stills = {n: still for n, still in self.stills.items() if n % stride == 0}
            yield picture
        end = (self.first + len(self.lumas)) / FPS
        if not (self.part and self.part.stroke):
            check_whole(self.path)
        elif end < self.part.stroke[1] - 2 / FPS:
            raise RendererError(f"{self.path}: ends before the sign at {self.part.stroke[0]:.1f} s")
        if len(self.lumas) < frames_in(MIN_SECONDS):
            raise RendererError(f"{self.path}: shorter than {MIN_SECONDS} s, too short for a sign")


def _calibrated(film: _Film, tracks: Tracks, clip: Path) -> tuple[Footage, Track]:
    arms, frames = tracks.arms, len(tracks.arms)
    if film.part and film.part.stroke:
        phases: Phases | None = annotated_phases(film.part, frames)
    else:
        phases = find_phases(arms, motion(film.lumas, tracks.signer, _MOTION_REDUCTION))
    stroke = arms[phases.stroke_first : phases.stroke_last + 1] if phases else arms
    stills = np.stack(list(film.stills.values()))
    calibration = Calibration(stills, arms[list(film.stills)], tracks.signer, stroke)
    first, last = (phases.rise, phases.rest) if phases else (0, frames - 1)
    arms = arms[first : last + 1]
    played = np.ones(len(arms), TRACK)
    played["arms"] = calibration.placed(arms)
    looks = []

    def calibrate(pictures: Iterable[Picture]) -> Iterator[Picture]:
        recent: deque[Luma] = deque(maxlen=3)
        for number, (tracked, zoomed) in enumerate(zip(arms, pictures, strict=False)):
            picture = calibration.apply(zoomed, tracked)
            recent.append(small_luma(picture))
            if number == 0:
                looks.append(look_of(picture))
            elif number > 1 and phases:
                middle = played[number - 1]
                middle["change"] = change(recent[0], recent[2], middle["arms"])
            yield picture

    with closing(film.zoomed(first, calibration.zoom)) as pictures:
        write_clip(clip, calibrate(pictures))
    problems = _problems(phases, stroke, calibration)
    phases = phases and phases.counted_from(first)
    marks = tuple(box.edges for box in calibration.marks)
    footage = Footage(
        frames=len(arms),
        trimmed=first,
        phases=phases,
        look=looks[0],
        marks=marks,
        problems=problems,
    )
    return footage, played


def _problems(phases: Phases | None, stroke: Arms, calibration: Calibration) -> tuple[str, ...]:
    steps = np.linalg.norm(np.diff(stroke[:, :, WRIST], axis=0), axis=2)
    found = {
        "no hand was seen to rise": phases is None,
        "a wrist's track jumps, so its joins may be rough": (steps > _FARTHEST_STEP).any(),
        "the background is kept, as it is not plain or is like the skin": not calibration.is_evened,
    }
    return tuple(problem for problem, is_there in found.items() if is_there)
