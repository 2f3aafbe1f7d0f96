"""A clip's wrist tracks and phases, from its pictures alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.ndimage import gaussian_filter1d

from renderer.arms import follow_wrists
from renderer.canvas import Picture
from renderer.evidence import gather, is_centred, motion, view_of
from renderer.pack import Phases, Wrists
from renderer.signer import find_signer
from renderer.stroke import find_phases

_SMOOTHING_FRAMES = 1.0


@dataclass(frozen=True, slots=True)
class Tracks:
    wrists: Wrists
    phases: Phases | None
    failure: str | None = None  # why there are no phases


def track(pictures: Iterator[Picture]) -> Tracks:
    """Follow both wrists through `pictures`, of which there are at least three."""
    first = next(pictures)
    signer = find_signer(first)
    if signer is None:
        return _untracked(1 + sum(1 for _ in pictures), "no head and shoulders were found")
    views = np.stack([view_of(picture, signer) for picture in chain([first], pictures)])
    if not is_centred(views):
        return _untracked(len(views), "the signer could not be told from the background")
    evidence = gather(views)
    if evidence is None:
        return _untracked(len(views), "skin could not be told from clothes and background")
    wrists = follow_wrists(evidence)
    phases = find_phases(wrists[:, :, 1].min(axis=1), motion(views))
    if phases is None:
        return _untracked(len(views), "no hand was seen to rise from rest")
    smooth = gaussian_filter1d(wrists, _SMOOTHING_FRAMES, axis=0, mode="nearest")
    return Tracks(
        (smooth * signer.shoulder_width + (signer.x, signer.y)).astype(np.float32), phases
    )


def _untracked(frames: int, failure: str) -> Tracks:
    return Tracks(np.full((frames, 2, 2), np.nan, np.float32), None, failure)
