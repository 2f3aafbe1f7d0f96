"""A timeline's shots as pictures."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing

import numpy as np

from renderer.canvas import Picture, blend, plain
from renderer.cards import draw_page, with_markers
from renderer.errors import RendererError
from renderer.poses.skeleton import Landmarks
from renderer.posing import bridge_into, landmarks_of
from renderer.shots import CLOSING, OPENING, Shot
from renderer.space import BACKDROP_YUV
from renderer.video.clips import read_pictures
from renderer.video.morphing import End, morph


class Screen:
    """Draws shot after shot, and remembers what is showing so that the next can grow out of it."""

    def __init__(self) -> None:
        self._showing: Picture | None = None
        self.clear()

    def clear(self) -> None:
        """Dismiss a signer who was left in mid-sign, and must not be held there."""
        self._signer = plain(BACKDROP_YUV)
        self._last = Shot(0)
        self._filmed: Shot | None = None  # the last that had a recording
        self._pose: Landmarks | None = None  # the last frames, if the signer is the avatar

    def draw(self, shots: Iterable[Shot]) -> Generator[Picture, None, None]:
        for shot in shots:
            pose = landmarks_of(shot) if shot.recording and shot.recording.is_pose else None
            signers = self._signers(shot, pose)
            with closing(signers):
                signer = next(signers)
                picture = _dressed(signer, shot)
                for bridging in self._bridge(shot, signer, picture, pose):
                    self._showing = bridging
                    yield bridging
                for number in range(shot.length):
                    if 0 < number < len(shot.frames):
                        signer = next(signers)
                        picture = _dressed(signer, shot)
                    self._showing = picture
                    yield picture
            self._signer, self._last = signer, shot
            if shot.recording:
                self._filmed, self._pose = shot, pose

    def _signers(self, shot: Shot, pose: Landmarks | None) -> Generator[Picture, None, None]:
        if pose is not None:
            yield from map(draw_avatar, pose)
        elif shot.recording:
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
        self, shot: Shot, signer: Picture, dressed: Picture, pose: Landmarks | None
    ) -> Iterator[Picture]:
        shares = [(step + 1) / (shot.bridge + 1) for step in range(shot.bridge)]
        last, showing = self._last, dressed if self._showing is None else self._showing
        if pose is not None and self._pose is not None:
            signers: Iterable[Picture] = map(draw_avatar, bridge_into(shot, self._pose, pose))
        elif shot.glides and self._filmed:
            ends = _end(self._signer, self._filmed, CLOSING), _end(signer, shot, OPENING)
            signers = morph(*ends, shot.bridge)
        else:
            yield from (blend(showing, dressed, share) for share in shares)
            return
        for share, moved in zip(shares, signers, strict=True):
            picture = _dressed(moved, shot)
            is_dressed_alike = (last.page, last.markers) == (shot.page, shot.markers)
            yield picture if is_dressed_alike else blend(_dressed(moved, last), picture, share)


def draw_avatar(landmarks: Landmarks) -> Picture:
    from renderer.avatar.figure import draw  # slow to load, and video does not need it

    return draw(landmarks)


def _end(signer: Picture, shot: Shot, frames: slice) -> End:
    assert shot.recording
    return End(signer, shot.arms(frames), shot.recording.take.marks)


def _dressed(signer: Picture, shot: Shot) -> Picture:
    return with_markers(draw_page(shot.page, signer) if shot.page else signer, shot.markers)
