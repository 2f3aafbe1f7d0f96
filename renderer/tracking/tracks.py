"""Where a clip's signer stands and where the arms are in each frame, from its pictures alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.ndimage import gaussian_filter1d

from renderer.canvas import Picture
from renderer.space import ELBOW, HANGING, Arms
from renderer.tracking.arms import follow_wrists
from renderer.tracking.evidence import gather, is_centred, view_of
from renderer.tracking.signer import Signer, find_signer

_SMOOTHING_FRAMES = 1.0


@dataclass(frozen=True, slots=True)
class Tracks:
    signer: Signer
    arms: Arms  # for each picture, in the signer's shoulder widths; never NaN


@dataclass(frozen=True, slots=True)
class Lost:
    cause: str  # it completes "will be played whole, as …"


def track(pictures: Iterator[Picture]) -> Tracks | Lost:
    """Follow both arms through `pictures`, of which there are at least three."""
    first = next(pictures)
    signer = find_signer(first)
    if signer is None:
        return Lost("no head and shoulders were found")
    views = np.stack([view_of(picture, signer) for picture in chain([first], pictures)])
    if not is_centred(views):
        return Lost("the signer could not be told from the background")
    evidence = gather(views)
    if evidence is None:
        return Lost("skin could not be told from clothes and background")
    wrists = gaussian_filter1d(follow_wrists(evidence), _SMOOTHING_FRAMES, axis=0, mode="nearest")
    elbows = np.broadcast_to(HANGING[:, ELBOW], wrists.shape)
    forearms = wrists - elbows
    palms = wrists + 0.18 * forearms / (np.linalg.norm(forearms, axis=2, keepdims=True) + 0.01)
    return Tracks(signer, np.stack([elbows, wrists, palms], axis=2))
