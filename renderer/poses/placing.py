"""Hands of our signer's size, put where they touch what the recorded hands touched.

Everything here is seen from the front: points are x and y.
"""

import numpy as np

from renderer.poses.hands import TIPS, Floats, Hand, eased, length
from renderer.poses.rest import REST
from renderer.poses.series import blurred
from renderer.poses.skeleton import WRISTS
from renderer.space import RAISED_DEPTH

_TOUCHING = 0.05  # shoulder widths
_BARE_CHEEK = 0.04  # how far a place on the face may be from the face's points
_NEAR_FACE, _NEAR_HAND = 0.2, 0.15  # beyond about these, a hand is placed without regard to them
# A digit is extended if its tip is this far from this knuckle: its own, or for the thumb the last.
_KNUCKLES = np.array([17, 5, 9, 13, 17])
_SPREAD = np.array([0.35, 0.26, 0.28, 0.26, 0.21], np.float32)
_FACE_SAMPLE = slice(None, None, 2)
_REST_HEIGHT = REST[WRISTS[0], 1]


def placed(recorded: Floats, shapes: Hand, faces: tuple[Floats, Floats], trunk: float) -> Floats:
    """Our wrists (frames, 2 sides, 2) for the `recorded` hands (frames, 2 sides, 21, 2).

    `shapes` are our hands about their wrists, `faces` the recorded face and ours, and `trunk`
    is our arm's length over the signer's.
    """
    theirs, ours = (face[:, None, _FACE_SAMPLE, :2] for face in faces)
    apart = _distances(recorded, theirs)
    to_face = (apart.min(axis=-1) - _BARE_CHEEK).clip(0)
    # A place on or near the face moves as the face's nearest points do.
    pulls = (apart + 0.01) ** -4
    with_face = pulls @ (ours - theirs) / pulls.sum(axis=-1, keepdims=True)
    goals = recorded + with_face * _nearness(to_face, _NEAR_FACE)[..., None]
    goals[..., 1] += recorded[..., 1].clip(0) * (trunk - 1)

    weights = _likely_to_touch(shapes) * (0.01 + _nearness(to_face, _TOUCHING))
    wrists = _mean(goals - shapes[..., :2], weights)
    wrists += _meeting(recorded, wrists[:, :, None] + shapes[..., :2], to_face.min(axis=-1))
    moves = blurred(wrists - recorded[:, :, 0], 1.2)
    lifted = eased((_REST_HEIGHT - recorded[:, :, 0, 1:]) / (_REST_HEIGHT - RAISED_DEPTH + 0.2))
    return recorded[:, :, 0] + moves * lifted


def _meeting(recorded: Floats, hands: Floats, to_face: Floats) -> Floats:
    """The moves that bring the hands' nearest points as close as they were."""
    apart = _distances(recorded[:, 0], recorded[:, 1])
    least = apart.min(axis=(1, 2))
    weights = _nearness(apart - least[:, None, None], _TOUCHING / 2)
    drift = hands - recorded
    error = _mean(drift[:, 0], weights.sum(axis=2)) - _mean(drift[:, 1], weights.sum(axis=1))
    error *= _nearness(least, _NEAR_HAND)[:, None]
    freedom = 1.01 - _nearness(to_face, _TOUCHING)  # a hand on the face stays there
    shares = freedom / freedom.sum(axis=1, keepdims=True) * np.array([-1, 1], np.float32)
    moves: Floats = error[:, None] * shares[..., None]
    return moves


def _likely_to_touch(shapes: Hand) -> Floats:
    """Mostly the tips of extended digits."""
    reaches = length(shapes[..., TIPS, :] - shapes[..., _KNUCKLES, :])
    weights = np.full(shapes.shape[:-1], 0.004, np.float32)
    weights[..., TIPS] += (reaches / _SPREAD).clip(max=1) ** 8
    return weights


def _distances(first: Floats, second: Floats) -> Floats:
    x, y = (first[..., :, None, axis] - second[..., None, :, axis] for axis in range(2))
    distances: Floats = np.sqrt(x * x + y * y)
    return distances


def _nearness(distances: Floats, scale: float) -> Floats:
    return np.exp(-((distances / scale) ** 2))


def _mean(points: Floats, weights: Floats) -> Floats:
    mean: Floats = (points * weights[..., None]).sum(-2) / weights.sum(-1, keepdims=True)
    return mean
