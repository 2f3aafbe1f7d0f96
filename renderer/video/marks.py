"""Publishers' marks: lettering and logos that stay still, away from the face and chest."""

from functools import reduce

import cv2
import numpy as np

from renderer.canvas import HEIGHT, WIDTH, Picture, planes
from renderer.imaging import resized
from renderer.tracking.signer import Signer
from renderer.video.scene import REDUCTION, Box, Colours, Mask, ranked

# In pixels.
MARGIN = 6
_LARGEST_MOVED = (170, 56)
# In pixels at half size.
_THICKER_THAN_A_LETTER = np.ones((7, 7), np.uint8)
_GAPS_BETWEEN_LETTERS = np.ones((5, 11), np.uint8)
_FILLING_BLUR = (15, 15)
_LEAST_SIZE = (14, 5)
_LEAST_STROKES = 3
_LEAST_LOGO = 7
# Grey levels by which a letter stands out. A busy scene has faint lettering all over.
_FAINT, _BOLD = 20, 60
_WHITE = 235
_WAIST = 0.95  # shoulder widths; lettering above it is on the shirt
_EDGE_SHARE = 0.25


def find_lettering(stills: Colours, frame: Box, signer: Signer, plain: Mask) -> list[Box]:
    """Its boxes, at half size. `plain` is where a plain backdrop or a black bar shows."""
    luma = np.ascontiguousarray(stills[..., 0])
    y, x = np.indices(luma.shape[1:]) * REDUCTION
    below = y > signer.y + _WAIST * signer.shoulder_width
    above = y < (frame.top + _EDGE_SHARE * frame.height) * REDUCTION
    searched = np.zeros_like(plain)
    searched[frame.slices] = True
    searched &= plain | below | (above & (np.abs(x - signer.x) > signer.shoulder_width))
    # A hand may pass behind a mark, so one frame in four is allowed not to show it.
    light, dark, level = (
        ranked(
            (cv2.morphologyEx(one, kind, _THICKER_THAN_A_LETTER) for one in luma), len(luma) // 4
        )
        for kind in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT, cv2.MORPH_OPEN)
    )
    white = (light > _FAINT) & (light > 0.5 * (_WHITE - level.astype(np.float32)))
    lights = searched & np.where(plain, light > _FAINT, white | (light > _BOLD))
    darks = searched & plain & (dark > _FAINT)
    marks = []
    for box in _groups(lights | darks):
        # Each kind alone, as the gaps between light letters are dark strokes.
        strokes = np.array([lights[box.slices], darks[box.slices]], np.int8)
        crossed = (np.diff(strokes, prepend=0) > 0).sum(axis=2).max()
        if (
            box.width >= _LEAST_SIZE[0]
            and box.height >= _LEAST_SIZE[1]
            and crossed >= _LEAST_STROKES
        ):
            marks.append(box)
    return marks


def find_logos(solid: Mask, clear: Mask, covered: Mask) -> list[Box]:
    """Of what is unlike a plain ground, the shapes that stand alone and mostly `clear`."""
    count, labels = cv2.connectedComponents(solid.view(np.uint8))
    parts = np.asarray(labels, np.int32)
    is_alone = np.ones(count, np.bool_)
    is_alone[parts[covered]] = is_alone[0] = False
    # What touches the picture's edge is the end of the cloth, or a lamp's glare.
    is_alone[parts[[0, -1]]] = is_alone[parts[:, [0, -1]]] = False
    return [
        box
        for box in _groups(is_alone[parts])
        if min(box.width, box.height) >= _LEAST_LOGO and clear[box.slices].mean() > 0.5
    ]


def merged(boxes: list[Box]) -> list[Box]:
    """One box for any that touch."""
    apart: list[Box] = []
    for box in boxes:
        while near := [other for other in apart if other.shared_with(box.grown(3)).area]:
            apart, box = (
                [other for other in apart if other not in near],
                reduce(Box.joined, near, box),
            )
        apart.append(box)
    return apart


def _groups(pixels: Mask) -> list[Box]:
    words = cv2.morphologyEx(pixels.view(np.uint8), cv2.MORPH_CLOSE, _GAPS_BETWEEN_LETTERS)
    found = cv2.connectedComponentsWithStats(words)[2][1:].tolist()
    return [Box(left, top, left + width, top + height) for left, top, width, height, _ in found]


def in_corners(marks: list[Picture], taken: list[Box]) -> list[tuple[Picture, int, int]]:
    """Marks that the crop would cut, the largest first, with places that are not taken."""
    placed: list[tuple[Picture, int, int]] = []
    for mark in sorted(marks, key=np.size, reverse=True):
        size = np.array(planes(mark)[0].shape[::-1])
        width, height = (
            2 * np.ceil(size * min(1, *(_LARGEST_MOVED / size)) / 2).astype(int)
        ).tolist()
        places = [
            Box(left, top, left + width, top + height)
            for top in (HEIGHT - MARGIN - height, MARGIN)
            for left in (WIDTH - MARGIN - width, MARGIN)
        ]
        del places[2]  # the markers' corner
        place = min(places, key=lambda box: sum(box.shared_with(t).area for t in taken))
        taken.append(place)
        placed.append((resized(mark, width, height), *place.edges[:2]))
    return placed[::-1]


class Lettering:
    """The strokes of a mark in a box with even edges, which can be wiped from any picture."""

    def __init__(self, picture: Picture, box: Box) -> None:
        self._box = box
        luma = planes(picture)[0][box.slices][::2, ::2]
        is_light = luma.mean() >= np.median(luma)
        hat = cv2.MORPH_TOPHAT if is_light else cv2.MORPH_BLACKHAT
        strokes = cv2.morphologyEx(luma, hat, _THICKER_THAN_A_LETTER) > _FAINT / 2
        self._covered = cv2.dilate(strokes.view(np.uint8), np.ones((3, 3), np.uint8))
        self._seen = 1.001 - self._covered.astype(np.float32)
        self._share = cv2.GaussianBlur(self._seen, _FILLING_BLUR, 0)

    def wipe(self, picture: Picture) -> None:
        for plane, step in zip(planes(picture), (1, 2, 2), strict=True):
            place = plane[self._box.moved(1 / step).slices]
            half = place[:: 2 // step, :: 2 // step] * self._seen
            ground = (cv2.GaussianBlur(half, _FILLING_BLUR, 0) / self._share).astype(np.uint8)
            size = place.shape[::-1]
            np.copyto(place, cv2.resize(ground, size), where=cv2.resize(self._covered, size) > 0)
