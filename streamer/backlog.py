"""The sentences that wait for the signer, and which of them may be given up."""

import math
from collections.abc import Iterator

from renderer.haste import Haste
from streamer.cadence import Cadence
from streamer.triage import MAX_BEHIND_SECONDS, Sentence, haste_for, worth_signing

MAX_WAITING = 8
# A recogniser that has been too late for this long must not stop the signing too.
_LAGGING_SECONDS = 20.0
_LAGGING_AGE = 5.0  # is then taken for its captions' age


class Backlog:
    """Overflow skips the oldest. Any other sentence is skipped only in a lecture, or if the speaker
    went on after it. So a lone sentence is signed, and so is all that was sent at once.
    """

    def __init__(self) -> None:
        self.never_skips = False
        self._waiting: list[Sentence] = []
        self._cadence = Cadence()
        self._timely = -math.inf  # when a sentence last came soon enough to be signed

    def __len__(self) -> int:
        return len(self._waiting)

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self._waiting)

    def is_pressing(self, now: float) -> bool:
        return bool(self) or self._cadence.expects_more(now)

    def hear_more(self, now: float) -> None:
        self._cadence.hear_part(now)

    def add(self, sentence: Sentence, is_busy: bool) -> list[Sentence]:
        """Return the sentences skipped for it. A correction takes its original's place."""
        for position, waiting in enumerate(self._waiting):
            if waiting.number == sentence.number and not sentence.follows:
                sentence.arrival, sentence.age = waiting.arrival, waiting.age
                self._waiting[position] = sentence
                return []
        self._cadence.hear(sentence, is_busy)
        if not sentence.is_overdue_at(sentence.arrival):
            self._timely = sentence.arrival
        elif sentence.arrival - self._timely > _LAGGING_SECONDS:
            sentence.age = _LAGGING_AGE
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
        overdue, chosen = self.give_up(start), self._chosen(start)
        passed = self._waiting[: self._waiting.index(chosen[0])] if chosen else self._waiting
        self._remove([*passed, *chosen[:1]])
        return next(iter(chosen), None), sorted([*overdue, *passed], key=lambda s: s.arrival)

    def haste(self, current: Sentence, share: float, start: float, has_waited: bool) -> Haste:
        """For the last `share` of `current`, from `start` on."""
        is_lecture, expects_more = self._cadence.is_lecture, self._cadence.expects_more(start)
        if self.never_skips or not (is_lecture or has_waited or self.is_pressing(start)):
            return Haste.NONE
        # Words are left out or written only where the alternative is to skip sentences.
        most = Haste.WRITTEN if expects_more or self._is_live(current) else Haste.FASTEST
        return haste_for(current, share, start, self._waiting, expects_more, most)

    def newest_wait(self, free: float, haste: Haste) -> float:
        """How long the newest will have waited, if the signer is free at `free`."""
        *older, newest = self._waiting
        ahead = (each for each in self._chosen(free) if each in older)
        return free + sum(each.durations[haste].end for each in ahead) - newest.arrival

    def has_moved_on_from(self, sentence: Sentence) -> bool:
        is_long_ago = self._cadence.went_on_after(sentence, MAX_BEHIND_SECONDS)
        return bool(self) and is_long_ago and not self.never_skips

    def _chosen(self, start: float) -> list[Sentence]:
        """The last thing said gives way to no older sentence."""
        may_skip = [self._may_skip(s) and self._cadence.went_on_after(s) for s in self._waiting]
        return worth_signing(self._waiting, may_skip, start) if any(may_skip) else self._waiting

    def _is_live(self, sentence: Sentence) -> bool:
        is_timed = self._cadence.is_lecture or self._cadence.went_on_after(sentence)
        return is_timed and not (self.never_skips or sentence.is_correction)

    def _may_skip(self, sentence: Sentence) -> bool:
        """The rest of a sentence that has been begun may hold its "not"."""
        return self._is_live(sentence) and not sentence.follows

    def _remove(self, sentences: list[Sentence]) -> list[Sentence]:
        self._waiting = [each for each in self._waiting if each not in sentences]
        return sentences
