"""The head: the face's outline, with hair and ears that follow its turn, nod and tilt."""

import numpy as np

from renderer.avatar import palette
from renderer.avatar.anchors import CHEEKS, LANDMARKS, TILT, USUAL, on_head
from renderer.avatar.body import add_neck
from renderer.avatar.sketch import Sketch, circle, curve
from renderer.poses.skeleton import FACE_POINTS

_HAIRLINE = on_head(
    [
        *((-0.93, -0.42, 0.2), (-0.88, -0.85, 0.42), (-0.62, -1.12, 0.7), (-0.42, -1.3, 0.72)),
        *((-0.42, -1.3, 0.72), (-0.05, -1.14, 0.85), (0.5, -1.1, 0.78), (0.86, -0.86, 0.42)),
        (0.93, -0.42, 0.2),
    ]
)
_OUTLINE = np.vstack([_HAIRLINE, LANDMARKS[FACE_POINTS["oval"][8:29:2]]])
# When the head turns, the far cheek comes into view beyond the landmarks' oval.
_BULGE = (0, 0.12, 0.3, 0.42, 0.34, 0.2, 0.08)
_OUTLINE[[2, 1, 0, 19, 18, 17, 16]] += np.outer(_BULGE, CHEEKS[0])
_OUTLINE[6:13] += np.outer(_BULGE, CHEEKS[1])
_FACE = curve(_OUTLINE, rounds=1)
_SKULL = on_head((0, -0.58, -0.08)) + 1.14 * circle(28) * TILT
_QUIFF = on_head(
    [
        *((-0.6, -1.3, 0.6), (-0.52, -1.7, 0.3), (0.1, -1.88, 0.3), (0.85, -1.64, 0.2)),
        *((1.2, -0.95, 0.1), (0.6, -0.9, 0.6)),
    ]
)
_SHINE = on_head([(-0.3, -1.45, 0.62), (0.1, -1.6, 0.55), (0.6, -1.47, 0.45), (0.88, -1.15, 0.35)])
_EAR = np.array(
    [(0.85, -0.1, 0), (1.08, -0.34, -0.2), (1.24, -0.16, -0.3), (1.15, 0.22, -0.2), (0.88, 0.42, 0)]
)
_EAR_FOLD = np.array([(1.02, -0.13, -0.1), (1.12, -0.1, -0.2), (1.04, 0.17, -0.1)])
_MIRROR = np.array([-1, 1, 1])


def _head() -> Sketch:
    sketch = Sketch(USUAL)
    sketch.fill(_SKULL, palette.HAIR)
    add_neck(sketch)
    sketch.fill(curve(_QUIFF), palette.HAIR)
    sketch.stroke(curve(_SHINE, closed=False, rounds=1), palette.HAIR_SHINE, 3.5, TILT)
    for outline, fold in ((_EAR, _EAR_FOLD), (_EAR[::-1] * _MIRROR, _EAR_FOLD * _MIRROR)):
        ear = curve(on_head(outline), rounds=1)
        sketch.border(ear, palette.INK, 0.9, TILT)
        sketch.fill(ear, palette.NECK)
        sketch.stroke(on_head(fold), palette.FACE_LINE, 0.5, TILT)
    sketch.border(_FACE, palette.INK, 1.0, TILT)
    sketch.fill(_FACE, palette.FACE)
    return sketch


HEAD = _head()
SILHOUETTE = Sketch(USUAL)
SILHOUETTE.fill(_SKULL, palette.MASK)
SILHOUETTE.border(_FACE, palette.MASK, 1.0, TILT)
