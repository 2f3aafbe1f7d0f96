"""The sentences on their way to the visitor, in the order in which they came."""

import asyncio
from collections import deque
from dataclasses import dataclass, field

from streamer.errors import BusyError
from translator.utterance import Utterance

MAX_IN_LINE = 100


@dataclass(slots=True)
class Turn:
    sentence: int
    utterance: Utterance
    tags: list[str] = field(default_factory=list)
    is_pending: bool = False  # staff have yet to confirm it
    is_correction: bool = False  # of a sentence that the visitor has seen
    is_answer: bool = False  # the kiosk's own, to a tag


class Line:
    """A pending turn holds up those behind it. Overflow refuses the newest, and says so."""

    def __init__(self) -> None:
        self._turns: deque[Turn] = deque()
        self._changed = asyncio.Event()

    def __len__(self) -> int:
        return len(self._turns)

    @property
    def pending(self) -> list[Turn]:
        return [turn for turn in self._turns if turn.is_pending]

    @property
    def is_moving(self) -> bool:
        return bool(self._turns) and not self._turns[0].is_pending

    def find(self, sentence: int) -> Turn | None:
        return next((turn for turn in self._turns if turn.sentence == sentence), None)

    def add(self, turn: Turn) -> None:
        """It takes the place of an earlier turn of the same sentence."""
        if earlier := self.find(turn.sentence):
            turn.is_correction = earlier.is_correction
            self._turns[self._turns.index(earlier)] = turn
        elif len(self) >= MAX_IN_LINE:
            raise BusyError(f"{MAX_IN_LINE} sentences are waiting; this one was not taken")
        else:
            self._turns.append(turn)
        self._changed.set()

    def put_first(self, turns: list[Turn]) -> None:
        self._turns.extendleft(reversed(turns))

    def remove(self, turn: Turn) -> None:
        self._turns.remove(turn)
        self._changed.set()

    def clear(self) -> None:
        self._turns.clear()

    async def moves(self) -> None:
        while not self.is_moving:
            self._changed.clear()
            await self._changed.wait()

    def take(self) -> Turn:
        return self._turns.popleft()
