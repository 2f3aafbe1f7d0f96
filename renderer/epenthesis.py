"""Where to cut from one clip into the next.

`paper_cut` follows Chiu, Wu, Su and Cheng (2007), equations 16 to 20. `fluent_cut` is Handcast's.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from renderer.canvas import HEIGHT, WIDTH
from renderer.packs.pack import Phases
from renderer.preferences import Join
from renderer.space import SHOULDER_PIXELS, WRIST, Arms

_ALPHA = {Join.BOTH: 0.5, Join.DIRECTION: 0.0, Join.DISTANCE: 1.0, Join.DIRECT: 0.5}
_DIAGONAL = math.hypot(WIDTH, HEIGHT) / SHOULDER_PIXELS
_DEGREE = 3
# The fit sees a little of the stroke, so that its tangent at the stroke's edge is sound.
_CONTEXT_FRAMES = 2
# The paper's clips were cut from sentences. Dictionary clips all meet at rest, where D is nearly 0
# but the sentence falls apart, so a cut keeps to this upper share of the rise and the fall.
_ALOFT_SHARE = 0.5
# Among pairs of equal D, the one nearest the strokes wastes least time.
_TIE_BREAK = 1e-6
# What a fluent cut pays, in shoulder widths of distance: for each shoulder width a frame by which
# a hand must change its velocity, and for each frame of rise or fall that is shown.
_SWERVE_COST = 2.0
_FRAME_COST = 0.04
_WORST_COST = 3.0

Path = NDArray[np.complex128]  # x + iy, of shape (frames, 2 hands)


@dataclass(frozen=True, slots=True)
class Curve:
    """The wrists' fitted paths through a transition region, from the stroke's edge outwards."""

    frames: range
    points: Path
    tangents: Path  # for each frame, forwards in time
    leading: int  # the hand that leads the sign
    aloft: int  # how many of the frames a cut may use


@dataclass(frozen=True, slots=True)
class Cut:
    leave: int  # the last frame shown of the first clip
    enter: int  # the first frame shown of the second
    distance: float  # 0 is seamless, 1 the worst


def transition_curves(arms: Arms, phases: Phases) -> tuple[Curve, Curve]:
    """The initial and the final curve."""
    path = arms[:, :, WRIST].astype(np.float64) @ np.array([1, 1j])
    hand = leading_hand(arms, phases)
    return (
        _fit(path, range(phases.stroke_first, phases.rise - 1, -1), hand),
        _fit(path, range(phases.stroke_last, phases.rest + 1), hand),
    )


def leading_hand(arms: Arms, phases: Phases) -> int:
    """The signer's right hand, on the picture's left, unless the other clearly does more."""
    depths = arms[:, :, WRIST, 1]
    right, left = (depths.max() - depths[phases.stroke_first : phases.stroke_last + 1]).mean(axis=0)
    return int(left > 1.5 * right)


def paper_cut(final: Curve, initial: Curve, join: Join) -> Cut:
    """The pair of frames of least D = α·D_l + (1 - α)·D_θ, for the leading hands."""
    alpha = _ALPHA[join]
    distances = alpha * _separation(final, initial) + (1 - alpha) * _turn(final, initial)
    if join is Join.DIRECT:
        return Cut(final.frames[-1], initial.frames[-1], float(distances[-1, -1]))
    return _least(distances[: final.aloft, : initial.aloft], final, initial, _TIE_BREAK)


def fluent_cut(final: Curve, initial: Curve) -> Cut:
    """The pair of frames that leaves both hands the shortest and straightest way, soonest."""
    leave, enter = slice(final.aloft), slice(initial.aloft)
    gaps = np.abs(final.points[leave, None] - initial.points[enter])
    swerves = np.abs(final.tangents[leave, None] - initial.tangents[enter])
    costs = (gaps + _SWERVE_COST * swerves).sum(axis=2) / _WORST_COST
    return _least(costs, final, initial, _FRAME_COST / _WORST_COST)


def _least(costs: NDArray[np.float64], final: Curve, initial: Curve, frame_cost: float) -> Cut:
    rows, columns = costs.shape
    delay = np.add.outer(np.arange(rows), np.arange(columns)) * frame_cost
    row, column = divmod(int((costs + delay).argmin()), columns)
    return Cut(final.frames[row], initial.frames[column], min(float(costs[row, column]), 1.0))


def _separation(final: Curve, initial: Curve) -> NDArray[np.float64]:
    """D_l: the distance between the hands over the picture's diagonal."""
    gaps = final.points[:, final.leading, None] - initial.points[:, initial.leading]
    return np.minimum(np.abs(gaps) / _DIAGONAL, 1.0)


def _turn(final: Curve, initial: Curve) -> NDArray[np.float64]:
    """D_θ: the angle between the tangents over π."""
    turns = final.tangents[:, final.leading, None] * initial.tangents[:, initial.leading].conj()
    return np.abs(np.angle(turns)) / math.pi


def _fit(path: Path, frames: range, leading: int) -> Curve:
    low, high = min(frames), max(frames)
    seen = np.arange(max(low - _CONTEXT_FRAMES, 0), min(high + _CONTEXT_FRAMES + 1, len(path)))
    powers = np.arange(min(_DEGREE + 1, len(seen)))
    weights = np.linalg.lstsq((seen[:, None] - low) ** powers, path[seen])[0]
    basis = (np.array(frames)[:, None] - low) ** powers
    descent = path[frames, leading].imag - path[frames[0], leading].imag
    sunk = np.flatnonzero(descent > _ALOFT_SHARE * max(descent[-1], 0))
    aloft = int(sunk[0]) if len(sunk) else len(frames)
    tangents = basis[:, :-1] @ (weights * powers[:, None])[1:]
    return Curve(frames, basis @ weights, tangents, leading, aloft)
