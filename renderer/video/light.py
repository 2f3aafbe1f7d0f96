"""Exposure and white balance, judged by the face.

All skin has nearly one hue, so a face shows a colour cast. Its lightness is the signer's own, and
only a face that is burnt out or lost in the dark is moved.
"""

import numpy as np
from numpy.typing import NDArray

from renderer.canvas import BLACK

_SKIN_HUE = np.array([-0.64, 0.77])  # a unit vector in U and V
_SKIN_SATURATION = (17.0, 30.0)
_WELL_LIT = (95.0, 185.0)
_GAINS = (0.85, 1.2)
_GREATEST_CAST = 16.0


def light_for(skin: NDArray[np.float32]) -> NDArray[np.float32]:
    """The matrix that corrects Y, U and V, all measured from black."""
    luma, tint = max(float(skin[0]) - BLACK[0], 1.0), skin[1:] - 128
    gain = float(np.clip((np.clip(skin[0], *_WELL_LIT) - BLACK[0]) / luma, *_GAINS))
    saturation = min(1.0, _SKIN_SATURATION[1] / max(float(np.linalg.norm(tint)), 1.0))
    tint = tint * saturation
    # Dark skin has less colour to show.
    least = _SKIN_SATURATION[0] * min(1.0, luma / 120)
    cast = _SKIN_HUE * max(tint @ _SKIN_HUE, least) - tint
    cast *= min(1.0, _GREATEST_CAST / max(float(np.linalg.norm(cast)), 1.0))
    matrix = np.diag([gain, saturation, saturation])
    matrix[1:, 0] = cast / max(luma, 60)
    return matrix.astype(np.float32)
