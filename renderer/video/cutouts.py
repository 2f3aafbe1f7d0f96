"""Forearms and hands, lifted out of a calibrated picture, and the picture without them."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from renderer.canvas import HEIGHT, WIDTH, Picture, planes
from renderer.space import BACKDROP_YUV, ELBOW, PALM, SHOULDER_PIXELS, WRIST
from renderer.video.scene import CANVAS, Box, Colours, Map

Joints = NDArray[np.complex64]  # elbow, wrist and palm in the last axis, in pixels as x + iy
Opacity = NDArray[np.uint8]

# In pixels.
_FOREARM_RADIUS = 0.16 * SHOULDER_PIXELS
_HAND_RADIUS = 0.25 * SHOULDER_PIXELS
_HAND_SPAN = (0.14 * SHOULDER_PIXELS, 0.27 * SHOULDER_PIXELS)  # from the wrist
_SHORTEST_FOREARM = 0.3 * SHOULDER_PIXELS
_FEATHER = (7, 7)
_COARSENESS = 8
_CHEST = Box(250, 250, 390, 380)
_CHANNEL_WEIGHTS = np.array([[1.0, 2.0, 2.0]])


@dataclass(frozen=True, slots=True)
class Cutout:
    image: Colours  # Y, U and V multiplied by the opacity, then the opacity
    box: Box
    wrist: complex
    axis: complex  # from the wrist along the part


def axes(joints: Joints) -> tuple[complex, complex]:
    """From the wrist: to the elbow, and a unit step towards the fingers."""
    forearm, hand = complex(joints[ELBOW] - joints[WRIST]), complex(joints[PALM] - joints[WRIST])
    forearm, hand = forearm or 1j, hand or -1j
    return forearm * max(1.0, _SHORTEST_FOREARM / abs(forearm)), hand / abs(hand)


def cut_out(picture: Picture, colours: Colours, joints: Joints) -> list[Cutout]:
    """The forearm, then the hand. `colours` is the picture at half size."""
    wrist, (forearm, hand) = complex(joints[WRIST]), axes(joints)
    shirt = np.median(colours[_CHEST.moved(1 / 2).slices][::6, ::6], axis=(0, 1))
    parts = []
    for ends, radius, axis in (
        ((wrist + 0.15 * forearm, wrist + 0.85 * forearm), _FOREARM_RADIUS, forearm),
        ((wrist + _HAND_SPAN[0] * hand, wrist + _HAND_SPAN[1] * hand), _HAND_RADIUS, hand),
    ):
        xs, ys = sorted(end.real for end in ends), sorted(end.imag for end in ends)
        box = Box(xs[0], ys[0], xs[1], ys[1]).grown(radius + _FEATHER[0]).even()
        box = box.shared_with(CANVAS)
        if not box.area:
            parts.append(Cutout(np.zeros((2, 2, 4), np.uint8), Box(0, 0, 2, 2), wrist, axis))
            continue
        half = colours[box.moved(1 / 2).slices]
        shape: Any = np.zeros(half.shape[:2], np.uint8)
        first, second = (
            (round((e.real - box.left) / 2), round((e.imag - box.top) / 2)) for e in ends
        )
        cv2.line(shape, first, second, (255,), round(radius))
        shape = cv2.min(cv2.blur(shape, (5, 5)), _unlike(half, np.array(BACKDROP_YUV), 6, 16))
        if axis is hand:
            shape = cv2.min(shape, _unlike(half, shirt, 30, 60))
        luma = planes(picture)[0][box.slices]
        opacity = cv2.resize(shape, luma.shape[::-1])
        image = cv2.resize(cv2.merge([half, shape]), luma.shape[::-1])
        image[..., 0], image[..., 3] = luma, 255
        image = cv2.multiply(image, cv2.merge([opacity] * 4), scale=1 / 255)
        parts.append(Cutout(np.asarray(image, np.uint8), box, wrist, axis))
    return parts


def holes(cutouts: list[Cutout]) -> Opacity:
    """Where the cut-outs were, at half size."""
    mask = np.zeros((HEIGHT // 2, WIDTH // 2), np.uint8)
    for cutout in cutouts:
        place = mask[cutout.box.moved(1 / 2).slices]
        np.maximum(place, cutout.image[::2, ::2, 3], out=place)
    return np.asarray(cv2.blur(cv2.dilate(mask, np.ones((3, 3), np.uint8)), (3, 3)), np.uint8)


def filling(colours: Colours, hole: Opacity, other: Colours, other_hole: Opacity) -> Colours:
    """What lies behind a hole: the other picture, in this one's colours, or else a blur."""
    size = (WIDTH // 2 // _COARSENESS, HEIGHT // 2 // _COARSENESS)
    mine, theirs, covered, hidden = (
        cv2.resize(image, size, interpolation=cv2.INTER_AREA).astype(np.float32)
        for image in (colours, other, hole, other_hole)
    )
    seen, shared = (np.asarray((1 - part / 255) ** 4, np.float32) for part in (covered, hidden))
    blurred, shift = _spread(mine, seen), _spread(mine - theirs, seen * shared)
    full = colours.shape[1::-1]
    borrowed = cv2.add(other, cv2.resize(shift.astype(np.int16), full), dtype=cv2.CV_8U)
    share = other_hole * np.float32(1 / 255)
    blurred_colours = cv2.resize(blurred.astype(np.uint8), full)
    return np.asarray(cv2.blendLinear(blurred_colours, borrowed, share, 1 - share), np.uint8)


def _spread(values: Map, weights: Map) -> Map:
    weighted = np.dstack([values * weights[..., None], weights])
    total = cv2.GaussianBlur(weighted, (5, 5), 0) + 0.01 * cv2.blur(weighted, (13, 13))
    return np.asarray(total[..., :3] / (total[..., 3:] + 1e-9), np.float32)


def _unlike(colours: Colours, colour: NDArray[np.float64], low: int, high: int) -> Opacity:
    """0 within `low` levels of `colour`, and 255 beyond `high`."""
    distance = cv2.transform(cv2.absdiff(colours, np.append(colour, 0.0)), _CHANNEL_WEIGHTS)
    scale = 255 / (high - low)
    return np.asarray(cv2.addWeighted(distance, scale, distance, 0, -low * scale), np.uint8)
