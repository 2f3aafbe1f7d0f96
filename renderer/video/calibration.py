"""A clip's pictures, brought to the place, size, light and backdrop that all signs share."""

from dataclasses import astuple
from functools import cached_property

import cv2
import numpy as np

from renderer.canvas import HEIGHT, WIDTH, Picture, cropped, paste, plain, planes
from renderer.space import BACKDROP_YUV, Arms, from_canvas
from renderer.tracking.signer import Signer
from renderer.video.backdrop import CERTAIN_WEIGHT, caution, spill
from renderer.video.extension import Extension
from renderer.video.film import zoomed
from renderer.video.framing import frame, reach
from renderer.video.grading import Grade
from renderer.video.light import light_for
from renderer.video.marks import MARGIN, Lettering, in_corners
from renderer.video.scene import CANVAS, REDUCTION, Box, Map, figure
from renderer.video.setting import RAGGED_EDGES, Setting

# In shoulder widths.
_NEAR_THE_SIGNER = 0.25
_LEAST_SEEN = 0.3
# Weights of a pixel's unlikeness to the backdrop.
_FAR_WEIGHT, _MARK_WEIGHT = 0.7, 1.5
_CAMOUFLAGED = 2.0  # a caution at which the clothes may be just like the backdrop
_COARSENESS = 4
_COARSE_SHAPE = (HEIGHT // REDUCTION // _COARSENESS, WIDTH // REDUCTION // _COARSENESS)


class Calibration:
    def __init__(self, setting: Setting, signer: Signer, stroke: Arms) -> None:
        area, is_plain = setting.area, setting.backdrop is not None
        hands = reach(signer, stroke).shared_with(area)
        if min(hands.width, hands.height) < _LEAST_SEEN * signer.shoulder_width:
            hands = area  # the signer is hardly in the picture, so all of it is shown
        # In a busy scene a "mark" may be anything, so it is not moved: the crop makes room.
        fixed = [] if is_plain else [mark for mark in setting.marks if area.holds(mark)]
        self._framing = framing = frame(signer, [hands, *fixed])
        self.zoom = framing.zoom
        self._signer = framing.of_signer(signer)
        self._shown = shown = framing.of(area).shared_with(CANVAS).even()
        self._grade = self._grade_for(setting)
        backdrop = setting.backdrop
        self._caution = (
            1.0 if backdrop is None else caution(backdrop, setting.skin, setting.clothes)
        )

        self._kept_marks: list[Box] = []
        self._strays: list[Box] = []
        for box in map(framing.of, setting.marks):
            padded = box.grown(MARGIN).even()
            if not shown.grown(RAGGED_EDGES[1]).holds(box):
                self._strays.append(padded)
            elif padded.shared_with(shown).area:
                self._kept_marks.append(padded.shared_with(shown))
        plate = zoomed(setting.plate, self.zoom)
        strays = [self._part(plate, box) for box in self._strays]
        self._moved_marks = in_corners(strays, [framing.of(hands), *self._kept_marks])
        remnants = (
            box.shared_with(shown).moved(1, -shown.left, -shown.top) for box in self._strays
        )
        self._remnants = [Lettering(self._part(plate, shown), box) for box in remnants if box.area]
        self._extension = None
        if shown.bottom < HEIGHT:
            graded = self._graded(plate, setting.plate_arms)
            self._extension = Extension(graded, round(shown.bottom), self._signer)

    @property
    def marks(self) -> list[Box]:
        """Where the publisher's marks are in the calibrated pictures."""
        moved = (
            Box(0, 0, *planes(m)[0].shape[::-1]).moved(1, x, y) for m, x, y in self._moved_marks
        )
        return [*self._kept_marks, *moved]

    def placed(self, arms: Arms) -> Arms:
        """Tracked arms, in the signing space of the calibrated pictures."""
        signer = self._signer
        origin = np.array([signer.x, signer.y], np.float32)
        return from_canvas(arms * np.float32(signer.shoulder_width) + origin)

    def apply(self, enlarged: Picture, arms: Arms) -> Picture:
        """Calibrate a picture that was read at `zoom`, given its tracked arms."""
        picture = self._graded(enlarged, arms)
        if self._extension:
            self._extension.draw(picture)
        for mark in self._moved_marks:
            paste(picture, *mark)
        return picture

    def _part(self, enlarged: Picture, box: Box) -> Picture:
        """What lies at `box` of the calibrated picture, within the canvas or beyond it."""
        rows, columns = planes(enlarged)[0].shape
        x = 2 * round((self._framing.x + (WIDTH * self.zoom - columns) / 2) / 2)
        y = 2 * round((self._framing.y + (HEIGHT * self.zoom - rows) / 2) / 2)
        return cropped(enlarged, *box.moved(1, -x, -y).edges)

    def _graded(self, enlarged: Picture, arms: Arms) -> Picture:
        shown = self._shown
        part, picture = self._part(enlarged, shown), plain(BACKDROP_YUV)
        for remnant in self._remnants:
            remnant.wipe(part)
        self._grade.apply(part, self._weights(arms)[shown.moved(1 / REDUCTION).slices])
        paste(picture, part, *shown.edges[:2])
        return picture

    def _grade_for(self, setting: Setting) -> Grade:
        light, shown = light_for(setting.skin), self._shown
        if setting.backdrop is None:
            return Grade(light, None, np.zeros(2, np.float32))
        area = self._framing.of(setting.area).moved(1, -shown.left, -shown.top).moved(1 / REDUCTION)
        placing = np.array([[self.zoom, 0, area.left], [0, self.zoom, area.top]])
        size = (round(shown.width / REDUCTION), round(shown.height / REDUCTION))
        placed = cv2.warpAffine(setting.backdrop, placing, size, borderMode=cv2.BORDER_REPLICATE)
        planar = np.array(cv2.split(placed), np.float32)
        return Grade(light, planar, spill(setting.backdrop, setting.skin))

    def _weights(self, arms: Arms) -> Map:
        near = figure(_COARSE_SHAPE, self._coarse_signer, arms, _NEAR_THE_SIGNER)
        weights = np.maximum(self._still_weights, near * np.float32(self._caution))
        size = (WIDTH // REDUCTION, HEIGHT // REDUCTION)
        return np.asarray(cv2.resize(cv2.blur(weights, (3, 3)), size), np.float32)

    @cached_property
    def _coarse_signer(self) -> Signer:
        return Signer(*(measure / _COARSENESS for measure in astuple(self._signer)))

    @cached_property
    def _still_weights(self) -> Map:
        weights = np.full(_COARSE_SHAPE, _FAR_WEIGHT, np.float32)
        for boxes, weight in ((self._strays, 0), (self._kept_marks, _MARK_WEIGHT)):
            for box in boxes:
                weights[box.moved(1 / REDUCTION / _COARSENESS).grown(1).slices] = weight
        is_camouflaged = self._caution > _CAMOUFLAGED
        body = figure(_COARSE_SHAPE, self._coarse_signer, None, 0.12 * is_camouflaged)
        weights[body] = CERTAIN_WEIGHT + 3 * is_camouflaged
        return weights
