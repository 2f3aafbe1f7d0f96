"""A recogniser, which is shared, and its streams, one for each speaker."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from recognizer.audio import Audio, Resampler
from recognizer.decoder import LONG_PAUSE_FRAMES, Decoder
from recognizer.endpointing import (
    BANDS,
    LOOK_BACK,
    MARK,
    Endpointer,
    frames_since,
    longest_pause,
    loud_frames,
    loudness,
)
from recognizer.events import Event
from recognizer.features import (
    COLUMNS,
    FRAMES_PER_SECOND,
    RATE,
    DeltaStream,
    Frames,
    MfccStream,
    levels,
)
from recognizer.grammar import Grammar
from recognizer.mfcc_ear import MfccEar
from recognizer.network import build_network
from recognizer.search import Settings
from recognizer.spelling import Spelling, spelling
from recognizer.voice import Voice

PAUSE_FRAMES = 45  # ends an utterance that is a whole sentence
_PAUSE_SLACK_FRAMES = 19
_LEAD_IN_FRAMES = 60  # a soft first sound comes before the onset
# The search starts this long after the onset, or at a pause. By then the speaker's level is known,
# and a breath before the first word is seen to be faint.
_OPENING_FRAMES = 110


class Recognizer:
    def __init__(
        self,
        voice: Voice,
        grammar: Grammar | None = None,
        settings: Settings | None = None,
        length: int | None = None,
    ) -> None:
        """Without a grammar, the voice's words and phrases may come in any order.

        `length` is the number of words in every utterance, where that is known.
        """
        grammar = grammar or Grammar.any_of(take.text for take in voice.takes)
        self.grammar = grammar.of_length(length) if length else grammar
        self.settings = settings or Settings()
        units: dict[Spelling, int] = {}
        said = [units.setdefault(spelling(take.text), len(units)) for take in voice.takes]
        self.network = build_network(self.grammar, units, self.settings.nat)
        takes = [take.speech_features() for take in voice.takes]
        self.ear = MfccEar(takes, said)
        # A pause that belongs to a recorded phrase must not end the utterance.
        within = max(longest_pause(loud_frames(levels(take))) for take in takes)
        self._pause_frames = max(PAUSE_FRAMES, within + _PAUSE_SLACK_FRAMES)
        self._compile_kernels()

    def open_stream(self, partials: bool = True) -> "Stream":
        """Partial results cost nothing here, so they always come."""
        return Stream(Decoder(self.ear, self.network, self.settings), self._pause_frames)

    def tags(self, words: Sequence[str]) -> list[str]:
        return self.grammar.tags(words)

    def _compile_kernels(self) -> None:
        """Search a burst of noise, so that the first real word does not wait for numba."""
        swell = np.random.default_rng(0).normal(size=RATE // 2) * np.hanning(RATE // 2) / 10
        stream = self.open_stream()
        stream.feed(Audio(swell.astype(np.float32), RATE))
        stream.end()


class Stream:
    """The events do not depend on how the audio is divided between calls."""

    expected: tuple[str, ...] = ()  # it knows no more than it has reported as `Agreed`

    def __init__(self, decoder: Decoder, pause_frames: int = PAUSE_FRAMES) -> None:
        self._decoder, self._pause_frames = decoder, pause_frames
        self.patience = pause_frames / FRAMES_PER_SECOND
        self._resampler = Resampler(RATE)
        self._mfcc, self._deltas, self._endpointer = MfccStream(), DeltaStream(), Endpointer()
        self._speaking = False
        # Frames that no utterance has taken, from frame `_position` of the stream on.
        self._features = np.empty((0, COLUMNS), np.float32)
        self._marks = np.empty((0, BANDS), MARK)
        self._position = 0

    @property
    def is_speaking(self) -> bool:
        return self._speaking or bool(len(self._triggers()))

    def feed(self, audio: Audio) -> list[Event]:
        return self._listen(self._deltas.feed(self._mfcc.feed(self._resampler.feed(audio))))

    def end(self) -> list[Event]:
        """Close the utterance now, as when a push-to-talk button is released."""
        last = self._deltas.feed(self._mfcc.feed(self._resampler.flush()))
        events = self._listen(np.concatenate([last, self._deltas.flush()]))
        if len(self._marks):
            self._marks[-1:] = self._endpointer.interrupt()
            events += self._take_speech(at_end=True)
        if self._speaking:
            events += self._decoder.finish()
        self._speaking = False
        self._drop(len(self._marks))
        return events

    def _listen(self, features: Frames) -> list[Event]:
        if not len(features):
            return []
        marks = self._endpointer.feed(levels(features))
        if len(self._marks):
            features = np.concatenate([self._features, features])
            marks = np.concatenate([self._marks, marks])
        self._features, self._marks = features, marks
        return self._take_speech(at_end=False)

    def _take_speech(self, at_end: bool) -> list[Event]:
        events: list[Event] = []
        while len(self._marks) and (self._speaking or self._find_onset(at_end)):
            events += self._follow_speech()
        return events

    def _triggers(self) -> NDArray[np.intp]:
        """An onset counts only if it lies among these frames, and not in the last utterance."""
        since, count = frames_since(self._marks, "since_onset"), len(self._marks)
        return np.flatnonzero(since < np.minimum(np.arange(1, count + 1), LOOK_BACK))

    def _find_onset(self, at_end: bool) -> bool:
        """Begin an utterance if the frames in hand hold its whole opening."""
        marks, triggers = self._marks, self._triggers()
        if not len(triggers):
            self._drop(max(0, len(marks) - LOOK_BACK - _LEAD_IN_FRAMES))
            return False
        trigger = triggers[0]
        opening = marks[trigger : trigger + _OPENING_FRAMES]
        pauses = np.flatnonzero(frames_since(opening, "quiet") == self._pause_frames)
        if not (len(pauses) or len(opening) == _OPENING_FRAMES or at_end):
            return False

        # The opening is judged by the floor and peak known at its end, and holds no pause.
        known = trigger + (pauses[0] if len(pauses) else len(opening) - 1)
        marks["floor"][:known] = marks["floor"][known]
        marks["peak"][:known] = marks["peak"][trigger : known + 1].max(axis=0)
        marks["quiet"][:trigger] = 0
        earliest = max(0, trigger - LOOK_BACK)
        loud = marks["level"][earliest : trigger + 1] >= marks["onset"][trigger]
        self._drop(max(0, earliest + int(loud.argmax()) // BANDS - _LEAD_IN_FRAMES))
        self._decoder.begin(self._position)
        self._speaking = True
        return True

    def _follow_speech(self) -> list[Event]:
        quiet = frames_since(self._marks, "quiet")
        pauses = np.flatnonzero((quiet == self._pause_frames) | (quiet >= LONG_PAUSE_FRAMES))
        count = int(pauses[0]) + 1 if len(pauses) else len(quiet)
        events = self._decoder.feed(self._features[:count], loudness(self._marks[:count]))
        if len(pauses) and (quiet[count - 1] >= LONG_PAUSE_FRAMES or self._decoder.is_complete()):
            events += self._decoder.finish()
            self._speaking = False
        self._drop(count)
        return events

    def _drop(self, count: int) -> None:
        self._features, self._marks = self._features[count:], self._marks[count:]
        self._position += count
