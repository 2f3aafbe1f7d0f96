"""Where each sign lies in the film of a sentence whose glosses are known."""

from collections import deque
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from renderer.canvas import FPS, frames_in
from renderer.errors import RendererError
from renderer.packs.pack import MIN_SECONDS
from renderer.space import RAISED_DEPTH, WRIST
from renderer.tracking.tracks import Tracks, track
from renderer.video.film import Film

MIN_SPAN_SECONDS = MIN_SECONDS


@dataclass(frozen=True, slots=True)
class Split:
    seconds: float
    spans: tuple[tuple[float, float], ...]
    is_guess: bool


def split_recording(path: Path, glosses: Sequence[str]) -> Split:
    film = Film(path, None)
    with closing(film.watch()) as pictures:
        tracks = track(pictures)
        deque(pictures, maxlen=0)
    frames, least = len(film.lumas), len(glosses) * frames_in(MIN_SPAN_SECONDS)
    if frames < least:
        raise RendererError(f"{frames / FPS:.1f} s is too short for {len(glosses)} signs")
    first, last = 0, frames
    if isinstance(tracks, Tracks):
        raised = np.flatnonzero(tracks.arms[:, :, WRIST, 1].min(axis=1) < RAISED_DEPTH)
        if len(raised) >= least:
            first, last = raised[0], raised[-1] + 1
    edges = np.linspace(first, last, len(glosses) + 1).astype(int) / FPS
    return Split(frames / FPS, tuple(pairwise(edges.tolist())), not isinstance(tracks, Tracks))
