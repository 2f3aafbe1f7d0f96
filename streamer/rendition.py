"""One sentence's turn on the stage: how far it has got, and what viewers are told of it."""

import math
from dataclasses import asdict

from renderer.haste import Haste, shortened
from renderer.live import Fragment
from streamer.protocol import event
from streamer.triage import Sentence

LONG_TEXT_SECONDS = 30.0  # after this, a pasted text gives way to newer ones at a clause end
OPENING_SECONDS = 2.0  # a viewer who joins this early in a sentence is sent all of it


class Rendition:
    def __init__(self, sentence: Sentence, began: float, haste: Haste) -> None:
        self.sentence, self.began = sentence, began
        self.haste = haste  # may be raised part way; by then, which words are signed is settled
        self.utterance, left_out = shortened(sentence.utterance, haste)
        # Every sign carries the whole sentence's labels, so that a viewer may join at any of them.
        self._about: dict[str, object] = {
            "sentence": sentence.number,
            "labels": [
                sign.label or sign.gloss for sign in (*sentence.follows, *self.utterance.signs)
            ],
        }
        if left_out:
            self._about["left_out"] = [sign.label or sign.gloss for sign in left_out]
        self._shown = 0
        self._opening: float | None = None  # all three in media time
        self._clause_end, self._sent = math.inf, 0.0

    @property
    def share_left(self) -> float:
        """Roughly, as the sign under way counts by half."""
        return 1 - max(self._shown - 0.5, 0) / max(len(self.utterance.signs), 1)

    @property
    def soonest_end(self) -> float:
        fastest = self.sentence.durations[Haste.WRITTEN].end if self.sentence.is_planned else 0
        return self.began + min(fastest, LONG_TEXT_SECONDS)

    @property
    def may_give_way(self) -> bool:
        is_long = self._sent - (self._opening or 0) > LONG_TEXT_SECONDS
        return is_long and self._sent >= self._clause_end

    def announce(self, fragment: Fragment) -> tuple[list[str], bool]:
        """The events that go before it, and whether a late viewer should begin there."""
        self._opening = fragment.start if self._opening is None else self._opening
        self._sent, signs, events = fragment.end, self.utterance.signs, []
        for sign in fragment.signs:
            index = len(self.sentence.follows) + self._shown
            events.append(event("sign", **asdict(sign), index=index, **self._about))
            inner_clause = signs[self._shown].ends_clause and self._shown < len(signs) - 1
            self._clause_end = sign.end if inner_clause else math.inf
            self._shown += 1
        is_opening = 0 < round(fragment.start - self._opening) < OPENING_SECONDS
        return events, fragment.key and not is_opening
