"""Where to cut from one clip into the next (Chiu, Wu, Su and Cheng 2007, equations 16 to 20)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from renderer.canvas import HEIGHT, WIDTH
from renderer.preferences import Join
from renderer.packs.pack import Phases, Wrists

_ALPHA = {Join.BOTH: 0.5, Join.DIRECTION: 0.0, Join.DISTANCE: 1.0}
_DIAGONAL = math.hypot(WIDTH, HEIGHT)
_DEGREE = 3
# The fit sees a little of the stroke, so that its tangent at the stroke's edge is sound.
_CONTEXT_FRAMES = 2
# The paper's clips were cut from sentences. Dictionary clips all meet at rest, where D is nearly 0
# but the sentence falls apart, so a cut keeps to this upper share of the rise and the fall.
_ALOFT_SHARE = 0.5
# Among pairs of equal D, the one nearest the strokes wastes least time.
_COST_PER_FRAME = 1e-6


@dataclass(frozen=True, slots=True)
class Curve:
    """The hand's fitted path through a transition region, from the stroke's edge outwards."""

    frames: range
    points: NDArray[np.complex128]  # x + iy, in pixels
    tangents: NDArray[np.complex128]  # pixels a frame, forwards in time
    aloft: int  # how many of the frames a cut may use


@dataclass(frozen=True, slots=True)
class Cut:
    leave: int  # the last frame shown of the first clip
    enter: int  # the first frame shown of the second
    distance: float  # D


def transition_curves(wrists: Wrists, phases: Phases) -> tuple[Curve, Curve]:
    """The initial and the final curve of the hand that leads the sign."""
    path = wrists[:, leading_hand(wrists, phases)].astype(np.float64) @ np.array([1, 1j])
    return (
        _fit(path, range(phases.stroke_first, phases.rise - 1, -1)),
        _fit(path, range(phases.stroke_last, phases.rest + 1)),
    )


def leading_hand(wrists: Wrists, phases: Phases) -> int:
    """The signer's right hand, on the picture's left, unless the other clearly does more."""
    heights = wrists[:, :, 1].max() - wrists[phases.stroke_first : phases.stroke_last + 1, :, 1]
    right, left = heights.mean(axis=0)
    return int(left > 1.5 * right)


def best_cut(final: Curve, initial: Curve, join: Join = Join.BOTH) -> Cut:
    """The pair of frames of least D = α·D_l + (1 - α)·D_θ."""
    alpha = _ALPHA.get(join, _ALPHA[Join.BOTH])
    distances = alpha * _separation(final, initial) + (1 - alpha) * _turn(final, initial)
    if join is Join.DIRECT:
        return Cut(final.frames[-1], initial.frames[-1], float(distances[-1, -1]))
    rows, columns = final.aloft, initial.aloft
    distances = distances[:rows, :columns]
    delay = np.add.outer(np.arange(rows), np.arange(columns)) * _COST_PER_FRAME
    row, column = divmod(int((distances + delay).argmin()), columns)
    return Cut(final.frames[row], initial.frames[column], float(distances[row, column]))


def _separation(final: Curve, initial: Curve) -> NDArray[np.float64]:
    """D_l: the distance between the hands over the picture's diagonal."""
    return np.minimum(np.abs(final.points[:, None] - initial.points) / _DIAGONAL, 1.0)


def _turn(final: Curve, initial: Curve) -> NDArray[np.float64]:
    """D_θ: the angle between the tangents over π."""
    return np.abs(np.angle(final.tangents[:, None] * initial.tangents.conj())) / math.pi


def _fit(path: NDArray[np.complex128], frames: range) -> Curve:
    low, high = min(frames), max(frames)
    seen = np.arange(max(low - _CONTEXT_FRAMES, 0), min(high + _CONTEXT_FRAMES + 1, len(path)))
    powers = np.arange(min(_DEGREE + 1, len(seen)))
    weights = np.linalg.lstsq((seen[:, None] - low) ** powers, path[seen])[0]
    basis = (np.array(frames)[:, None] - low) ** powers
    descent = path[frames].imag - path[frames[0]].imag
    sunk = np.flatnonzero(descent > _ALOFT_SHARE * max(descent[-1], 0))
    aloft = int(sunk[0]) if len(sunk) else len(frames)
    return Curve(frames, basis @ weights, basis[:, :-1] @ (weights * powers)[1:], aloft)
