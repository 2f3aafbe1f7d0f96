"""The sentences that wait for the signer, and which of them to give up."""

from collections import deque
from dataclasses import dataclass, replace

from renderer.lexicon import Lexicon
from translator.utterance import Utterance

MAX_WAITING = 8
MAX_BEHIND_SECONDS = 8.0


@dataclass(frozen=True, slots=True)
class Sentence:
    number: int
    utterance: Utterance
    arrival: float  # seconds on a monotonic clock
    lexicon: Lexicon | None = None  # whose takes it names; by default, the last sentence's


class Backlog:
    """Overflow skips the oldest sentences, whole.

    Age is measured against the newest sentence and not against the clock: what was sent at once
    is all signed, however long that takes, unless the speaker has moved on meanwhile.
    """

    def __init__(self) -> None:
        self.never_skips = False
        self._waiting: deque[Sentence] = deque()

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, sentence: Sentence) -> list[Sentence]:
        """Return the sentences skipped for it. A correction takes its original's place."""
        for position, waiting in enumerate(self._waiting):
            if waiting.number == sentence.number:
                self._waiting[position] = replace(
                    waiting, utterance=sentence.utterance, lexicon=sentence.lexicon
                )
                return []
        self._waiting.append(sentence)
        skipped = []
        while not self.never_skips and (
            len(self) > MAX_WAITING or self.has_moved_on_from(self._waiting[0])
        ):
            skipped.append(self._waiting.popleft())
        return skipped

    def withdraw(self, number: int) -> None:
        self._waiting = deque(each for each in self._waiting if each.number != number)

    def has_moved_on_from(self, sentence: Sentence) -> bool:
        if self.never_skips or not self:
            return False
        return self._waiting[-1].arrival - sentence.arrival > MAX_BEHIND_SECONDS

    def take(self) -> Sentence:
        return self._waiting.popleft()
