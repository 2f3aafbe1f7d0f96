"""One picture of a body turning into another, with head and shoulders kept in register."""

from typing import Any

import cv2
import numpy as np

from renderer.canvas import Picture, cropped, paste, planes
from renderer.imaging import blend, small_luma

_REDUCTION = 8
_SMOOTHING = 1.0  # reduced pixels; a smooth field moves a face without twisting it
_BESIDE = 16  # reduced pixels at each side, where there is no body
_NOISE = 3  # grey levels


class Flow:
    def __init__(self, before: Picture, after: Picture) -> None:
        self._whole = before, after
        first, second = (small_luma(picture, _REDUCTION) for picture in self._whole)
        finder: Any = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
        finder.setFinestScale(0)
        finder.setPatchStride(3)
        both_ways = finder.calc(first, second, None) - finder.calc(second, first, None)
        # Most of two evened pictures is the same flat backdrop, which needs no work.
        differs = (cv2.absdiff(first, second) > _NOISE).view(np.uint8)
        differs[:, :_BESIDE] = differs[:, -_BESIDE:] = 0
        left, top, width, height = cv2.boundingRect(cv2.dilate(differs, np.ones((5, 5), np.uint8)))
        width, height = max(width, 1), max(height, 1)
        field = cv2.GaussianBlur(both_ways, (0, 0), _SMOOTHING) * (_REDUCTION / 2)
        self._field = field[top : top + height, left : left + width]
        self._edges = [_REDUCTION * edge for edge in (left, top, left + width, top + height)]
        self._parts = [cropped(picture, *self._edges) for picture in self._whole]

    def at(self, share: float) -> Picture:
        picture = blend(*self._whole, share)
        moved = blend(self._moved(0, -share), self._moved(1, 1 - share), share)
        paste(picture, moved, *self._edges[:2])
        return picture

    def _moved(self, end: int, amount: float) -> Picture:
        moved = np.empty_like(self._parts[end])
        fine, coarse = (
            cv2.resize(self._field * (amount / step), plane.shape[::-1])
            for plane, step in zip(planes(moved), (1, 2), strict=False)
        )
        remap: Any = cv2.remap  # its stub wants a second map
        flags = cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP
        for source, target, field in zip(
            planes(self._parts[end]), planes(moved), (fine, coarse, coarse), strict=True
        ):
            remap(source, field, None, flags, target, cv2.BORDER_REPLICATE)
        return moved
