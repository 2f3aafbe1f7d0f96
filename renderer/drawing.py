"""A timeline's shots as pictures."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Self

import numpy as np

from renderer.canvas import Picture, plain
from renderer.cards import Page, draw_page
from renderer.errors import RendererError
from renderer.imaging import blend
from renderer.poses.skeleton import Landmarks
from renderer.posing import Poser
from renderer.recording import Imported, Recording, Synthesised
from renderer.shots import CLOSING, OPENING, Shot
from renderer.space import BACKDROP_YUV
from renderer.symbols import with_symbols
from renderer.video.clips import read_pictures
from renderer.video.morphing import End, morph


@dataclass(frozen=True, slots=True)
class _Dress:
    """What is laid over the signer."""

    page: Page | None = None
    markers: tuple[str, ...] = ()
    notice: str = ""

    @classmethod
    def of(cls, shot: Shot, signer: Recording | None) -> Self:
        markers = shot.markers
        if signer and signer.is_pose:  # its face shows them all; the gravest are shown twice
            markers = tuple(kind for kind in markers if kind not in ("topic", "condition"))
        notice = signer.notice if isinstance(signer, Synthesised) else ""
        return cls(shot.page or shot.caption, markers, notice)

    def on(self, signer: Picture) -> Picture:
        picture = draw_page(self.page, signer) if self.page else signer
        return with_symbols(picture, self.markers, self.notice)


class Screen:
    """Draws shot after shot, and remembers what is showing so that the next can grow out of it."""

    def __init__(self) -> None:
        self._showing: Picture | None = None
        self.clear()

    def clear(self) -> None:
        """Dismiss a signer who was left in mid-sign, and must not be held there."""
        self._signer = plain(BACKDROP_YUV)
        self._dress = _Dress()
        self._filmed: Shot | None = None  # the last that had a recording
        self._poser: Poser | None = None  # if the signer is the avatar

    def draw(self, shots: Iterable[Shot]) -> Generator[Picture, None, None]:
        for shot in shots:
            recording = shot.recording or (self._filmed.recording if self._filmed else None)
            was_avatar, bridge, pose = self._poser is not None, None, None
            self._poser = (self._poser or Poser()) if recording and recording.is_pose else None
            if self._poser:
                bridge, pose = self._poser.pose(shot)
            dress = _Dress.of(shot, recording)
            with closing(self._signers(shot, pose)) as signers:
                signer = next(signers)
                picture = dress.on(signer)
                for bridging in self._bridge(shot, signer, dress, bridge if was_avatar else None):
                    self._showing = bridging
                    yield bridging
                for number in range(shot.length):
                    if number and (moved := next(signers, signer)) is not signer:
                        signer, picture = moved, dress.on(moved)
                    self._showing = picture
                    yield picture
            self._signer, self._dress = signer, dress
            if shot.recording:
                self._filmed = shot

    def _signers(self, shot: Shot, pose: Landmarks | None) -> Generator[Picture, None, None]:
        """The same picture again means that nothing has moved."""
        if pose is not None:
            yield from _drawn(pose)
        elif isinstance(shot.recording, Imported):
            path, wanted = shot.recording.path, np.rint(shot.frames).astype(int).tolist()
            with closing(read_pictures(path, wanted[0])) as clip:
                at, picture = wanted[0] - 1, None
                for frame in wanted:
                    for _ in range(at, frame):
                        picture = next(clip, None)
                    if picture is None:
                        raise RendererError(f"{path}: the clip is cut short; import its pack again")
                    at = frame
                    yield picture
        else:
            yield self._signer

    def _bridge(
        self, shot: Shot, signer: Picture, dress: _Dress, pose: Landmarks | None
    ) -> Iterator[Picture]:
        shares = [(step + 1) / (shot.bridge + 1) for step in range(shot.bridge)]
        if pose is not None:
            signers: Iterable[Picture] = _drawn(pose)
        elif shot.glides and self._filmed:
            ends = _end(self._signer, self._filmed, CLOSING), _end(signer, shot, OPENING)
            signers = morph(*ends, shot.bridge)
        else:
            dressed = dress.on(signer)
            showing = dressed if self._showing is None else self._showing
            yield from (blend(showing, dressed, share) for share in shares)
            return
        for share, moved in zip(shares, signers, strict=True):
            picture = dress.on(moved)
            yield picture if dress == self._dress else blend(self._dress.on(moved), picture, share)


def _drawn(pose: Landmarks) -> Iterator[Picture]:
    for number, landmarks in enumerate(pose):
        if not number or not np.array_equal(landmarks, pose[number - 1]):
            picture = draw_avatar(landmarks)
        yield picture


def draw_avatar(landmarks: Landmarks) -> Picture:
    from renderer.avatar.figure import draw  # slow to load, and video does not need it

    return draw(landmarks)


def _end(signer: Picture, shot: Shot, frames: slice) -> End:
    assert shot.recording
    return End(signer, shot.arms(frames), shot.recording.take.marks)
