"""A stretch of sound with the voice detector's opinion of it. Times are the stream's seconds."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from recognizer.audio import Samples
from recognizer.events import Rejected
from recognizer.models.silero import CHUNK
from recognizer.models.spectrogram import RATE
from recognizer.voicing import CHUNK_SECONDS

VOICED = 0.2
TAIL_CHUNKS = 7
_HEAD_CHUNKS, _ROOM_CHUNKS = 9, 2
FAINT = 10**-2.8  # of the power of an utterance's loudest chunk
_SILENT_DB = 30.0  # below speech
_SURELY_VOICED, _SURELY_SPEECH_CHUNKS = 0.85, 6
# Of the power of the loudest chunk. A soft word reaches the second, and talk nearby seldom does.
_AUDIBLE, _OWN_VOICE = 10**-2.2, 10**-1.65
_LIKELY_VOICED, _SYLLABLE_CHUNKS, _BREAK_CHUNKS = 0.5, 3, 4
_BREATH = 1.5  # seconds, within which a word may still belong to the sentence before


@dataclass(frozen=True)
class Speech:
    samples: Samples  # at RATE
    voicing: NDArray[np.float64]  # the probability of a voice in each CHUNK
    start: float

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE

    @property
    def end(self) -> float:
        return self.start + self.seconds

    @property
    def is_certain(self) -> bool:
        """Whether somebody surely spoke, and would want to know that it was not understood."""
        return int((self.voicing > _SURELY_VOICED).sum()) >= _SURELY_SPEECH_CHUNKS

    @property
    def voiced_chunks(self) -> int:
        return int((self.voicing >= VOICED).sum())

    @property
    def faded_seconds(self) -> float:
        """For how long it has been faint at its end, whatever the voice detector says."""
        whole = len(self.samples) // CHUNK * CHUNK
        power = self.samples[:whole].reshape(-1, CHUNK).var(axis=1)[::-1]
        return int((power >= FAINT * power.max()).argmax()) * CHUNK_SECONDS

    def voiced_span(self) -> tuple[float, float]:
        first, stop = self._voiced_range()
        return self.start + first * CHUNK_SECONDS, min(self.end, self.start + stop * CHUNK_SECONDS)

    def rejection(self) -> Rejected:
        return Rejected(*(max(0.0, round(time, 3)) for time in self.voiced_span()))

    def spoken(self, start: float, end: float) -> float:
        """How many seconds between those times are surely speech."""
        voicing = self.voicing[self._chunk(start) : self._chunk(end)]
        return int((voicing > _SURELY_VOICED).sum()) * CHUNK_SECONDS

    def word_after(self, time: float) -> float | None:
        """When a last word begins that follows a break, if that is after `time`.

        Whisper often leaves such a word out without any doubt, and it may be a "not".
        """
        power = self._power
        audible = np.flatnonzero(power >= _AUDIBLE * power.max())
        audible = audible[audible < len(self.voicing)]
        _, *later = np.split(audible, np.flatnonzero(np.diff(audible) > _BREAK_CHUNKS) + 1)
        for burst in later:
            start = self.start + int(burst[0]) * CHUNK_SECONDS
            if start >= time and self._is_a_word(burst):
                return start
        return None

    def may_add_to(self, earlier: "Speech") -> bool:
        """Whether it comes soon enough after the earlier speech, and loud enough beside it."""
        is_soon = self.voiced_span()[0] - earlier.voiced_span()[1] <= _BREATH
        return is_soon and bool(self._power.max() >= _AUDIBLE * earlier._power.max())

    def quietest(self, start: float, end: float) -> float:
        """The middle of the quietest tenth of a second between those times."""
        power = self._power
        first = min(self._chunk(start), len(power) - 1)
        quietest = first + int(power[first : max(first, self._chunk(end)) + 1].argmin())
        return self.start + quietest * CHUNK_SECONDS

    def lull(self, word_start: float) -> float:
        """From 0 to 1, how near to silence it comes before a word."""
        power = self._power
        dip = power[self._chunk(self.edge_before(word_start))] / np.percentile(power, 80)
        return float(np.clip(-10 * np.log10(dip) / _SILENT_DB, 0, 1))

    def edge_before(self, word_start: float) -> float:
        """Where to cut before a word whose start is only roughly known."""
        return self.quietest(word_start - 0.2, word_start + 0.05)

    def between(self, start: float, end: float) -> "Speech":
        first, stop = self._chunk(start), self._chunk(end + (end >= self.end))
        samples, voicing = self.samples[first * CHUNK : stop * CHUNK], self.voicing[first:stop]
        return Speech(samples, voicing, self.start + first * CHUNK_SECONDS).with_room()

    def prolonged(self, chunks: int) -> "Speech":
        """With more of the quiet that it ends in. Beside zeros, a room's hum would seem loud."""
        more = np.pad(self.samples[-_ROOM_CHUNKS * CHUNK :], (0, chunks * CHUNK), "reflect")
        samples = np.concatenate([self.samples[: -_ROOM_CHUNKS * CHUNK], more])
        return Speech(samples, np.pad(self.voicing, (0, chunks)), self.start)

    def with_room(self) -> "Speech":
        """With silence added if the voice reaches an edge, where the models would mishear it."""
        first, stop = self._voiced_range()
        before, after = max(0, _HEAD_CHUNKS - first), max(0, stop + TAIL_CHUNKS - len(self.voicing))
        samples = np.pad(self.samples, (before * CHUNK, after * CHUNK))
        start = self.start - before * CHUNK_SECONDS
        return Speech(samples, np.pad(self.voicing, (before, after)), start)

    @cached_property
    def _power(self) -> NDArray[np.float64]:
        chunks = np.pad(self.samples, (0, CHUNK - len(self.samples) % CHUNK)).reshape(-1, CHUNK)
        return np.convolve(chunks.var(axis=1) + 1e-14, [1.0, 2.0, 1.0], "same")

    def _is_a_word(self, chunks: NDArray[np.intp]) -> bool:
        """The detector half believes in the clatter of dishes, but is seldom sure of it."""
        voicing, is_loud = (
            self.voicing[chunks],
            self._power[chunks] >= _OWN_VOICE * self._power.max(),
        )
        lasts = (voicing > _LIKELY_VOICED).sum() >= _SYLLABLE_CHUNKS
        return bool(lasts and is_loud.any() and voicing.max() > _SURELY_VOICED)

    def _voiced_range(self) -> tuple[int, int]:
        voiced = np.flatnonzero(self.voicing >= VOICED).tolist() or [0, len(self.voicing) - 1]
        return voiced[0], voiced[-1] + 1

    def _chunk(self, time: float) -> int:
        return max(0, round((time - self.start) / CHUNK_SECONDS))
