"""The pieces of which signing is put together."""

from dataclasses import dataclass, field

import numpy as np

from renderer.bridging import CONTEXT_FRAMES
from renderer.canvas import FPS
from renderer.cards import Page
from renderer.recording import Recording
from renderer.space import Arms
from renderer.tempo import Positions

# A shot's frames that a bridge looks at.
OPENING, CLOSING = slice(CONTEXT_FRAMES), slice(-CONTEXT_FRAMES, None)
BRIEFEST_TURN = FPS // 2  # frames that a hurried sign has, with its bridge: two signs a second


@dataclass(frozen=True, slots=True)
class ShownSign:
    gloss: str  # as it was asked for, whatever the clip is filed under
    label: str  # what viewers read: plain words, or else the gloss
    source: str  # "video", "pose", "notation", "spelled" or "written"
    start: float  # seconds
    end: float


@dataclass(frozen=True, slots=True, eq=False)
class Shot:
    """A bridge from the shot before, then `frames` of a clip, the last held to fill `length`.

    A bridge is added between two shots, never laid over one, so no frame of a stroke is blurred.
    """

    length: int  # frames after the bridge
    recording: Recording | None = None  # None keeps the signer as last seen
    frames: Positions = field(default_factory=lambda: np.empty(0))
    page: Page | None = None  # a word that stands for a sign
    caption: Page | None = None  # one that is being spelled
    markers: tuple[str, ...] = ()
    bridge: int = 0
    glides: bool = False  # the hands travel through the bridge; otherwise it is a dissolve
    continues: bool = False  # it carries on from the shot before, and needs no bridge

    def arms(self, which: slice = slice(None)) -> Arms:
        assert self.recording
        return self.recording.arms.take(np.rint(self.frames[which]).astype(int), axis=0)


@dataclass(frozen=True, slots=True)
class Timeline:
    shots: tuple[Shot, ...]
    sentences: tuple[tuple[ShownSign, ...], ...]  # a sign for each gloss

    @property
    def signs(self) -> list[ShownSign]:
        return [sign for sentence in self.sentences for sign in sentence]

    @property
    def frames(self) -> int:
        return sum(shot.bridge + shot.length for shot in self.shots)
