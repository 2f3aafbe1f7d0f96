"""The frames between two clips, in which the hands travel instead of fading.

Each forearm and hand is lifted out of both pictures and carried along the bridge's path, while the
rest of the signer flows from one posture to the other behind them. So a hand never drags the face.
"""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from renderer.bridging import glide
from renderer.canvas import Picture, planes
from renderer.imaging import colours_of
from renderer.space import PALM, RAISED_DEPTH, SHOULDER_PIXELS, WRIST, Arms, to_canvas
from renderer.video.cutouts import Cutout, Joints, Opacity, axes, cut_out, filling, holes
from renderer.video.flow import Flow
from renderer.video.marks import Lettering
from renderer.video.scene import CANVAS, Box, Colours

_STILL = 0.08 * SHOULDER_PIXELS  # an arm that travels less only dissolves


@dataclass(frozen=True, slots=True)
class End:
    """The last picture before a bridge, or the first after it."""

    picture: Picture
    arms: Arms  # in the frames that lead up to it, or away from it
    marks: Sequence[tuple[int, int, int, int]] = ()


def morph(before: End, after: End, steps: int) -> Iterator[Picture]:
    path = _joints(glide(before.arms, after.arms, steps))
    postures = np.array([before.arms[-1], after.arms[0]])
    ends, hanging = _joints(postures), postures[:, :, WRIST, 1] > RAISED_DEPTH
    travel = np.abs(np.concatenate([path, ends[1:]]) - ends[0])[..., WRIST : PALM + 1]
    # The signer's right hand usually leads, so it is drawn in front.
    moving = [n for n in (1, 0) if travel[:, n].max() > _STILL and not hanging[:, n].all()]
    clean = [_unmarked(end) for end in (before, after)]
    marks = [_marks(end, own) for end, own in zip((before, after), clean, strict=True)]
    parts: list[list[Cutout]] = []
    if moving:
        colours = [colours_of(picture) for picture in clean]
        parts = [
            [part for arm in moving for part in cut_out(clean[end], colours[end], ends[end, arm])]
            for end in range(2)
        ]
        gaps = [holes(own) for own in parts]
        for end in range(2):
            _fill(
                clean[end], gaps[end], filling(colours[end], gaps[end], colours[~end], gaps[~end])
            )
    bodies = Flow(*clean)
    for step, joints in enumerate(path, 1):
        share = step / (steps + 1)
        picture = bodies.at(share)
        for part in range(2):
            for place, arm in enumerate(moving):
                pair = [own[2 * place + part] for own in parts]
                axis = _turned(pair[0].axis, pair[1].axis, share) if part else axes(joints[arm])[0]
                # A hanging hand is often out of the picture, so the raised one stands for both.
                shown = share ** (0.4 if hanging[0, arm] else 2.5 if hanging[1, arm] else 1)
                _lay(picture, pair, (1 - shown, shown), complex(joints[arm, WRIST]), axis)
        for own, weight in zip(marks, (1 - share, share), strict=True):
            for mark, strokes in own:
                luma = planes(picture)[0][mark.slices]
                luma[:] = cv2.addWeighted(luma, 1, strokes, weight, 0, dtype=cv2.CV_8U)
        yield picture


def _unmarked(end: End) -> Picture:
    """A mark stays in its place, and is not carried off with a hand behind it."""
    picture = end.picture.copy()
    for box in _boxes(end):
        Lettering(picture, box).wipe(picture)
    return picture


def _marks(end: End, clean: Picture) -> list[tuple[Box, NDArray[np.int16]]]:
    """What the marks add to the brightness."""
    marked, wiped = planes(end.picture)[0], planes(clean)[0]
    return [(box, marked[box.slices].astype(np.int16) - wiped[box.slices]) for box in _boxes(end)]


def _boxes(end: End) -> list[Box]:
    return [box for edges in end.marks if (box := Box(*edges).even().shared_with(CANVAS)).area]


def _joints(arms: Arms) -> Joints:
    return np.ascontiguousarray(to_canvas(arms), np.float32).view(np.complex64)[..., 0]


def _turned(first: complex, second: complex, share: float) -> complex:
    return first * cmath.exp(1j * cmath.phase(second / first) * share * share * (3 - 2 * share))


def _fill(picture: Picture, hole: Opacity, behind: Colours) -> None:
    left, top, width, height = cv2.boundingRect(hole)
    if (box := Box(left, top, left + width, top + height)).area:
        opaque = cv2.cvtColor(behind[box.slices], cv2.COLOR_RGB2RGBA)
        layer = cv2.multiply(opaque, cv2.merge([hole[box.slices]] * 4), scale=1 / 255)
        _composite(picture, np.asarray(cv2.resize(layer, None, fx=2, fy=2), np.uint8), box.moved(2))


def _lay(
    picture: Picture, pair: Sequence[Cutout], shares: Sequence[float], wrist: complex, axis: complex
) -> None:
    """Draw the mix of a part from both clips, with its wrist and axis as given."""
    moves = [_move(cutout, wrist, axis) for cutout in pair]
    corners = [
        corner + across * x + down * y
        for (across, down, corner), cutout in zip(moves, pair, strict=True)
        for x, y in product((0, cutout.box.width), (0, cutout.box.height))
    ]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    box = Box(min(xs), min(ys), max(xs), max(ys)).even().shared_with(CANVAS)
    if not box.area:
        return
    layers = []
    for (across, down, corner), cutout in zip(moves, pair, strict=True):
        columns = np.array([across, down, corner - complex(box.left, box.top)])
        matrix, size = np.array([columns.real, columns.imag]), (round(box.width), round(box.height))
        layers.append(cv2.warpAffine(cutout.image, matrix, size))
    layer = cv2.addWeighted(layers[0], shares[0], layers[1], shares[1], 0)
    _composite(picture, np.asarray(layer, np.uint8), box)


def _move(cutout: Cutout, wrist: complex, axis: complex) -> tuple[complex, complex, complex]:
    """Where a step across, a step down and the corner go, as a part turns and changes length."""

    def mapped(vector: complex) -> complex:
        local = vector / cutout.axis
        return complex(local.real, local.imag * abs(cutout.axis) / abs(axis)) * axis

    corner = complex(cutout.box.left, cutout.box.top) - cutout.wrist
    return mapped(1), mapped(1j), wrist + mapped(corner)


def _composite(picture: Picture, layer: Colours, box: Box) -> None:
    *colours, opacity = cv2.split(layer)
    clear = cv2.bitwise_not(opacity)
    for plane, colour, step in zip(planes(picture), colours, (1, 2, 2), strict=True):
        place = plane[box.moved(1 / step).slices]
        behind = cv2.multiply(place, clear[::step, ::step], scale=1 / 255)
        place[:] = cv2.add(behind, colour[::step, ::step])
