"""A filmed sign, as a calibrated clip from rest to rest."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from renderer.canvas import Picture
from renderer.encoding import write_clip
from renderer.imaging import small_luma
from renderer.packs.pack import TRACK, Footage, Part, Phases, Track
from renderer.space import WRIST, Arms
from renderer.stroke import annotated_phases, find_phases
from renderer.tracking.tracks import Lost, Tracks, track
from renderer.video.activity import Luma, change, motion
from renderer.video.calibration import Calibration
from renderer.video.clips import centred
from renderer.video.film import LUMA_REDUCTION, Film
from renderer.video.look import look_of
from renderer.video.setting import survey

_FARTHEST_STEP = 0.6  # shoulder widths from one frame to the next


def prepare_video(path: Path, part: Part | None, clip: Path) -> tuple[Footage, Track]:
    film = Film(path, part)
    with closing(film.watch()) as pictures:
        tracks = track(pictures)
        deque(pictures, maxlen=0)  # the tracker may give up early
    if isinstance(tracks, Tracks):
        return _calibrated(film, tracks, clip)
    return _whole(film, tracks, clip)


def _whole(film: Film, lost: Lost, clip: Path) -> tuple[Footage, Track]:
    frames = len(film.lumas)
    with closing(film.zoomed(range(frames), 1.0)) as pictures:
        write_clip(clip, map(centred, pictures))
    untracked = np.ones(frames, TRACK)
    untracked["arms"] = np.nan
    look = look_of(film.stills[0])
    return Footage(frames=frames, phases=None, look=look, problems=(lost.cause,)), untracked


def _calibrated(film: Film, tracks: Tracks, clip: Path) -> tuple[Footage, Track]:
    shown, phases = _trim(film, tracks)
    arms = tracks.arms[shown.start : shown.stop]
    stroke = range(phases.stroke_first, phases.stroke_last + 1) if phases else range(len(arms))
    stroke = shown[stroke.start : stroke.stop]
    setting = survey(film.stills, film.frame, tracks, stroke)
    calibration = Calibration(setting, tracks.signer, tracks.arms[stroke])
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

    with closing(film.zoomed(shown, calibration.zoom)) as pictures:
        write_clip(clip, calibrate(pictures))
    footage = Footage(
        frames=len(arms),
        trimmed=shown.start,
        phases=phases,
        look=looks[0],
        marks=tuple(box.edges for box in calibration.marks),
        problems=_problems(phases, tracks.arms[stroke], setting.backdrop is not None),
    )
    return footage, played


def _trim(film: Film, tracks: Tracks) -> tuple[range, Phases | None]:
    """The frames to keep, and the phases within them."""
    if film.part and film.part.stroke:
        return range(len(tracks.arms)), annotated_phases(film.part, len(tracks.arms))
    lit = film.lit()
    lumas = film.lumas[lit.start : lit.stop]
    phases = find_phases(tracks.arms[lit], motion(lumas, tracks.signer, LUMA_REDUCTION))
    if phases is None:
        return lit, None
    return lit[phases.rise : phases.rest + 1], phases.counted_from(phases.rise)


def _problems(phases: Phases | None, stroke: Arms, is_evened: bool) -> tuple[str, ...]:
    steps = np.linalg.norm(np.diff(stroke[:, :, WRIST], axis=0), axis=2)
    found = {
        "no hand was seen to rise": phases is None,
        "a wrist's track jumps, so its joins may be rough": (steps > _FARTHEST_STEP).any(),
        "the background is kept, as it is not plain or is like the skin": not is_evened,
    }
    return tuple(problem for problem, is_there in found.items() if is_there)
