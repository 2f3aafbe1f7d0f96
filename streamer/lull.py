"""The quiet that a source's sound ends in, for a recogniser that takes over from another."""

import numpy as np

from recognizer.audio import RATES, Audio

_SECONDS = 0.6  # which shows the room's noise, and holds a first sound that is not yet noticed
_AFTER_SPEECH = 0.2  # less than any pause that ends an utterance


class Lull:
    def __init__(self) -> None:
        self.audio = Audio(np.zeros(0, np.float32), RATES.start)

    def extend(self, audio: Audio) -> None:
        before = self.audio.samples if audio.rate == self.audio.rate else audio.samples[:0]
        self.audio = Audio(np.concatenate([before, audio.samples]), audio.rate)
        self._keep(_SECONDS)

    def follow_speech(self) -> None:
        """An utterance has just ended, and none of it may be heard again."""
        self._keep(_AFTER_SPEECH)

    def _keep(self, seconds: float) -> None:
        samples, rate = self.audio.samples, self.audio.rate
        self.audio = Audio(samples[-round(seconds * rate) :], rate)
