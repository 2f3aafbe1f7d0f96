"""How much moves in each frame of a clip."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from renderer.space import PALM, Arms, to_canvas
from renderer.tracking.signer import Signer
from renderer.video.scene import REDUCTION, Box

Luma = NDArray[np.uint8]
Series = NDArray[np.float32]

_SIGNING_SPACE = Box(-1.7, -1.5, 1.7, 1.9)
_CHANGED = 12  # grey levels
_HEAD = np.array([[0, -0.6]], np.float32)
_AROUND = 26  # pixels at half size, which hold a whole hand
# The share of a spot's contrast by which it changes at the slowest movement that is no hold.
_STIRRING = 0.3
_LEAST_CONTRAST = 40
_FINGER, _FACE = (3, 3), (9, 9)  # a blink does not end a hold


def motion(lumas: Sequence[Luma], signer: Signer, reduction: int) -> Series:
    """How many pixels of the signing space differ between each frame's two neighbours."""
    space = _SIGNING_SPACE.moved(signer.shoulder_width, signer.x, signer.y)
    parts = np.array([luma[space.moved(1 / reduction).slices] for luma in lumas])
    flat = parts.reshape(len(parts), -1)
    changed = np.count_nonzero(cv2.absdiff(flat[2:], flat[:-2]) > _CHANGED, axis=1)
    return np.pad(changed, 1, "edge").astype(np.float32)


def change(before: Luma, after: Luma, arms: Arms) -> float:
    """The strongest change at the hands or the head of calibrated pictures two frames apart.

    The peak and not the area counts, so that one finger that bends outweighs a body that sways.
    """
    strongest = 0.0
    places = to_canvas(np.concatenate([arms[:, PALM], _HEAD])) / REDUCTION
    for (x, y), detail in zip(places.tolist(), (_FINGER, _FINGER, _FACE), strict=True):
        spot = Box(x, y, x, y).grown(_AROUND).slices
        if before[spot].size and min(x, y) > 0:
            difference = cv2.blur(cv2.absdiff(before[spot], after[spot]), detail)
            contrast = max(int(np.ptp(before[spot])), _LEAST_CONTRAST)
            strongest = max(strongest, int(difference.max()) / contrast / _STIRRING)
    return strongest
