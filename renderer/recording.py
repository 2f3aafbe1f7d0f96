"""A take as it is shown: its clip, its arms, and how it joins other takes."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from renderer.epenthesis import Curve, transition_curves
from renderer.glosses import names_a_direction
from renderer.notation.entries import Entry
from renderer.packs.pack import Footage, Pack, Take, Track, damaged, read_array
from renderer.poses.hands import Floats
from renderer.poses.skeleton import POINTS, Landmarks
from renderer.preferences import Hand
from renderer.space import RAISED_DEPTH, RESTING_DEPTH, WRIST, Arms

_STILL = 0.02  # shoulder widths a frame
# Looks are compared by the mean difference of their levels.
_UNKNOWN_LOOK = 20.0
_REMEMBERED_CLIPS = 128  # about 16 MB


@dataclass(frozen=True, eq=False)
class Recording(ABC):
    take: Footage
    track: Track
    hand: Hand  # with which the avatar leads
    names: tuple[str, ...]
    source: str  # as `ShownSign` gives it

    @abstractmethod
    def landmarks(self) -> Landmarks:
        """Every frame of a pose."""

    @property
    def is_pose(self) -> bool:
        return self.take.source == "pose"

    @cached_property
    def is_mirrored(self) -> bool:
        """Film is never mirrored. Nor is a sign such as "left", which would become another."""
        leads_otherwise = self.take.left_handed != (self.hand is Hand.LEFT)
        return self.is_pose and leads_otherwise and not any(map(names_a_direction, self.names))

    @cached_property
    def arms(self) -> Arms:
        arms: Arms = self.track["arms"]
        return arms[:, ::-1] * np.array([-1, 1], np.float32) if self.is_mirrored else arms

    @property
    def rest_to_rest(self) -> tuple[int, int]:
        """The first and last frame worth showing: all of them if the clip was not tracked."""
        phases = self.take.phases
        return (phases.rise, phases.rest) if phases else (0, self.take.frames - 1)

    @cached_property
    def curves(self) -> tuple[Curve, Curve] | None:
        return transition_curves(self.arms, self.take.phases) if self.take.phases else None

    def depth(self, frame: int) -> float:
        """Of the higher wrist, in shoulder widths below the shoulders. NaN if it is not known."""
        return float(self.arms[frame, :, WRIST, 1].min())

    def is_raised(self, frame: int) -> bool:
        """Whether a hand is known to be up, or on its way."""
        depth = self.depth(frame)
        if not depth < RAISED_DEPTH:
            return False
        neighbour = frame - 1 if frame else min(1, self.take.frames - 1)
        return depth < RESTING_DEPTH or abs(self.depth(neighbour) - depth) > _STILL

    def unlikeness(self, other: "Recording") -> float:
        """How far apart the two set-ups are, in levels of brightness and colour."""
        mine, theirs = self.take.look, other.take.look
        if self is other or (self.is_pose and other.is_pose):
            return 0.0
        if not mine or len(mine) != len(theirs):
            return _UNKNOWN_LOOK
        return math.fsum(abs(a - b) for a, b in zip(mine, theirs, strict=True)) / len(mine)


@dataclass(frozen=True, eq=False)
class Imported(Recording):
    take: Take
    pack: Pack

    @cached_property
    def path(self) -> Path:
        return self.pack.folder / self.take.clip

    def landmarks(self) -> Landmarks:
        return _clip(self.path, self.take.frames)


@dataclass(frozen=True, eq=False)
class Synthesised(Recording):
    frames: Landmarks
    face: dict[str, Floats]  # each expression's weight in each frame
    notice: str  # tells viewers that no person made this sign
    entries: tuple[Entry, ...] = ()  # of which it is made

    def landmarks(self) -> Landmarks:
        return self.frames


@lru_cache(_REMEMBERED_CLIPS)
def _clip(path: Path, frames: int) -> Landmarks:
    """Import names a clip by its content, so what is remembered is never out of date."""
    stored = read_array(path)
    if stored.shape != (frames, POINTS, 3) or stored.dtype.kind != "f":
        raise damaged(path, "it does not hold this sign's landmarks")
    if not np.isfinite(stored).all():
        raise damaged(path, "some of its landmarks are missing")
    return stored.astype(np.float32)
