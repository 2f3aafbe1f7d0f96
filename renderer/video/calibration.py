"""A clip's pictures, brought to the place, size, light and backdrop that all signs share."""

import cv2
import numpy as np

from renderer.canvas import HEIGHT, WIDTH, Picture, cropped, paste, plain, planes
from renderer.space import BACKDROP_YUV, Arms, from_canvas
from renderer.tracking.signer import Signer
from renderer.video.backdrop import CERTAIN_WEIGHT, caution, find_backdrop, spill
from renderer.video.extension import Extension
from renderer.video.framing import CANVAS, frame, reach
from renderer.video.grading import Grade
from renderer.video.light import light_for
from renderer.video.marks import MARGIN, Lettering, find_marks, in_corners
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
# Weights of a pixel's unlikeness to the backdrop.
_FAR_WEIGHT, _MARK_WEIGHT = 0.7, 1.5
_CAMOUFLAGED = 2.0  # a caution at which the clothes may be just like the backdrop
_COARSENESS = 4
# In pixels.
_RAGGED_EDGES = (10, 4)  # at the sides, and above and below: tape and scalers leave them dark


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
        self._kept_marks: list[Box] = []
        self._strays: list[Box] = []
        for box in map(framing.of, marks):
            padded = box.grown(MARGIN).even()
            if not shown.grown(_RAGGED_EDGES[1]).holds(box):
                self._strays.append(padded)
            elif padded.shared_with(shown).area:
                self._kept_marks.append(padded.shared_with(shown))
        self._moved_marks: list[tuple[Picture, int, int]] | None = None
        self._extension: Extension | None = None
        self._remnants: list[Lettering] = []

        tint, self._caution = np.zeros(2, np.float32), 1.0
        if backdrop is not None:
            tint = spill(backdrop, skin)
            self._caution = caution(backdrop, skin, typical_colour(stills, signer, SHOULDER))
            corner = framing.of(area).moved(1, -shown.left, -shown.top).moved(1 / REDUCTION)
            placing = np.array([[self.zoom, 0, corner.left], [0, self.zoom, corner.top]])
            size = (round(shown.width / REDUCTION), round(shown.height / REDUCTION))
            warped = cv2.warpAffine(backdrop, placing, size, borderMode=cv2.BORDER_REPLICATE)
            backdrop = np.array(cv2.split(warped), np.float32)
        self._grade = Grade(light_for(skin), backdrop, tint)

    @property
    def marks(self) -> list[Box]:
        """Where the publisher's marks are in the pictures that were calibrated."""
        moved = self._moved_marks or []
        return self._kept_marks + [
            Box(0, 0, *planes(m)[0].shape[::-1]).moved(1, x, y) for m, x, y in moved
        ]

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
            self._moved_marks = in_corners(marks, [self._hands, *self._kept_marks])
        for remnant in self._remnants:
            remnant.wipe(part)
        self._grade.apply(part, self._weights(arms)[shown.moved(1 / REDUCTION).slices])
        picture = plain(BACKDROP_YUV)
        paste(picture, part, *shown.edges[:2])
        if shown.bottom < HEIGHT:
            self._extension = self._extension or Extension(
                picture, round(shown.bottom), self._signer
            )
            self._extension.draw(picture)
        for mark in self._moved_marks:
            paste(picture, *mark)
        return picture

    def _weights(self, arms: Arms) -> Map:
        size = (WIDTH // REDUCTION, HEIGHT // REDUCTION)
        shape = (size[1] // _COARSENESS, size[0] // _COARSENESS)
        signer = self._signer
        small = Signer(*np.array([signer.x, signer.y, signer.shoulder_width]) / _COARSENESS)
        weights = np.full(shape, _FAR_WEIGHT, np.float32)
        for boxes, weight in ((self._strays, 0), (self._kept_marks, _MARK_WEIGHT)):
            for box in boxes:
                weights[box.moved(1 / REDUCTION / _COARSENESS).grown(1).slices] = weight
        near = figure(shape, small, arms, _NEAR_THE_SIGNER)
        np.maximum(weights, self._caution * near, out=weights)
        is_camouflaged = self._caution > _CAMOUFLAGED
        body = figure(shape, small, None, 0.12 * is_camouflaged)
        weights[body] = CERTAIN_WEIGHT + 3 * is_camouflaged
        return np.asarray(cv2.resize(cv2.blur(weights, (3, 3)), size), np.float32)
