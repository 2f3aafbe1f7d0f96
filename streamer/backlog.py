"""The sentences that wait for the signer, and which of them may be given up."""

import math
from collections.abc import Iterator

from renderer.haste import Haste
from streamer.triage import MAX_BEHIND_SECONDS, Sentence, haste_for, worth_signing

MAX_WAITING = 8
_TOGETHER_SECONDS = 1.0  # what comes within this was sent at once
_EXPECTING_SECONDS = 5.0  # after this long a silence, no more speech is counted on


class Backlog:
    """Overflow skips the oldest. Any other sentence is skipped only if the speaker went on after
    it, so what was sent at once is all signed, and so is the last thing said.
    """

    def __init__(self) -> None:
        self.never_skips = False
        self._waiting: list[Sentence] = []
        self._heard = -math.inf  # when anything last came, partial or final
        self._expects_until = -math.inf

    def __len__(self) -> int:
        return len(self._waiting)

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self._waiting)

    def is_pressing(self, now: float) -> bool:
        return bool(self) or now < self._expects_until

    def hear_more(self, now: float) -> None:
        self._heard, self._expects_until = now, now + _EXPECTING_SECONDS

    def add(self, sentence: Sentence, is_busy: bool) -> list[Sentence]:
        """Return the sentences skipped for it. A correction takes its original's place."""
        for position, waiting in enumerate(self._waiting):
            if waiting.number == sentence.number and not sentence.follows:
                sentence.arrival, sentence.age = waiting.arrival, waiting.age
                self._waiting[position] = sentence
                return []
        if not is_busy:
            self._expects_until = -math.inf  # the partial captions so far were its own
        elif sentence.arrival - self._heard > _TOGETHER_SECONDS:
            self.hear_more(sentence.arrival)
        self._heard = sentence.arrival
        self._waiting.append(sentence)
        return [] if self.never_skips else self._remove(self._waiting[:-MAX_WAITING])

    def withdraw(self, number: int) -> None:
        self._remove([each for each in self._waiting if each.number == number])

    def empty(self) -> list[Sentence]:
        return self._remove(self._waiting)

    def give_up(self, free: float) -> list[Sentence]:
        """Remove those that are sure to be overdue, as nothing can begin before `free`."""
        overdue = (each for each in self._waiting if each.is_overdue_at(free))
        return self._remove(list(filter(self._may_skip, overdue)))

    def take(self, start: float) -> tuple[Sentence | None, list[Sentence]]:
        """The sentence to begin at `start`, and the older ones that are skipped for it."""
        chosen = self._chosen(start)
        passed = self._waiting[: self._waiting.index(chosen[0])] if chosen else self._waiting
        self._remove([*passed, *chosen[:1]])
        return next(iter(chosen), None), passed

    def haste(self, current: Sentence, share: float, start: float, has_waited: bool) -> Haste:
        """For the last `share` of `current`, from `start` on."""
        if self.never_skips or not (self.is_pressing(start) or has_waited):
            return Haste.NONE
        expects_more = start < self._expects_until
        # Words are left out or written only to save sentences from being skipped.
        most = Haste.WRITTEN if expects_more or self._may_skip(current) else Haste.FASTEST
        return haste_for(current, share, start, self._waiting, expects_more, most)

    def newest_wait(self, free: float, haste: Haste) -> float:
        """How long the newest will have waited, if the signer is free at `free`."""
        *older, newest = self._waiting
        ahead = (each for each in self._chosen(free) if each in older)
        return free + sum(each.durations[haste].end for each in ahead) - newest.arrival

    def has_moved_on_from(self, sentence: Sentence) -> bool:
        is_long_ago = self._heard - sentence.arrival > MAX_BEHIND_SECONDS
        return bool(self) and is_long_ago and not self.never_skips

    def _chosen(self, start: float) -> list[Sentence]:
        if not any(may_skip := list(map(self._may_skip, self._waiting))):
            return self._waiting
        return worth_signing(self._waiting, may_skip, start, start < self._expects_until)

    def _may_skip(self, sentence: Sentence) -> bool:
        is_passed = self._heard - sentence.arrival > _TOGETHER_SECONDS
        return is_passed and not (self.never_skips or sentence.is_correction)

    def _remove(self, sentences: list[Sentence]) -> list[Sentence]:
        self._waiting = [each for each in self._waiting if each not in sentences]
        return sentences
