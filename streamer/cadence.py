"""What the timing of a room's captions says of its speaker."""

import math

from streamer.triage import Sentence

_TOGETHER_SECONDS = 1.0  # what comes within this was sent at once
_EXPECTING_SECONDS = 5.0  # after this long a silence, no more speech is counted on
_BREAK_SECONDS = 20.0  # longer than any caption, so it ends a lecture
# Which sentence in a row makes a lecture. Two typed ones may be a pasted text and a remark.
_SPOKEN_IN_A_ROW, _TYPED_IN_A_ROW = 2, 3


class Cadence:
    def __init__(self) -> None:
        self.is_lecture = False  # sentences keep coming at the pace of speech
        self._heard = -math.inf  # when anything last came, partial or final
        self._expects_until = self._partial = -math.inf
        self._newest: Sentence | None = None
        self._in_a_row = 0

    def expects_more(self, now: float) -> bool:
        return now < self._expects_until

    def went_on_after(self, sentence: Sentence, seconds: float = _TOGETHER_SECONDS) -> bool:
        return self._heard - sentence.arrival > seconds

    def hear_part(self, now: float) -> None:
        self._heard = self._partial = now
        self._expects_until = now + _EXPECTING_SECONDS

    def hear(self, sentence: Sentence, is_busy: bool) -> None:
        """`is_busy` if it did not find the signer at rest."""
        if not is_busy:
            self._expects_until = -math.inf  # the partial captions so far were its own
        elif sentence.arrival - self._heard > _TOGETHER_SECONDS:
            self._expects_until = sentence.arrival + _EXPECTING_SECONDS
        if not (self._newest and self._newest.number == sentence.number):
            self._count(sentence, is_busy)
        self._heard, self._partial, self._newest = sentence.arrival, -math.inf, sentence

    def _count(self, sentence: Sentence, is_busy: bool) -> None:
        # One that is begun before it is final has no age yet.
        is_spoken = sentence.age > 0 or sentence.arrival - self._partial < _EXPECTING_SECONDS
        since = sentence.arrival - self._newest.arrival if self._newest else math.inf
        is_next = since < _BREAK_SECONDS and (is_spoken or since > _TOGETHER_SECONDS)
        self._in_a_row = self._in_a_row + 1 if is_next else 1
        if is_spoken:
            self.is_lecture = self._in_a_row >= _SPOKEN_IN_A_ROW
        else:
            self.is_lecture = self._in_a_row >= _TYPED_IN_A_ROW and is_busy
