"""Where each sign lies in the film of a sentence whose glosses are known."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from renderer.canvas import FPS, Picture, frames_in
from renderer.errors import RendererError
from renderer.splitting.boundaries import (
    MIN_SPAN_SECONDS,
    Spans,
    check_room,
    equal_strokes,
    find_strokes,
)
from renderer.splitting.resting import readiness
from renderer.tracking.tracks import Tracks, track
from renderer.video.clips import check_whole, read_pictures

__all__ = ["MAX_SENTENCE_SECONDS", "MIN_SPAN_SECONDS", "Split", "split_recording"]

MAX_SENTENCE_SECONDS = 40


@dataclass(frozen=True, slots=True)
class Split:
    seconds: float  # of the whole recording
    spans: Spans  # one for each gloss, on the canvas's frames; the gaps are the transitions
    is_guess: bool  # no signing could be tracked, so the spans are an equal division


def split_recording(path: Path, glosses: Sequence[str]) -> Split:
    """Raises RendererError for a film that is unreadable, too long, or too short for its signs."""
    check_whole(path)
    frames = 0

    def counted(pictures: Iterator[Picture]) -> Iterator[Picture]:
        nonlocal frames
        for frames, picture in enumerate(pictures, 1):
            if frames > frames_in(MAX_SENTENCE_SECONDS):
                raise RendererError(
                    f"the recording is over the limit of {MAX_SENTENCE_SECONDS} s for a sentence"
                )
            yield picture
        check_room(frames, len(glosses))

    with closing(read_pictures(path)) as film:
        pictures = counted(film)
        tracks = track(pictures)
        deque(pictures, maxlen=0)  # the tracker may give up early
    if isinstance(tracks, Tracks) and readiness(tracks.arms).max() > 0.5:
        return Split(frames / FPS, find_strokes(tracks.arms, FPS, glosses), is_guess=False)
    return Split(frames / FPS, equal_strokes(frames, len(glosses)), is_guess=True)
