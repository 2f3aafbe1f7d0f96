"""What each pixel around the signer says: whether it is skin, and whether it has moved.

Nothing is assumed about colours: each clip's face, chest and backcloth supply their own.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from renderer.canvas import Picture, planes
from renderer.tracking.signer import HEAD_CENTRE_Y, HEAD_RADII, Map, Signer

# Every signer is brought to one size and place, so that lengths in pixels mean the same for all.
UNIT = 32  # pixels to a shoulder width
ORIGIN = (56, 52)  # x and y of the point between the shoulders
_SIZE = (112, 116)

_Y, _X = (np.indices(_SIZE[::-1]) - np.array(ORIGIN[::-1])[:, None, None]) / UNIT
_HEAD = np.hypot(_X / HEAD_RADII[0], (_Y - HEAD_CENTRE_Y) / HEAD_RADII[1]) < 1.35
_HEAD_AND_NECK = _HEAD | ((np.abs(_X) < 0.3) & (_Y > -0.5) & (_Y < 0.25))
_CHEEKS = np.hypot(_X / 0.15, (_Y + 0.58) / 0.16) < 1
_CHEST = (np.abs(_X) < 0.5) & (_Y > 0.25) & (_Y < 0.85)
_BODY = np.abs(_X) < 0.8
_BACKCLOTH = (np.abs(_X) > 1.0) | ((_Y < -0.35) & ~_HEAD_AND_NECK)
_BESIDE_THE_ARMS = (np.abs(np.abs(_X) - 1.05) < 0.15) & (_Y > -0.3) & (_Y < 0.9)
_HANGING_ARMS = (np.abs(_X) > 0.45) & (_Y > 0.4)
_FOREARMS = (np.abs(np.abs(_X) - 0.7) < 0.25) & (_Y > 0.8) & (_Y < 1.15)
_FACE_BOX = (slice(ORIGIN[1] - 31, ORIGIN[1] - 9), slice(ORIGIN[0] - 9, ORIGIN[0] + 9))
_HEAD_TRAVEL = 7  # pixels

_COLOUR_BINS = (24, 48, 48)
_NOISE, _CLEAR_CHANGE = 5.0, 16.0  # grey levels
_LEAST_SKIN_CONTRAST = 0.3
_LEAST_CHANGE_ON_BODY = 0.3
_NEIGHBOURS = cv2.getStructuringElement(cv2.MORPH_RECT, (3, 3))
_THIN_LINES = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))

Views = NDArray[np.uint8]  # the last three axes are rows, columns, and Y, U, V


@dataclass(frozen=True, slots=True)
class Evidence:
    """Maps of shape (frames, rows, columns), from 0 to 1."""

    skin: Map
    moved: Map  # unlike the signer at rest
    hand: Map  # skin that has moved
    bare_arms: float  # 0 for long sleeves, 1 for short


def view_of(picture: Picture, signer: Signer) -> Views:
    """The signing space, at the common size."""
    channels = []
    for plane, step in zip(planes(picture), (1, 2, 2), strict=True):
        stride = signer.shoulder_width / UNIT / step
        left, top = signer.x / step - ORIGIN[0] * stride, signer.y / step - ORIGIN[1] * stride
        smooth = cv2.blur(plane, (int(stride) | 1,) * 2)
        warp = np.array([[stride, 0, left], [0, stride, top]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        channels.append(cv2.warpAffine(smooth, warp, _SIZE, flags=flags))
    return np.asarray(cv2.merge(channels), np.uint8)


def motion(views: Views) -> NDArray[np.float32]:
    """How many pixels differ between each frame's two neighbours."""
    luma = views[..., 0].reshape(len(views), -1)
    changed = np.count_nonzero(cv2.absdiff(luma[2:], luma[:-2]) > 12, axis=1)
    return np.pad(changed, 1, "edge").astype(np.float32)


def is_centred(views: Views) -> bool:
    """Whether much of what changes is on the body. If not, the outline fitted something else."""
    changing = np.ptp(views[..., 0], axis=0) > 2 * _CLEAR_CHANGE
    return bool(changing[_BODY].sum() >= _LEAST_CHANGE_ON_BODY * changing.sum())


def gather(views: Views) -> Evidence | None:
    """Compare each view with the first, at rest. None if the face is coloured like all else."""
    colours = _colour_bins(views)
    moved = _moved(views)
    face = _density(colours[0][_CHEEKS])
    other = _density(_clothes_and_edges(views[0])) + 0.3 * _density(colours[0][_BACKCLOTH])
    # Hands catch the light differently from the face, so their own colours are counted as well.
    moving = colours[(moved > 0.9) & ~_HEAD_AND_NECK]
    own = (face + _density(moving[(face > other)[moving]])) / 2
    skin = (own / (own + other + np.float32(1e-7)))[colours]
    if skin[0][_CHEEKS].mean() - skin[0][_BESIDE_THE_ARMS].mean() < _LEAST_SKIN_CONTRAST:
        return None
    for one in skin:
        cv2.morphologyEx(one, cv2.MORPH_OPEN, _THIN_LINES, dst=one)
    bare_arms = min(1.0, 4 * float(skin[0][_FOREARMS].mean()))
    hand = skin * moved
    for one in (*skin, *moved, *hand):
        cv2.GaussianBlur(one, (7, 7), 2.0, dst=one)
    return Evidence(skin, moved, hand, bare_arms)


def _clothes_and_edges(rest: Views) -> NDArray[np.int32]:
    """Where a sleeve meets the backcloth their colours mix, often into something like skin."""
    backcloth = np.random.default_rng(0).permutation(rest[_BESIDE_THE_ARMS])
    shares = np.linspace(-0.5, 1.5, len(backcloth)).clip(0, 1)[:, None]
    mixed = np.resize(rest[_CHEST], backcloth.shape) * shares + backcloth * (1 - shares)
    return _colour_bins(mixed.astype(np.uint8))


def _colour_bins(views: Views) -> NDArray[np.int32]:
    """Bins of brightness, and of colour relative to brightness, which shadows leave alone."""
    luma = views[..., 0] + np.float32(24)
    bins: NDArray[np.int32] = (np.sqrt(luma) * 2 - 9.7).astype(np.int32)
    for channel, count in enumerate(_COLOUR_BINS[1:], 1):
        tint = (views[..., channel] - np.float32(128)) / luma * 72 + count / 2
        bins = bins * count + tint.clip(0, count - 1).astype(np.int32)
    return bins


def _density(samples: NDArray[np.int32]) -> Map:
    """How common each colour is among `samples`, with wide tails for colours not seen."""
    counts = np.bincount(samples, minlength=int(np.prod(_COLOUR_BINS))).astype(np.float32)
    shares = counts.reshape(_COLOUR_BINS) / max(len(samples), 1)
    near, far = (gaussian_filter(shares, (width * 1.5, width, width)) for width in (1.5, 3.0))
    return np.asarray(near + 0.05 * far, np.float32).ravel()


def _moved(views: Views) -> Map:
    """How unlike the resting picture each pixel is, allowing for sway and for a moving head."""
    rest, end = _sway(views[0]), _sway(views[-1])
    face = np.ascontiguousarray(views[0, ..., 0][_FACE_BOX])
    rows, columns = (slice(s.start - _HEAD_TRAVEL, s.stop + _HEAD_TRAVEL) for s in _FACE_BOX)
    followed = {}
    differences = np.empty(views.shape[:3], np.uint8)
    for view, difference in zip(views, differences, strict=True):
        difference[:] = _beyond(view, rest)
        # Arms seldom come back to just where they hung before.
        np.minimum(difference, _beyond(view, end), out=difference, where=_HANGING_ARMS)
        x, y = cv2.minMaxLoc(cv2.matchTemplate(view[rows, columns, 0], face, cv2.TM_SQDIFF))[2]
        shift = (y - _HEAD_TRAVEL, x - _HEAD_TRAVEL)
        if shift not in followed:
            followed[shift] = np.roll(rest, shift, (1, 2)), np.roll(_HEAD_AND_NECK, shift, (0, 1))
        shifted, head = followed[shift]
        np.minimum(difference, _beyond(view, shifted), out=difference, where=head)
    scale = np.interp(np.arange(256), (_NOISE, _CLEAR_CHANGE), (0, 1)).astype(np.float32)
    return np.asarray(scale[differences], np.float32)


def _sway(view: Views) -> Views:
    """The least and the greatest value within a pixel of each place."""
    return np.array([cv2.erode(view, _NEIGHBOURS), cv2.dilate(view, _NEIGHBOURS)], np.uint8)


def _beyond(view: Views, sway: Views) -> NDArray[np.uint8]:
    outside = cv2.add(cv2.subtract(sway[0], view), cv2.subtract(view, sway[1]))
    return np.asarray(cv2.transform(outside, np.array([[1.0, 2.0, 2.0]])), np.uint8)
