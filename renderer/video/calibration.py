"""A clip's pictures, brought to the place, size, light and backdrop that all signs share."""

import cv2
import numpy as np

from renderer.canvas import HEIGHT, WIDTH, Picture, cropped, paste, plain, planes, resized
from renderer.space import BACKDROP_YUV, Arms, from_canvas
from renderer.tracking.signer import Signer
from renderer.video.backdrop import caution, find_backdrop, spill
from renderer.video.framing import CANVAS, frame, reach
from renderer.video.grading import Grade
from renderer.video.light import light_for
from renderer.video.marks import Lettering, find_marks
from renderer.video.scene import (
    CHEEKS,
    REDUCTION,
    SHOULDER,
    Box,
    Colours,
    Map,
    figure,
    filmed_area,
    typical_colour,
)

# In shoulder widths.
_CLEAR_OF_THE_SIGNER = 0.42
_NEAR_THE_SIGNER = 0.25
_HALF_A_TORSO = 0.55
# Weights of a pixel's unlikeness to the backdrop.
_FAR_WEIGHT, _MARK_WEIGHT, _BODY_WEIGHT = 0.7, 1.5, 5.0
_COARSENESS = 4
# In pixels.
_RAGGED_EDGES = (10, 4)  # at the sides, and above and below: tape and scalers leave them dark
_MARK_MARGIN = 6
_MOVED_MARK = (170, 56)  # at most
_SMEAR = 13
_SMEAR_ROWS = 28


class Calibration:
    def __init__(self, stills: Colours, still_arms: Arms, signer: Signer, stroke: Arms) -> None:
        """From a few pictures from all through the clip, their arms, and those of the stroke."""
        filmed = filmed_area(stills)
        x, y = np.array(_RAGGED_EDGES) / REDUCTION
        area = Box(filmed.left + x, filmed.top + y, filmed.right - x, filmed.bottom - y)
        skin = typical_colour(stills, signer, CHEEKS)
        still = np.sort(stills, axis=0)[len(stills) // 2]
        near = [figure(still.shape, signer, arms, _CLEAR_OF_THE_SIGNER) for arms in still_arms]
        clear = np.mean(near, axis=0) < 0.4
        covered = figure(still.shape, signer, np.median(still_arms, axis=0), 0.18)
        backdrop = find_backdrop(still[area.slices], clear[area.slices], covered[area.slices], skin)
        self.is_evened = backdrop is not None

        found = find_marks(stills, filmed, signer, clear if self.is_evened else None)
        marks, area = [mark.moved(REDUCTION) for mark in found], area.moved(REDUCTION)
        hands = reach(signer, stroke).shared_with(area)
        # In a busy scene a "mark" may be anything, so it is not moved: the crop makes room.
        self._framing = framing = frame(signer, [hands, *([] if self.is_evened else marks)])
        self.zoom = framing.zoom
        self._signer = framing.of_signer(signer)
        self._hands = framing.of(hands)
        self._shown = shown = framing.of(area).shared_with(CANVAS).even()
        self.marks: list[Box] = []  # those that stay where they are
        self._strays: list[Box] = []
        for box in map(framing.of, marks):
            padded = box.grown(_MARK_MARGIN).even()
            if not shown.grown(_RAGGED_EDGES[1]).holds(box):
                self._strays.append(padded)
            elif padded.shared_with(shown).area:
                self.marks.append(padded.shared_with(shown))
        self._moved_marks: list[tuple[Picture, int, int]] | None = None
        self._remnants: list[Lettering] = []

        tint, self._caution = np.zeros(2, np.float32), 1.0
        if backdrop is not None:
            tint = spill(backdrop, skin)
            self._caution = caution(backdrop, skin, typical_colour(stills, signer, SHOULDER))
            corner = framing.of(area).moved(1, -shown.left, -shown.top).moved(1 / REDUCTION)
            placing = np.array([[self.zoom, 0, corner.left], [0, self.zoom, corner.top]])
            size = (round(shown.width / REDUCTION), round(shown.height / REDUCTION))
            warped = cv2.warpAffine(backdrop, placing, size, borderMode=cv2.BORDER_REPLICATE)
            backdrop = np.asarray(warped, np.float32)
        self._grade = Grade(light_for(skin), backdrop, tint)

    def placed(self, arms: Arms) -> Arms:
        """Tracked arms, in the signing space of the calibrated pictures."""
        signer = self._signer
        origin = np.array([signer.x, signer.y], np.float32)
        return from_canvas(arms * np.float32(signer.shoulder_width) + origin)

    def apply(self, zoomed: Picture, arms: Arms) -> Picture:
        """Calibrate a picture that was read at `zoom`, given its tracked arms."""
        rows, columns = planes(zoomed)[0].shape
        x = 2 * round((self._framing.x + (WIDTH * self.zoom - columns) / 2) / 2)
        y = 2 * round((self._framing.y + (HEIGHT * self.zoom - rows) / 2) / 2)
        shown = self._shown
        part = cropped(zoomed, *shown.moved(1, -x, -y).edges)
        if self._moved_marks is None:
            remnants = (box.shared_with(shown) for box in self._strays)
            inside = [box.moved(1, -shown.left, -shown.top) for box in remnants if box.area]
            self._remnants = [Lettering(part, box) for box in inside]
            marks = [cropped(zoomed, *box.moved(1, -x, -y).edges) for box in self._strays]
            self._moved_marks = _in_corners(marks, [self._hands, *self.marks])
        for remnant in self._remnants:
            remnant.wipe(part)
        self._grade.apply(part, self._weights(arms)[shown.moved(1 / REDUCTION).slices])
        picture = plain(BACKDROP_YUV)
        paste(picture, part, *shown.edges[:2])
        _extend_downwards(picture, round(shown.bottom), self._signer)
        for mark in self._moved_marks:
            paste(picture, *mark)
        return picture

    def _weights(self, arms: Arms) -> Map:
        size = (WIDTH // REDUCTION, HEIGHT // REDUCTION)
        shape = (size[1] // _COARSENESS, size[0] // _COARSENESS)
        signer = self._signer
        small = Signer(*np.array([signer.x, signer.y, signer.shoulder_width]) / _COARSENESS)
        weights = np.full(shape, _FAR_WEIGHT, np.float32)
        weights[figure(shape, small, arms, _NEAR_THE_SIGNER)] = self._caution
        weights[figure(shape, small, None, 0.1 * (self._caution > 2))] = _BODY_WEIGHT
        for mark in self.marks:
            weights[mark.moved(1 / REDUCTION / _COARSENESS).slices] = _MARK_WEIGHT
        return np.asarray(cv2.resize(cv2.blur(weights, (3, 3)), size), np.float32)


def _in_corners(marks: list[Picture], taken: list[Box]) -> list[tuple[Picture, int, int]]:
    """Marks that the crop would cut, the largest first, with places that are not taken."""
    placed: list[tuple[Picture, int, int]] = []
    for mark in sorted(marks, key=np.size, reverse=True):
        size = np.array(planes(mark)[0].shape[::-1])
        width, height = (2 * np.ceil(size * min(1, *(_MOVED_MARK / size)) / 2).astype(int)).tolist()
        places = [
            Box(left, top, left + width, top + height)
            for top in (HEIGHT - _MARK_MARGIN - height, _MARK_MARGIN)
            for left in (WIDTH - _MARK_MARGIN - width, _MARK_MARGIN)
        ]
        del places[2]  # the markers' corner
        place = min(places, key=lambda box: sum(box.shared_with(t).area for t in taken))
        taken.append(place)
        placed.append((resized(mark, width, height), *place.edges[:2]))
    return placed[::-1]


def _extend_downwards(picture: Picture, bottom: int, signer: Signer) -> None:
    """Continue the torso where the film ends above the canvas's edge. Arms fade out."""
    if bottom >= HEIGHT:
        return
    for plane, step, level in zip(planes(picture), (1, 2, 2), BACKDROP_YUV, strict=True):
        rest = plane[bottom // step :]
        last = cv2.blur(plane[bottom // step - 1][None], (_SMEAR // step | 1, 1)) - np.float32(
            level
        )
        y, x = (np.arange(count, dtype=np.float32) * step for count in rest.shape)
        torso = (_HALF_A_TORSO * signer.shoulder_width - np.abs(x - signer.x)) / _SMEAR
        rest[:] = level + last * np.maximum(torso.clip(0, 1), 1 - y[:, None] / _SMEAR_ROWS)
