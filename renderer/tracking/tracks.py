"""Where a clip's signer stands and where the arms are in each frame, from its pictures alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, cycle, islice

import cv2
import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d

from renderer.canvas import FPS, HEIGHT, Picture
from renderer.imaging import colours_of
from renderer.space import HANGING, PALM, RAISED_DEPTH, WRIST, Arms
from renderer.tracking.arms import follow_arms
from renderer.tracking.network import Heat, View, heat_maps, mirrored_heat_maps
from renderer.tracking.signer import Signer, find_signer, measure_signer
from renderer.tracking.views import Halved, Window

_UNCHANGED = 20  # levels, over about a finger's length
_SEARCHED_PICTURES = 2 * FPS  # of those looked at, so four seconds
_SMOOTHING_FRAMES = 0.7
_STEADY_TRAVEL = 0.15  # shoulder widths
_LEAST_SIGNER_CONFIDENCE = 0.5
_LEAST_ARM_CONFIDENCE = 0.4
_BLACK_LUMA = 24
# Shoulder widths below the picture: over the first an arm comes to hang; from the second it does.
_LEAVING_DEPTH, _UNSEEN_DEPTH = 0.1, 0.25
# A wrist lies this far behind the palm, and this share of the forearm. Set on the tuning clips.
_BEHIND_PALM, _FOREARM_SHARE = 0.125, 0.115


@dataclass(frozen=True, slots=True)
class Tracks:
    signer: Signer
    arms: Arms  # for each picture, in the signer's shoulder widths; never NaN


@dataclass(frozen=True, slots=True)
class Lost:
    cause: str  # it completes "will be played whole, as …"


def track(pictures: Iterator[Picture]) -> Tracks | Lost:
    """Follow both arms through `pictures`, of which there are at least three."""
    frames: list[int] = []
    sampled = _every_second(pictures, frames)
    opening = list(islice(sampled, _SEARCHED_PICTURES))
    found = find_signer(opening)
    if found is None:
        return Lost("no head and shoulders were found")
    window = found.window()
    heat = np.stack(list(_looked_at(map(window.view, chain(opening, sampled)))))
    return _read_tracks(window, heat, frames, _lower_edge(opening))


def _looked_at(views: Iterable[View]) -> Iterator[Heat]:
    """Every other view is seen in a mirror, and smoothing then averages the two ways at no cost."""
    looks = (heat_maps, mirrored_heat_maps)
    last: dict[int, tuple[View, Heat]] = {}
    for way, view in zip(cycle(range(2)), views):
        # A signer who rests or holds still gives the same answer again.
        if way not in last or cv2.blur(cv2.absdiff(view, last[way][0]), (3, 3)).max() > _UNCHANGED:
            last[way] = view, looks[way](view)
        yield last[way][1]


def _read_tracks(window: Window, heat: Heat, frames: list[int], edge: float) -> Tracks | Lost:
    signer, confidence = measure_signer(window, heat)
    if confidence < _LEAST_SIGNER_CONFIDENCE:
        return Lost("the signer does not stay in view")
    cells, confidence = follow_arms(
        heat, window.row_at(edge + _UNSEEN_DEPTH * signer.shoulder_width)
    )
    if confidence < _LEAST_ARM_CONFIDENCE:
        return Lost("the hands could not be followed")
    arms = (window.to_canvas(cells) - (signer.x, signer.y)) / signer.shoulder_width
    arms = _hang_unseen(_place_wrists(arms), (edge - signer.y) / signer.shoulder_width)
    arms = PchipInterpolator(frames, _steady(arms))(np.arange(frames[-1] + 1))
    smooth = gaussian_filter1d(arms, _SMOOTHING_FRAMES, axis=0, mode="nearest")
    return Tracks(signer, smooth.astype(np.float32))


def _every_second(pictures: Iterator[Picture], frames: list[int]) -> Iterator[Halved]:
    """Every second picture, and the last. Their numbers are added to `frames`."""
    for number, picture in enumerate(pictures):
        if number % 2 == 0:
            frames.append(number)
            yield colours_of(picture)
    if number % 2:
        frames.append(number)
        yield colours_of(picture)


def _lower_edge(pictures: list[Halved]) -> float:
    """The canvas row at which the picture ends, or a black bar begins."""
    brightest = np.max([picture[..., 0].max(axis=1) for picture in pictures[::4]], axis=0)
    return HEIGHT - 2 * int(np.argmax(brightest[::-1] > _BLACK_LUMA))


def _place_wrists(arms: Arms) -> Arms:
    """Measure raised wrists from the palms, which the network finds more surely on real people."""
    elbows, wrists, palms = arms.transpose(2, 0, 1, 3)
    hands = palms - wrists
    pointing = hands / (np.linalg.norm(hands, axis=2, keepdims=True) + 0.03)
    shifts = hands - _BEHIND_PALM * pointing + _FOREARM_SHARE * (elbows - wrists)
    raised = ((RAISED_DEPTH - wrists[..., 1:]) / 0.2).clip(0, 1)
    return np.stack([elbows, wrists + shifts * raised, palms], axis=2)


def _steady(arms: Arms) -> Arms:
    """Average each joint with its places just before and after, unless it moved in between."""
    before, after = (arms[np.clip(np.arange(len(arms)) + by, 0, len(arms) - 1)] for by in (-1, 1))
    travel = np.linalg.norm(after - before, axis=-1, keepdims=True)
    stillness = np.exp(-((travel / _STEADY_TRAVEL) ** 2))
    return np.asarray(arms + stillness * (before + after - 2 * arms) / 4, np.float32)


def _hang_unseen(arms: Arms, edge: float) -> Arms:
    """Where a hand has left the picture downwards, the network can only guess, so the arm hangs."""
    top_of_hand = arms[:, :, [WRIST, PALM], 1].min(axis=2)
    gone = ((top_of_hand - edge) / _LEAVING_DEPTH).clip(0, 1)[..., None, None]
    return np.asarray(arms + gone * (HANGING - arms), np.float32)
