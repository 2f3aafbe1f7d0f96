"""A clip while it is imported: checked, and sampled on its way to the tracker.

A long or detailed film is read twice, to track it and to calibrate it, rather than held in memory.
"""

from collections.abc import Generator
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np

from renderer.canvas import FPS, HEIGHT, WIDTH, Picture, frames_in, planes
from renderer.errors import RendererError
from renderer.imaging import resized, small_luma
from renderer.packs.pack import MAX_SECONDS, MIN_SECONDS, Part
from renderer.video.activity import Luma
from renderer.video.clips import centred, check_whole, is_detailed, read_zoomed
from renderer.video.scene import CANVAS

LUMA_REDUCTION = 4
_STILLS = 6  # at least, and at most twice that
_KEPT_FRAMES = 180  # 83 MB
_LONGEST_FADE_FRAMES = FPS
_FADED = (0.06, 0.1)  # shares by which a frame's brightness and contrast both differ from the usual


class Film:
    def __init__(self, path: Path, part: Part | None) -> None:
        self.path, self.part = path, part
        self.frame = CANVAS  # the picture, without the bars that fit it to the canvas
        self.lumas: list[Luma] = []
        self.stills: dict[int, Picture] = {}
        self._first = frames_in(part.start) if part else 0
        self._kept: list[Picture] | None = None if is_detailed(path) else []

    def watch(self) -> Generator[Picture, None, None]:
        """The pictures on the canvas. Fails if they are too many, too few, or not all there."""
        wanted = max(frames_in(self.part.end) - self._first, 0) if self.part else None
        stride = 2
        with closing(read_zoomed(self.path, self._first, 1.0)) as patches:
            for number, patch in enumerate(islice(patches, wanted)):
                if number >= frames_in(MAX_SECONDS):
                    raise self._fault(f"longer than the limit of {MAX_SECONDS} s for a sign")
                picture = centred(patch)
                x, y = (np.subtract((WIDTH, HEIGHT), planes(patch)[0].shape[::-1]) / 2).tolist()
                self.frame = CANVAS.inset(x, y)
                if self._kept is not None:
                    self._kept = [*self._kept, picture] if number < _KEPT_FRAMES else None
                self.lumas.append(small_luma(picture, LUMA_REDUCTION))
                if number % stride == 0:
                    self.stills[number] = picture
                if len(self.stills) == 2 * _STILLS:
                    stride *= 2
                    self.stills = {n: still for n, still in self.stills.items() if n % stride == 0}
                yield picture
        self._check_length()

    def zoomed(self, frames: range, zoom: float) -> Generator[Picture, None, None]:
        """Some of the pictures that were watched, at `zoom` times their size."""
        if self._kept is None:
            with closing(read_zoomed(self.path, self._first + frames.start, zoom)) as patches:
                yield from islice(patches, len(frames))
        else:
            yield from (zoomed(self._kept[number], zoom) for number in frames)

    def lit(self) -> range:
        """The frames between a fade in and a fade out, which would flash in mid-sentence."""
        measures = np.array([(luma[::4, ::4].mean(), luma[::4, ::4].std()) for luma in self.lumas])
        usual = np.median(measures, axis=0)
        is_lit = (np.abs(measures - usual) <= usual * np.array(_FADED) + 1).any(axis=1)
        longest = min(_LONGEST_FADE_FRAMES, len(is_lit) // 4)
        opening, closing = (min(int(flags.argmax()), longest) for flags in (is_lit, is_lit[::-1]))
        return range(opening, len(is_lit) - closing)

    def _check_length(self) -> None:
        part, end = self.part, (self._first + len(self.lumas)) / FPS
        if part and (not self.lumas or (part.stroke and end < part.stroke[1] - 2 / FPS)):
            raise self._fault(f"ends before the sign at {(part.stroke or [part.start])[0]:.1f} s")
        if not (part and part.stroke):
            check_whole(self.path)
        if len(self.lumas) < frames_in(MIN_SECONDS):
            raise self._fault(f"shorter than {MIN_SECONDS} s, too short for a sign")

    def _fault(self, cause: str) -> RendererError:
        return RendererError(f"{self.path}: {cause}")


def zoomed(picture: Picture, zoom: float) -> Picture:
    return resized(picture, 2 * round(WIDTH * zoom / 2), 2 * round(HEIGHT * zoom / 2))
