"""One source of speech in a room, with a recogniser stream of its own."""

import math
from collections.abc import Callable
from functools import partial

from recognizer.audio import Audio
from recognizer.events import Agreed, Event, Heard, SpeechRecognizer
from streamer.protocol import event
from streamer.room import Room

_STEP_SECONDS = 1  # long audio is taken in steps, so that captions flow and stopping is quick
_PAUSE_SECONDS = 0.4  # speech that follows lost audio sooner is the rest of a broken sentence


class Speaker:
    """Holds no audio: `feed` returns when it is recognised, which holds a fast source back."""

    def __init__(self, room: Room, recognizer: SpeechRecognizer) -> None:
        self._room, self._recognizer = room, recognizer
        self._stream = self._recognizer.open_stream()
        self._sentence: int | None = None
        self._whole_from = -math.inf  # stream time from which an utterance has its beginning

    @classmethod
    async def join(cls, room: Room) -> "Speaker":
        """Waits until the room's recogniser is loaded."""
        return cls(room, await room.stages.hearing.recognizer())

    async def feed(self, audio: Audio) -> None:
        for step in pieces(audio, _STEP_SECONDS):
            await self._recognise(partial(self._stream.feed, step))

    async def end(self) -> None:
        await self._recognise(self._stream.end)

    def abandon(self) -> None:
        """Give up the utterance after audio was lost: the missing word may have been "not"."""
        self._stream = self._recognizer.open_stream()
        self._whole_from = _PAUSE_SECONDS
        if self._sentence is not None:
            self._room.audience.record("rejected", self._sentence)
        self._sentence = None

    async def _recognise(self, step: Callable[[], list[Event]]) -> None:
        try:
            for found in await self._room.stages.hearing.run(step):
                await self._pass_on(found)
        except Exception as error:
            self._room.report("some speech could not be recognised", error)
            self.abandon()

    async def _pass_on(self, found: Event) -> None:
        room = self._room
        sentence = self._sentence = self._sentence or room.new_sentence()
        if isinstance(found, Agreed):
            room.hear_part(sentence, found.words)
            return
        self._sentence = None
        if not isinstance(found, Heard) or found.lattice.best_path()[0].start < self._whole_from:
            room.audience.record("rejected", sentence)
        elif tags := self._recognizer.tags(await room.hear(sentence, found.lattice)):
            room.audience.send(event("match", sentence=sentence, tags=tags))


def pieces(audio: Audio, seconds: float) -> list[Audio]:
    size = round(seconds * audio.rate)
    starts = range(0, len(audio.samples), size)
    return [Audio(audio.samples[start : start + size], audio.rate) for start in starts]
