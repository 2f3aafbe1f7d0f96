"""A stream for the neural ears: finds utterances, and has a judge hear them.

Each is heard whole, since Whisper's encoder listens in both directions. Glances and early hearings
depend on the clock and on how the audio is divided, so they never change a final event.
"""

import math
import time
from typing import NamedTuple, Protocol

import numpy as np

from recognizer.audio import Audio, Resampler, Samples
from recognizer.conditioning import Centring
from recognizer.events import Agreed, Event, Heard
from recognizer.models.silero import CHUNK
from recognizer.models.spectrogram import RATE
from recognizer.pausing import Pausing
from recognizer.speech import TAIL_CHUNKS, Speech
from recognizer.voicing import CHUNK_SECONDS, Voicing

# Low, since the judge can still find that it was noise, and a missed word is lost for good.
_ONSET = 0.25
_LEAD_IN_CHUNKS = 20
# Glances, and early hearings of a speaker who then went on, take at most these shares of the time.
# So a slow or busy machine does fewer, and keeps up.
_GLANCE_SECONDS, _GLANCE_SHARE, _WASTED_SHARE = 0.7, 0.2, 0.33
_WASTE_SAVED_UP = 2.0  # seconds whose share may be spent at once, so that one halt costs no time
_HEAD_START = 0.25  # seconds before its verdict is due, at which an utterance may be heard


class Verdict(NamedTuple):
    events: list[Event]  # none, if nothing was understood
    patience: float = 0.0  # seconds of quiet after which the speaker has finished
    meanwhile: Agreed | None = None  # to report while that runs


class Judge(Protocol):
    """Hears one stream's utterances."""

    longest: float  # seconds, at which an utterance is cut
    tail: int  # chunks of the quiet after an utterance that are waited for, up to TAIL_CHUNKS
    patience: float  # seconds: the most of any verdict that has words
    is_brisk: bool  # in counting quiet: see `Pausing`

    def pause(self, seconds: float) -> float:
        """The quiet after which an utterance of this length may be over."""

    def glance(self, speech: Speech) -> tuple[str, ...]:
        """The words so far of an utterance that goes on."""

    def hear(self, speech: Speech) -> Verdict:
        """It must change nothing, since the verdict may be thrown away."""

    def is_spoken(self, speech: Speech) -> bool:
        """Whether somebody said something, rather than made a noise."""

    def go_on(self, speech: Speech, verdict: Verdict) -> None:
        """The speaker went on after a `pause`, at which the speech so far had this verdict."""

    def cut(self, speech: Speech) -> tuple[list[Event], float]:
        """The first part of an utterance that goes on, and the time from which to go on."""

    def close(self) -> None:
        """The utterance is over."""


class _Hearing(NamedTuple):
    speech: Speech
    verdict: Verdict
    took: float  # seconds


class UtteranceStream:
    def __init__(self, judge: Judge, partials: bool, glances: bool = True) -> None:
        """Without `partials` nobody is waiting, so no work is done that may prove needless."""
        self._judge, self._partials, self._glances = judge, partials, glances
        self.patience = judge.patience
        self._resampler, self._detector = Resampler(RATE), Voicing()
        self._unchunked = np.zeros(0, np.float32)
        self._chunks: list[Samples] = []
        self._voicing: list[float] = []
        self._first_sample = 0  # of those chunks, in the stream
        self._speaking = False
        self._pausing = Pausing(judge.tail, judge.is_brisk)
        self._hearing: _Hearing | None = None  # stands unless the speaker goes on
        self._paused = False  # for long enough that its verdict counts
        self._shown: tuple[str, ...] = ()
        self._understood: Speech | None = None  # last
        self._next_glance = self._next_early = -math.inf  # seconds of the stream

    @property
    def is_speaking(self) -> bool:
        return self._speaking

    @property
    def expected(self) -> tuple[str, ...]:
        for event in self._hearing.verdict.events if self._hearing else ():
            if isinstance(event, Heard):
                return tuple(arc.word for arc in event.lattice.best_path())
        return ()

    def feed(self, audio: Audio) -> list[Event]:
        return self._feed(self._resampler.feed(audio)) or self._work_ahead()

    def end(self) -> list[Event]:
        events = self._feed(self._resampler.flush())
        if len(self._unchunked):
            events += self._step(self._unchunked)
            self._unchunked = self._unchunked[:0]
        if self._speaking:
            events += self._close(self._hear())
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
        if self._speaking:
            self._pausing.follow(chunk, voicing)
            return self._wait() if self._pausing.quiet else self._go_on()
        if voicing >= _ONSET:
            self._speaking, self._next_glance = True, self._now() + _GLANCE_SECONDS
            self._pausing = Pausing(self._judge.tail, self._judge.is_brisk, self._chunks)
        self._drop(len(self._chunks) - _LEAD_IN_CHUNKS)
        return []

    def _wait(self) -> list[Event]:
        if not self._paused and self._until_pause() > 0:
            return []
        verdict, paused, self._paused = self._hear(), self._paused, True
        if self._pausing.quiet * CHUNK_SECONDS >= verdict.patience:
            return self._close(verdict)
        if paused or not (self._partials and verdict.meanwhile):
            return []
        self._shown = verdict.meanwhile.words
        return [verdict.meanwhile]

    def _go_on(self) -> list[Event]:
        if self._hearing:
            if self._paused:
                self._judge.go_on(self._hearing.speech, self._hearing.verdict)
            now, owed = self._now(), self._hearing.took / _WASTED_SHARE
            self._next_early = max(self._next_early, now - _WASTE_SAVED_UP) + owed
            self._next_glance = max(self._next_glance, now + owed)
        self._hearing, self._paused = None, False
        return self._cut() if self._seconds() >= self._judge.longest else []

    def _work_ahead(self) -> list[Event]:
        """Only once all the audio at hand is in, which may show that there is no need."""
        if not (self._speaking and self._partials):
            return []
        if self._pausing.is_in_full_voice:  # a glance at a fading word would delay its hearing
            return self._glance() if self._glances and self._now() >= self._next_glance else []
        is_whole = self._pausing.quiet >= self._judge.tail
        if is_whole and self._until_pause() <= _HEAD_START and self._now() >= self._next_early:
            self._hear()
        return []

    def _hear(self) -> Verdict:
        if self._hearing is None:
            speech, began = self._speech(), time.perf_counter()
            self._hearing = _Hearing(speech, self._judge.hear(speech), time.perf_counter() - began)
        return self._hearing.verdict

    def _glance(self) -> list[Event]:
        speech, began = self._speech(), time.perf_counter()
        words = self._judge.glance(speech) if speech.is_certain else ()
        wait = max(_GLANCE_SECONDS, (time.perf_counter() - began) / _GLANCE_SHARE)
        self._next_glance = self._now() + wait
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
        return events

    def _close(self, verdict: Verdict) -> list[Event]:
        events = self._report(verdict.events, self._speech())
        self._drop(self._heard_chunks())
        self._speaking, self._hearing, self._paused = False, None, False
        self._judge.close()
        return events

    def _report(self, events: list[Event], speech: Speech) -> list[Event]:
        shown, self._shown = self._shown, ()
        if events:
            self._understood = speech
            return events
        return [speech.rejection()] if shown or speech.is_certain or self._adds(speech) else []

    def _adds(self, speech: Speech) -> bool:
        """One syllable is too little to be certain of, but after a sentence it may be its "not"."""
        last = self._understood
        return last is not None and speech.may_add_to(last) and self._judge.is_spoken(speech)

    def _speech(self, count: int | None = None) -> Speech:
        count = count or self._heard_chunks()
        samples, voicing = np.concatenate(self._chunks[:count]), np.array(self._voicing[:count])
        samples = Centring().centre(samples)  # live sound still has its offset
        speech = Speech(samples, voicing, self._first_sample / RATE)
        if self._pausing.quiet >= self._judge.tail:
            speech = speech.prolonged(TAIL_CHUNKS - self._judge.tail)
        return speech.with_room()

    def _heard_chunks(self) -> int:
        return len(self._chunks) - max(0, self._pausing.quiet - self._judge.tail)

    def _until_pause(self) -> float:
        return self._judge.pause(self._seconds()) - self._pausing.quiet * CHUNK_SECONDS

    def _seconds(self) -> float:
        return len(self._chunks) * CHUNK_SECONDS

    def _now(self) -> float:
        return self._first_sample / RATE + self._seconds()

    def _drop(self, count: int) -> None:
        if count > 0:
            self._first_sample += sum(map(len, self._chunks[:count]))
            del self._chunks[:count], self._voicing[:count]
