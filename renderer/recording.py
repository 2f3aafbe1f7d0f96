"""A take as it is shown: its clip, its arms, and how it joins other takes."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from renderer.epenthesis import Curve, transition_curves
from renderer.glosses import names_a_direction
from renderer.packs.pack import Pack, Take, Track
from renderer.preferences import Hand
from renderer.space import RAISED_DEPTH, RESTING_DEPTH, WRIST, Arms

_STILL = 0.02  # shoulder widths a frame
# Looks are compared by the mean difference of their levels.
_UNKNOWN_LOOK = 20.0


@dataclass(frozen=True, eq=False)
class Recording:
    pack: Pack
    take: Take
    track: Track
    hand: Hand  # with which the avatar leads

    @cached_property
    def path(self) -> Path:
        return self.pack.folder / self.take.clip

    @property
    def is_pose(self) -> bool:
        return self.take.source == "pose"

    @cached_property
    def is_mirrored(self) -> bool:
        """Film is never mirrored. Nor is a sign such as "left", which would become another."""
        take = self.take
        leads_otherwise = take.left_handed != (self.hand is Hand.LEFT)
        return (
            self.is_pose
            and leads_otherwise
            and not any(map(names_a_direction, take.names + take.aliases))
        )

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
