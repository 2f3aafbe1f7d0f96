"""One picture of a body turning into another, with head and shoulders kept in register."""

import cv2
import numpy as np

from renderer.canvas import HEIGHT, WIDTH, Picture, blend, planes
from renderer.video.activity import small_luma

_REDUCTION = 4
_SMOOTHING = 2.0  # reduced pixels; a smooth field moves a face without twisting it


class Flow:
    def __init__(self, before: Picture, after: Picture) -> None:
        self._pictures = before, after
        first, second = (small_luma(picture, _REDUCTION) for picture in self._pictures)
        finder = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
        finder.setFinestScale(0)
        forward, back = finder.calc(first, second, None), finder.calc(second, first, None)  # type: ignore[call-overload]
        field = cv2.GaussianBlur(forward - back, (0, 0), _SMOOTHING) * (_REDUCTION / 2)
        self._fields = [
            cv2.resize(field / step, (WIDTH // step, HEIGHT // step)) for step in (1, 2)
        ]

    def at(self, share: float) -> Picture:
        return blend(self._moved(0, -share), self._moved(1, 1 - share), share)

    def _moved(self, end: int, amount: float) -> Picture:
        moved = np.empty_like(self._pictures[end])
        fine, coarse = (field * np.float32(amount) for field in self._fields)
        flags = cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP
        for source, target, field in zip(
            planes(self._pictures[end]), planes(moved), (fine, coarse, coarse), strict=True
        ):
            cv2.remap(source, field, None, flags, target, cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
        return moved
