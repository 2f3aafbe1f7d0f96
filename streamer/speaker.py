"""One source of speech in a room, with a recogniser stream of its own."""

import math
from collections.abc import Callable
from functools import partial
from time import monotonic

from recognizer.audio import Audio
from recognizer.events import Agreed, Event, Heard, SpeechRecognizer
from recognizer.lattice import Lattice
from streamer import metrics
from streamer.lull import Lull
from streamer.room import Room
from streamer.stages import Stages

_STEP_SECONDS = 1  # long audio is taken in steps, so that captions flow and stopping is quick


class Speaker:
    """Holds no audio: `feed` returns when it is recognised, which holds a fast source back."""

    def __init__(self, room: Room, stages: Stages, recognizer: SpeechRecognizer) -> None:
        self._room, self._stages, self._recognizer = room, stages, recognizer
        self._stream = self._recognizer.open_stream()
        self._fed = self._fed_at = 0.0  # the stream's time, and the clock when it reached that
        self._sentence: int | None = None
        self._expected: tuple[str, ...] = ()
        self._whole_from = -math.inf  # stream time from which an utterance has its beginning
        self._lull = Lull()
        self._is_recognising = False

    @classmethod
    async def join(cls, room: Room) -> "Speaker":
        """Waits for the room's recogniser. Raises StreamerError, also if the machine is full."""
        stages = room.stages
        speaker = cls(room, stages, await stages.hearing.recognizer())
        _claim_capacity(room, stages)
        room.speakers.add(speaker)
        return speaker

    @property
    def is_working(self) -> bool:
        return self._is_recognising or self._sentence is not None or self._stream.is_speaking

    def leave(self) -> None:
        self._withdraw()
        self._room.speakers.discard(self)
        if not self._room.speakers:
            self._room.capacity.stop_listening(self._room)

    async def feed(self, audio: Audio) -> None:
        """Raises StreamerError if the room has changed to a language that cannot be heard."""
        for step in pieces(audio, _STEP_SECONDS):
            await self._follow_the_room()
            await self._take(step)

    async def end(self) -> None:
        await self._recognise(self._stream.end)
        self._lull, self._whole_from = Lull(), -math.inf

    def abandon(self) -> None:
        """Give up the utterance after audio was lost: the missing word may have been "not"."""
        self._reopen()
        self._whole_from = self._stream.patience  # what comes sooner may be the rest of it
        self._withdraw()

    def _reopen(self) -> None:
        self._stream, self._fed, self._lull = self._recognizer.open_stream(), 0.0, Lull()

    async def _take(self, step: Audio) -> None:
        self._lull.extend(step)
        self._fed, self._fed_at = self._fed + step.seconds, monotonic()
        await self._recognise(partial(self._stream.feed, step))

    def _withdraw(self) -> None:
        if self._sentence is not None:
            self._room.reject(self._sentence)
        self._sentence = None

    async def _follow_the_room(self) -> None:
        """Another language counts at once; a new glossary, when it is loaded and speech allows."""
        mine, wanted = self._stages, self._room.stages
        if wanted.hearing is mine.hearing:
            self._stages = wanted
            return
        wanted.hearing.start(again=False)
        is_due = wanted.hearing.is_ready and not self.is_working
        has_lost_its_voice = wanted.recognition.is_voiced and wanted.hearing.state == "failed"
        if is_due or has_lost_its_voice or wanted.language != mine.language:
            if was_speaking := self._stream.is_speaking:  # so that viewers are told of its loss
                self._sentence = self._sentence or self._room.new_sentence()
            self._withdraw()
            _claim_capacity(self._room, wanted)
            self._recognizer, self._stages = await wanted.hearing.recognizer(), wanted
            if was_speaking:
                self.abandon()
            else:
                await self._take_over()

    async def _take_over(self) -> None:
        """The new stream begins in the lull, so it misses nothing that the old would have heard."""
        lull = self._lull.audio
        self._whole_from -= self._fed - lull.seconds
        self._reopen()
        await self._take(lull)

    async def _recognise(self, step: Callable[[], list[Event]]) -> None:
        began, self._is_recognising = monotonic(), True
        try:
            events = await self._stages.hearing.run(step)
            if not all(isinstance(found, Agreed) for found in events):
                metrics.RECOGNITION.observe(monotonic() - began)
            for found in events:
                await self._pass_on(found)
            before, self._expected = self._expected, self._stream.expected
            if self._expected and self._expected != before:
                self._room.expect(self._expected, self._stages)
        except Exception as error:
            self._room.report("some speech could not be recognised", error)
            self.abandon()
        finally:
            self._is_recognising = False

    def _is_whole(self, lattice: Lattice) -> bool:
        return lattice.best_path()[0].start >= self._whole_from

    async def _pass_on(self, found: Event) -> None:
        room = self._room
        sentence = self._sentence = self._sentence or room.new_sentence()
        if isinstance(found, Agreed):
            room.hear_part(sentence, found.words)
            if found.likely and self._is_whole(found.likely):
                await room.anticipate(sentence, found.likely, self._stages)
            room.expect(found.words, self._stages)
            return
        self._sentence = None
        self._lull.follow_speech()
        if isinstance(found, Heard) and self._is_whole(found.lattice):
            since = self._fed - found.lattice.best_path()[-1].end + monotonic() - self._fed_at
            room.signer.speech_ended(sentence, since)
            await room.hear(sentence, found.lattice, self._stages)
        else:
            room.reject(sentence)


def _claim_capacity(room: Room, stages: Stages) -> None:
    if stages.recognition.is_voiced:  # enrolled takes cost next to nothing
        room.capacity.stop_listening(room)
    else:
        room.capacity.start_listening(room)


def pieces(audio: Audio, seconds: float) -> list[Audio]:
    size = round(seconds * audio.rate)
    starts = range(0, len(audio.samples), size)
    return [Audio(audio.samples[start : start + size], audio.rate) for start in starts]
