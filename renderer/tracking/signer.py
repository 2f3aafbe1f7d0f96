"""Where the signer stands in a picture, found from the outline of head and shoulders."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from renderer.canvas import HEIGHT, WIDTH, Picture, planes

# Lengths are in shoulder widths, from the point midway between the shoulder joints; y points down.
HEAD_CENTRE_Y = -0.6
HEAD_RADII = (0.25, 0.35)
_SHOULDER = ((0.2, -0.24), (0.45, -0.13), (0.57, -0.03), (0.65, 0.2), (0.72, 0.7))
_OUTLINE_BOX = (-0.85, -1.1, 0.85, 0.75)

_REDUCTION = 4
_SHOULDER_PIXELS = np.geomspace(18, 84, 23).tolist()  # in the reduced picture
_EDGE_CONTRAST = 12.0
_LEAST_FIT = 0.2
# A small outline fits by chance more easily than a large one.
_USUAL_PIXELS = 36
_SIZE_PREFERENCE = 0.15

Map = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Signer:
    x: float  # canvas pixels, midway between the shoulders
    y: float
    shoulder_width: float


def find_signer(picture: Picture) -> Signer | None:
    """The place and size at which the outline best follows the picture's edges, if any does."""
    edges = _edge_directions(picture)
    best, signer = _LEAST_FIT, None
    for size in _SHOULDER_PIXELS:
        outline = _outline(size)
        margin = round(0.4 * size)  # the head may touch the top, and the chest the bottom
        padded = cv2.copyMakeBorder(edges, margin // 2, margin, 0, 0, cv2.BORDER_CONSTANT)
        if outline.shape[0] > padded.shape[0]:
            break
        _, fit, _, (left, top) = cv2.minMaxLoc(cv2.matchTemplate(padded, outline, cv2.TM_CCORR))
        fit *= (size / _USUAL_PIXELS) ** _SIZE_PREFERENCE
        if fit > best:
            x = left - _OUTLINE_BOX[0] * size + 0.5
            y = top - margin // 2 - _OUTLINE_BOX[1] * size + 0.5
            best, signer = fit, Signer(x * _REDUCTION, y * _REDUCTION, size * _REDUCTION)
    return signer


def _edge_directions(picture: Picture) -> Map:
    """Edges as vectors at twice their angle, so that dark on light equals light on dark."""
    size = (WIDTH // _REDUCTION, HEIGHT // _REDUCTION)
    doubled = np.zeros(size[::-1], np.complex64)
    for plane, gain in zip(planes(picture), (1, 2, 2), strict=True):
        small = cv2.resize(plane, size, interpolation=cv2.INTER_AREA).astype(np.float32) * gain
        doubled += _doubled_gradient(small)
    doubled /= np.abs(doubled) + _EDGE_CONTRAST**2 * 4
    edges = np.dstack([doubled.real, doubled.imag])
    # Black bars leave edges right across the picture, which a head or an arm would fit well.
    for axis in (0, 1):
        edges -= np.median(edges, axis=axis, keepdims=True)
    return edges


def _doubled_gradient(image: Map) -> NDArray[np.complex64]:
    gradient = cv2.Sobel(image, cv2.CV_32F, 1, 0) + 1j * cv2.Sobel(image, cv2.CV_32F, 0, 1)
    return np.asarray(gradient**2, np.complex64)


@cache
def _outline(size: float) -> Map:
    """The edges of a head and shoulders `size` pixels wide, blurred to allow for other builds."""
    left, top, right, bottom = _OUTLINE_BOX
    angles = np.linspace(-2.3, 2.3, 40)
    head = HEAD_RADII[0] * np.sin(angles) + 1j * (HEAD_CENTRE_Y - HEAD_RADII[1] * np.cos(angles))
    corners = np.array(_SHOULDER) @ np.array([1, 1j])
    shoulder = np.interp(np.linspace(0, len(corners) - 1, 24), range(len(corners)), corners)
    field = np.zeros((round((bottom - top) * size), round((right - left) * size)), np.complex64)
    for line in (head, shoulder, -shoulder.conj()):
        normals = 1j * np.gradient(line)
        pixels = (line - complex(left, top)) * size
        places = (pixels.imag.round().astype(int), pixels.real.round().astype(int))
        np.add.at(field, places, (normals / np.abs(normals)) ** 2)
    blurred = cv2.GaussianBlur(np.dstack([field.real, field.imag]), (0, 0), 0.025 * size)
    return np.asarray(blurred / np.abs(field).sum(), np.float32)
