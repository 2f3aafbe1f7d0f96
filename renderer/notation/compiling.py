"""A notated sign's stroke, as landmarks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from renderer.canvas import frames_in
from renderer.notation.agreement import Persons, directed
from renderer.notation.arm import Arm
from renderer.notation.entries import Entry, Move, Part
from renderer.notation.moving import between, frames_for, performed, travel_seconds
from renderer.notation.placing import HANGING, Key, placed
from renderer.notation.solids import overlaps, parted
from renderer.notation.words import Line
from renderer.packs.pack import MAX_SECONDS
from renderer.poses.hands import Floats, eased, length
from renderer.poses.rest import REST
from renderer.poses.skeleton import Landmarks

_OPENING, _CLOSING, _STILL, _HOLD = (frames_in(seconds) for seconds in (0.07, 0.1, 0.27, 0.13))
_SWERVE_CM, _DEEPEST_CM = 5, 0.7


@dataclass(frozen=True)
class Compiled:
    bare: Landmarks  # with a blank face, so that a sentence's grammar can share it
    face: dict[str, Floats]  # each expression's weight in each frame
    keys: tuple[int, ...]  # the frames in which a movement begins or ends
    remarks: tuple[str, ...]  # where the body could not quite do as it was told


def compiled(*entries: Entry, persons: Persons | None = None) -> Compiled:
    performance = Performance(entries[0].heading)
    for entry in entries:
        for part in entry.parts:
            performance.add(part)
    return performance.finished(persons)


class Performance:
    """Parts that are signed one after another."""

    def __init__(self, heading: Line) -> None:
        self._heading = heading
        self._hands = [HANGING, HANGING]
        self._pieces: list[list[Arm]] = []
        self._frames = 0
        self._keys: list[int] = []
        self._faces: list[tuple[str, int, int]] = []
        self._remarks: list[str] = []
        self._is_symmetric = True

    def add(self, part: Part, travel: int | None = None, hold: int | None = None) -> None:
        """`travel` and `hold` fix the frames that lead to the part and that it rests for."""
        self._is_symmetric &= part.is_symmetric
        kept = [
            key if posture and posture.shape is None else HANGING
            for key, posture in zip(self._hands, part.start, strict=True)
        ]
        postures = [p if p and p.shape is not None else None for p in part.start]
        hands = placed(kept, postures, part.is_symmetric, self._remarks)
        first = self._frames
        if not part.steps:
            self._go_to(hands, travel)
            self._hold(_STILL if hold is None else hold)
        for number, moves in enumerate(part.steps):
            self._move(hands, moves, part.is_symmetric, travel, 0 if number or hold else _OPENING)
            hands, travel = self._hands, None
        if part.steps:
            self._hold(_CLOSING if hold is None else 1)
        self._faces += [(name, first, self._frames) for name in part.face]

    def finished(self, persons: Persons | None = None) -> Compiled:
        arms = [_joined(pieces) for pieces in zip(*self._pieces, strict=True)]
        if persons:
            arms = directed(arms, persons)
        arms = [_eased_elbow(arm) for arm in arms]
        free = parted(arms, symmetric=self._is_symmetric)
        swerves = np.max([length(a.wrist - b.wrist) for a, b in zip(arms, free, strict=True)], 0)
        if overlaps(*free).max() > _DEEPEST_CM:
            raise self._heading.error(
                "the hands cannot do this without going through each other or the body"
            )
        if swerves.max() > _SWERVE_CM:
            self._remarks.append(
                f"a hand swerves {swerves.max():.0f} cm round the body or the other hand, "
                f"{swerves.argmax() / len(swerves):.0%} of the way through"
            )
        landmarks = np.tile(REST, (self._frames, 1, 1))
        for side, arm in enumerate(free):
            arm.write(landmarks, side)
        face: dict[str, Floats] = {name: np.zeros(self._frames) for name, _, _ in self._faces}
        for name, first, stop in self._faces:
            face[name][first:stop] = 1
        return Compiled(landmarks, face, tuple(self._keys), tuple(dict.fromkeys(self._remarks)))

    def _move(
        self,
        starts: list[Key],
        moves: Sequence[Move | None],
        is_symmetric: bool,
        travel: int | None,
        opening: int,
    ) -> None:
        targets = [move.target if move else None for move in moves]
        is_mirrored = is_symmetric and all(move and not move.is_opposite for move in moves)
        if any(move and move.is_opposite for move in moves):  # they are never there together
            ends = [
                placed(
                    starts,
                    [t if n == side else None for n, t in enumerate(targets)],
                    False,
                    self._remarks,
                )[side]
                for side in range(2)
            ]
        else:
            ends = placed(starts, targets, is_mirrored, self._remarks)
        hands = list(zip(moves, starts, ends, strict=True))
        frames = max(frames_for(move, start, end) for move, start, end in hands if move)
        arms, firsts, lasts = zip(
            *(
                performed(move, start, end, frames) if move else _resting(start, frames)
                for move, start, end in hands
            ),
            strict=True,
        )
        self._go_to(list(firsts), travel)
        self._hold(opening)
        self._append([arm.rows(slice(1, None)) for arm in arms], list(lasts))
        if any(move and move.holds for move in moves):
            self._hold(_HOLD)

    def _go_to(self, hands: list[Key], frames: int | None) -> None:
        pairs = list(zip(self._hands, hands, strict=True))
        if not self._pieces:
            self._append([key.arm for key in hands], hands)
        elif frames or any(length(a.arm.points - b.arm.points).max() > 0.5 for a, b in pairs):
            frames = frames or frames_in(0.8 * max(travel_seconds(*pair) for pair in pairs))
            shares = eased(np.arange(1, frames + 1) / frames)
            self._append([between(*pair, shares)[0] for pair in pairs], hands)

    def _hold(self, frames: int) -> None:
        if frames:
            self._pieces.append([key.arm.rows([0] * frames) for key in self._hands])
            self._frames += frames

    def _append(self, arms: list[Arm], hands: list[Key]) -> None:
        self._pieces.append(arms)
        self._frames += len(arms[0].wrist)
        if self._frames > frames_in(MAX_SECONDS):
            raise self._heading.error(f"it lasts longer than the limit of {MAX_SECONDS} s a sign")
        self._keys.append(self._frames - 1)
        self._hands = hands


def _resting(key: Key, frames: int) -> tuple[Arm, Key, Key]:
    return key.arm.rows([0] * (frames + 1)), key, key


def _joined(pieces: Sequence[Arm]) -> Arm:
    columns = zip(*((arm.wrist, arm.axes, arm.hand, arm.swing) for arm in pieces), strict=True)
    return Arm(*map(np.concatenate, columns))


def _eased_elbow(arm: Arm) -> Arm:
    """A hanging arm keeps the elbow that it has at rest."""
    if np.allclose(arm.wrist, HANGING.arm.wrist):
        return arm
    return Arm.easiest(arm.wrist, arm.axes, arm.hand)
