"""Both wrists in every frame: arm poses are scored on the evidence, then linked through time.

Lengths are in shoulder widths from between the shoulders, as x + iy with y down. Arm 0 is on the
picture's left. The weights were tuned on a third of 660 dictionary clips of TSL and ASL.
"""

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

from renderer.tracking.evidence import ORIGIN, UNIT, Evidence
from renderer.tracking.signer import Map

_DIRECTIONS = np.exp(2j * np.pi * np.arange(16) / 16)
_FOREARM_LENGTHS = (0.3, 0.5, 0.7, 0.85)  # shorter as it points at the camera
_PALM = 0.16  # from the wrist
_HANGING_WRIST = 0.62 + 1.4j
_POSES = 15  # kept for each arm in each frame; the first is the hanging arm
_IMPOSSIBLE = -1e3
# A pose is a row of these; the two scores are real.
_SCORE, _WRIST, _HAND, _ELBOW, _HAND_SCORE = range(5)

Poses = NDArray[np.complex128]


def follow_wrists(evidence: Evidence) -> NDArray[np.float32]:
    """Shape (frames, 2 arms, x and y). An arm that is not seen raised is taken to hang."""
    poses = np.zeros((len(evidence.hand), 2, _POSES, 5), np.complex128)
    _propose(evidence.skin, evidence.moved, evidence.hand, evidence.bare_arms, poses)
    wrists = _link(poses)
    return np.stack([wrists.real, wrists.imag], axis=2).astype(np.float32)


@njit(cache=True, nogil=True)
def _at(image: Map, place: complex) -> float:
    row = min(max(int(place.imag * UNIT + ORIGIN[1] + 0.5), 0), image.shape[0] - 1)
    column = min(max(int(place.real * UNIT + ORIGIN[0] + 0.5), 0), image.shape[1] - 1)
    return image[row, column]  # type: ignore[no-any-return]


@njit(cache=True, nogil=True)
def _length(vector: complex) -> float:
    """`abs`, without its slow guard against overflow."""
    return math.sqrt(vector.real**2 + vector.imag**2)


@njit(cache=True, nogil=True)
def _propose(skin: Map, moved: Map, hand: Map, bare: float, poses: Poses) -> None:
    """Fill `poses` with the best few of each arm, trying a wrist wherever moving skin is near."""
    frames, rows, columns = hand.shape
    tried = np.zeros((rows * columns // 4, 2, 5), np.complex128)
    hands = np.zeros((len(_DIRECTIONS), 2))
    for frame in range(frames):
        near, count = hand[frame], 0
        for y in range(4, rows - 8, 2):
            for x in range(4, columns - 4, 2):
                if (
                    max(near[y, x], near[y - 3, x], near[y + 3, x], near[y, x - 3], near[y, x + 3])
                    > 0.2
                ):
                    wrist = complex(x - ORIGIN[0], y - ORIGIN[1]) / UNIT
                    _score_hands(skin[frame], near, bare, wrist, hands)
                    _fit_arms(skin[frame], moved[frame], near, bare, wrist, hands, tried[count])
                    count += 1
        for arm in range(2):
            _hang(moved[frame], arm, poses[frame, arm, 0])
            _keep_best(tried[:count, arm], poses[frame, arm, 1:])


@njit(cache=True, nogil=True)
def _score_hands(
    skin: Map, hand: Map, bare: float, wrist: complex, out: NDArray[np.float64]
) -> None:
    """For each direction: how much of a hand lies that way, and that with its shape counted."""
    for number, way in enumerate(_DIRECTIONS):
        palm = wrist + _PALM * way
        seen = 0.6 * _at(hand, wrist + 0.06 * way) + 0.64 * _at(hand, palm) + 0.13 * _at(skin, palm)
        # A wrist is narrow. On a bare arm, which is skin all along, the hand is where skin ends.
        shape = -0.52 * (_at(hand, wrist + 0.18j * way) + _at(hand, wrist - 0.18j * way))
        shape += bare * (0.3 * _at(skin, wrist + 0.27 * way) - 0.9 * _at(hand, wrist + 0.5 * way))
        on_the_face = (palm.real / 0.3) ** 2 + (palm.imag / 0.5 + 1) ** 2 < 1
        out[number, 0] = seen
        out[number, 1] = seen + shape - 0.1 * way.imag - 0.5 * on_the_face


@njit(cache=True, nogil=True)
def _fit_arms(
    skin: Map,
    moved: Map,
    hand: Map,
    bare: float,
    wrist: complex,
    hands: NDArray[np.float64],
    out: Poses,
) -> None:
    """Write the best pose of each arm that has its wrist here."""
    at_wrist = 0.3 * _at(moved, wrist) + 0.05 * _at(skin, wrist)
    at_wrist += bare * (0.48 * _at(hand, wrist) - 0.3)
    out[:, _SCORE] = _IMPOSSIBLE
    for number, way in enumerate(_DIRECTIONS):
        best, pointing = _IMPOSSIBLE, 0
        for bend in range(-3, 4):
            other = (number + bend) % len(_DIRECTIONS)
            if hands[other, 1] - 0.09 * bend**2 > best:
                best, pointing = hands[other, 1] - 0.09 * bend**2, other
        for length in _FOREARM_LENGTHS:
            elbow = wrist - length * way
            seen = at_wrist + best - 0.54 * abs(length - 0.7)
            for share in (0.4, 0.6, 0.8):
                place = wrist - share * length * way
                seen += 0.2 * _at(moved, place) + (0.11 + 0.23 * bare) * _at(hand, place)
            for arm in range(2):
                score = seen - _strain(wrist, elbow, 2 * arm - 1)
                if score > out[arm, _SCORE].real:
                    out[arm, _SCORE], out[arm, _HAND_SCORE] = score, hands[pointing, 0]
                    out[arm, _WRIST], out[arm, _ELBOW] = wrist, elbow
                    out[arm, _HAND] = wrist + _PALM * _DIRECTIONS[pointing]


@njit(cache=True, nogil=True)
def _strain(wrist: complex, elbow: complex, side: int) -> float:
    """How unusual a pose is: elbows stay low, out, and an upper arm's length from the shoulder."""
    inward = 1.1 - side * elbow.real
    upper_arm = _length(elbow - 0.5 * side)
    strain = (2.0 if inward > 0 else 1.0) * inward**2 + 1.44 * (upper_arm - 0.72) ** 2
    return strain + 0.42 * max(0.0, 0.6 - elbow.imag) + 1.27 * max(0.0, -side * wrist.real)


@njit(cache=True, nogil=True)
def _hang(moved: Map, arm: int, out: Poses) -> None:
    """The hanging arm is likely while its place looks as it did at rest."""
    side, gone = 2 * arm - 1, 0.0
    for y in (0.9j, 1.05j, 1.2j, 1.35j):
        middle = side * 0.65 + y
        gone += max(_at(moved, middle - 0.1), _at(moved, middle), _at(moved, middle + 0.1)) / 4
    out[_SCORE] = (0.82, 1.17)[arm] - 0.8 * gone  # most signers lead with arm 0
    out[_WRIST] = complex(side * _HANGING_WRIST.real, _HANGING_WRIST.imag)


@njit(cache=True, nogil=True)
def _keep_best(tried: Poses, out: Poses) -> None:
    """The best poses with distinct wrists, each wrist drawn towards its good neighbours."""
    scores = tried[:, _SCORE].real.copy()
    out[:, _SCORE] = _IMPOSSIBLE
    for kept in out:
        if len(scores) == 0 or scores.max() <= _IMPOSSIBLE:
            return
        best = scores.argmax()
        centre, total = 0j, 0.0
        for other in range(len(tried)):
            if _length(tried[other, _WRIST] - tried[best, _WRIST]) < 0.11:
                weight = math.exp((tried[other, _SCORE] - tried[best, _SCORE]).real / 0.1)
                centre, total = centre + weight * tried[other, _WRIST], total + weight
                scores[other] = _IMPOSSIBLE
        for field in range(len(kept)):
            kept[field] = tried[best, field]
        kept[_WRIST] = centre / total


@njit(cache=True, nogil=True)
def _on_forearm(pose: Poses, other: Poses) -> float:
    """1 if the hand of `pose` lies on the forearm of `other`, falling to 0 beside it."""
    forearm, offset = other[_ELBOW] - other[_WRIST], pose[_HAND] - other[_WRIST]
    along = min(1.0, max(0.0, (offset / forearm).real))
    return math.exp(-(_length(offset - along * forearm) ** 2) / 0.02)


@njit(cache=True, nogil=True)
def _counted_twice(first: Poses, second: Poses) -> float:
    """The score that two arms have both claimed from the same skin."""
    seen: float = min(first[_HAND_SCORE].real, second[_HAND_SCORE].real)
    if seen == 0:
        return 0.0
    one_hand = math.exp(-(_length(first[_HAND] - second[_HAND]) ** 2) / 0.04)
    return 0.9 * seen * (one_hand + max(_on_forearm(first, second), _on_forearm(second, first)))


@njit(cache=True, nogil=True)
def _step(
    scores: NDArray[np.float64], before: Poses, now: Poses, origins: NDArray[np.int8]
) -> NDArray[np.float64]:
    """Move on the arm along the first axis of `scores`, and return them with the axes swapped."""
    stepped = np.full((_POSES, _POSES), -np.inf)
    for new in range(_POSES):
        for old in range(_POSES):
            travel = _length(now[new, _WRIST] - before[old, _WRIST])
            cost = min(5 * travel * (travel + 0.2), 2 * (1 + travel))
            for other in range(_POSES):
                if scores[old, other] - cost > stepped[other, new]:
                    stepped[other, new], origins[new, other] = scores[old, other] - cost, old
    return stepped


@njit(cache=True, nogil=True)
def _link(poses: Poses) -> Poses:
    """The wrists of the best sequence of pairs of poses (Viterbi, moving one arm at a time)."""
    frames = len(poses)
    scores = np.zeros((_POSES, _POSES))
    origins = np.zeros((frames, 2, _POSES, _POSES), np.int8)
    for frame in range(frames):
        for arm in range(2):
            before = poses[max(frame - 1, 0), arm]
            scores = _step(scores, before, poses[frame, arm], origins[frame, arm])
        for left in range(_POSES):
            for right in range(_POSES):
                first, second = poses[frame, 0, left], poses[frame, 1, right]
                both = (first[_SCORE] + second[_SCORE]).real
                scores[left, right] += both - _counted_twice(first, second)
    left, right = divmod(int(scores.argmax()), _POSES)
    wrists = np.zeros((frames, 2), np.complex128)
    for frame in range(frames - 1, -1, -1):
        # The elbow's pull places a wrist a little too far out.
        wrists[frame, 0] = poses[frame, 0, left, _WRIST] + 0.03
        wrists[frame, 1] = poses[frame, 1, right, _WRIST] - 0.03
        right = int(origins[frame, 1, right, left])
        left = int(origins[frame, 0, left, right])
    return wrists
