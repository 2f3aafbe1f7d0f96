"""A stream for the neural ears: finds utterances, and has a judge hear them.

Each is heard whole, since Whisper's encoder listens in both directions.
"""

import math
import time
from typing import NamedTuple, Protocol

import numpy as np

from recognizer.audio import Audio, Resampler, Samples
from recognizer.events import Agreed, Event
from recognizer.models.silero import CHUNK
from recognizer.models.spectrogram import RATE
from recognizer.speech import TAIL_CHUNKS, VOICED, Speech
from recognizer.voicing import CHUNK_SECONDS, Voicing

# Low, since the judge can still find that it was noise, and a missed word is lost for good.
_ONSET = 0.25
_LEAD_IN_CHUNKS = 20
# Glances take at most this share of the time, so a slow machine shows fewer and keeps up.
_GLANCE_SECONDS, _GLANCE_SHARE = 0.7, 0.2


class Verdict(NamedTuple):
    events: list[Event]  # none, if nothing was understood
    patience: float = 0.0  # seconds of quiet after which the speaker has finished


class Judge(Protocol):
    """Hears one stream's utterances."""

    longest: float  # seconds, at which an utterance is cut

    def pause(self, seconds: float) -> float:
        """The quiet after which an utterance of this length may be over."""

    def glance(self, speech: Speech) -> tuple[str, ...]:
        """The words so far of an utterance that goes on."""

    def hear(self, speech: Speech) -> Verdict: ...

    def cut(self, speech: Speech) -> tuple[list[Event], float]:
        """The first part of an utterance that goes on, and the time from which to go on."""

    def close(self) -> None:
        """The utterance is over."""


class UtteranceStream:
    def __init__(self, judge: Judge, partials: bool) -> None:
        self._judge, self._partials = judge, partials
        self._resampler, self._detector = Resampler(RATE), Voicing()
        self._unchunked = np.zeros(0, np.float32)
        self._chunks: list[Samples] = []
        self._voicing: list[float] = []
        self._first_sample = 0  # of those chunks, in the stream
        self._speaking = False
        self._quiet = 0
        self._verdict: Verdict | None = None  # stands unless the speaker goes on
        self._shown: tuple[str, ...] = ()
        self._next_glance = 0.0

    def feed(self, audio: Audio) -> list[Event]:
        return self._feed(self._resampler.feed(audio))

    def end(self) -> list[Event]:
        events = self._feed(self._resampler.flush())
        if len(self._unchunked):
            events += self._step(self._unchunked)
            self._unchunked = self._unchunked[:0]
        if self._speaking:
            events += self._close(self._verdict or self._judge.hear(self._speech()))
        self._drop(len(self._chunks))
        return events

    def _feed(self, samples: Samples) -> list[Event]:
        samples = np.concatenate([self._unchunked, samples], dtype=np.float32)
        whole = len(samples) - len(samples) % CHUNK
        self._unchunked = samples[whole:]
        return [e for chunk in samples[:whole].reshape(-1, CHUNK) for e in self._step(chunk)]

    def _step(self, chunk: Samples) -> list[Event]:
        voicing = self._detector.measure(chunk, idle=not self._speaking)
        self._chunks.append(chunk)
        self._voicing.append(voicing)
        self._quiet = 0 if voicing >= (VOICED if self._speaking else _ONSET) else self._quiet + 1
        if self._speaking:
            return self._follow()
        if not self._quiet:
            self._speaking, self._next_glance = True, self._seconds() + _GLANCE_SECONDS
        self._drop(len(self._chunks) - _LEAD_IN_CHUNKS)
        return []

    def _follow(self) -> list[Event]:
        seconds, quiet = self._seconds(), self._quiet * CHUNK_SECONDS
        if not quiet:
            self._verdict = None
        elif self._verdict is None and quiet >= self._judge.pause(seconds):
            self._verdict = self._judge.hear(self._speech())
        if self._verdict is not None:
            return self._close(self._verdict) if quiet >= self._verdict.patience else []
        if quiet:
            return []
        if seconds >= self._judge.longest:
            return self._cut()
        return self._glance() if self._partials and seconds >= self._next_glance else []

    def _glance(self) -> list[Event]:
        speech, began = self._speech(), time.perf_counter()
        words = self._judge.glance(speech) if speech.is_certain else ()
        wait = max(_GLANCE_SECONDS, (time.perf_counter() - began) / _GLANCE_SHARE)
        self._next_glance = self._seconds() + wait
        if not words or words == self._shown:
            return []
        self._shown = words
        return [Agreed(words)]

    def _cut(self) -> list[Event]:
        events, resume = self._judge.cut(self._speech())
        count = math.floor((resume * RATE - self._first_sample) / CHUNK + 1e-6)
        count = min(max(count, 1), len(self._chunks) - 1)  # an open utterance is never empty
        events = self._report(events, self._speech(count))
        self._drop(count)
        self._next_glance -= count * CHUNK_SECONDS
        return events

    def _close(self, verdict: Verdict) -> list[Event]:
        events = self._report(verdict.events, self._speech())
        self._drop(self._heard_chunks())
        self._speaking, self._verdict = False, None
        self._judge.close()
        return events

    def _report(self, events: list[Event], speech: Speech) -> list[Event]:
        shown, self._shown = self._shown, ()
        return [speech.rejection()] if not events and (shown or speech.is_certain) else events

    def _speech(self, count: int | None = None) -> Speech:
        count = count or self._heard_chunks()
        samples, voicing = np.concatenate(self._chunks[:count]), np.array(self._voicing[:count])
        return Speech(samples, voicing, self._first_sample / RATE).with_room()

    def _heard_chunks(self) -> int:
        return len(self._chunks) - max(0, self._quiet - TAIL_CHUNKS)

    def _seconds(self) -> float:
        return len(self._chunks) * CHUNK_SECONDS

    def _drop(self, count: int) -> None:
        if count > 0:
            self._first_sample += sum(map(len, self._chunks[:count]))
            del self._chunks[:count], self._voicing[:count]
