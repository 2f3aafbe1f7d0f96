"""A timeline's shots as pictures."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import islice

from renderer.canvas import Picture, blend, plain
from renderer.cards import draw_page, with_markers
from renderer.errors import RendererError
from renderer.timeline import Shot
from renderer.video.clips import read_pictures

# About as bright as a dictionary's backcloth, so that the first clip does not flash.
_EMPTY_STAGE_LUMA = 72


class Screen:
    """Draws shot after shot, and remembers what is showing so that the next can dissolve in."""

    def __init__(self) -> None:
        self._signer = plain(_EMPTY_STAGE_LUMA)
        self._showing: Picture | None = None
        self.unfinished = False  # the last `draw` has not reached its end

    def draw(self, shots: Iterable[Shot]) -> Generator[Picture, None, None]:
        if self.unfinished:  # the signer was left in mid-sign, and must not be held there
            self._signer = plain(_EMPTY_STAGE_LUMA)
        self.unfinished = True
        for shot in shots:
            before = self._showing
            for number, picture in enumerate(self._pictures(shot)):
                for step in range(shot.dissolve if number == 0 else 0):
                    share = (step + 1) / (shot.dissolve + 1)
                    yield picture if before is None else blend(before, picture, share)
                self._showing = picture
                yield picture
        self.unfinished = False

    def _pictures(self, shot: Shot) -> Iterator[Picture]:
        drawn = 0
        if shot.recording:
            path = shot.recording.path
            with closing(read_pictures(path, shot.frames.start)) as clip:
                for self._signer in islice(clip, len(shot.frames)):
                    drawn += 1
                    yield (picture := self._dress(shot))
            if drawn < len(shot.frames):
                raise RendererError(f"{path}: the clip is cut short; import its pack again")
        else:
            picture = self._dress(shot)
        for _ in range(drawn, shot.length):
            yield picture

    def _dress(self, shot: Shot) -> Picture:
        picture = draw_page(shot.page, self._signer) if shot.page else self._signer
        return with_markers(picture, shot.markers)
