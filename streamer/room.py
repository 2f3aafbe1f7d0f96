"""A room: its numbered sentences, and the way from words to captions and signs."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from recognizer.lattice import Lattice
from renderer.live import LiveVideo
from streamer import metrics, protocol
from streamer.capacity import Capacity
from streamer.desk import Desk
from streamer.errors import BusyError, StreamerError
from streamer.head_start import HeadStart
from streamer.protocol import Feedback, event
from streamer.rates import Rate
from streamer.room_records import RoomRecord
from streamer.signer import Signer
from streamer.stages import Stages
from streamer.transcripts.writing import Transcript
from streamer.viewers import Audience
from streamer.zhuyin.readings import zhuyin
from translator.utterance import Utterance

if TYPE_CHECKING:
    from streamer.speaker import Speaker

log = logging.getLogger(__name__)


class Room:
    """Each source waits for its own sentence to be translated, and none waits for the signer."""

    page = "present"  # what the link with the secret opens

    def __init__(
        self, stages: Stages, record: RoomRecord | None = None, capacity: Capacity | None = None
    ) -> None:
        self.stages, self.record = stages, record or RoomRecord()
        self.capacity = capacity or Capacity()
        self.transcript: Transcript | None = None
        self.desk = Desk()
        self.speakers: set[Speaker] = set()  # the sources whose speech is being followed
        self.speak_sockets = 0
        self.is_draining = False  # it finishes what was said, and takes no new source
        self.closed = asyncio.Event()
        self.text_rate = Rate(protocol.TEXTS_A_SECOND, protocol.TEXTS_AT_ONCE)
        self.audio_rate = Rate(protocol.AUDIO_BYTES_A_SECOND, protocol.MAX_AUDIO_BYTES)
        video = LiveVideo(stages.lexicon)
        self._mime_type = video.mime_type
        self._stream = secrets.token_hex(8)  # sentence numbers and media time begin again with it
        self.audience = Audience(video.init_segment)
        self.signer = Signer(video, self.audience)
        self._head_start = HeadStart(self.signer)
        self._sentences = self._translating = 0
        self._forgotten = 0  # sentences up to this one can no longer be corrected
        self.waiting_texts = 0  # held back for their pace

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def is_working(self) -> bool:
        """Whether something that was said has yet to be captioned."""
        has_text = self._translating + self.waiting_texts > 0
        return has_text or any(speaker.is_working for speaker in self.speakers)

    def check_not_draining(self) -> None:
        if self.is_draining:
            raise BusyError("the server is stopping")

    def is_opened_by(self, secret: str) -> bool:
        return secrets.compare_digest(secret.encode(errors="replace"), self.record.secret.encode())

    def about(self) -> dict[str, object]:
        return {
            "title": self.record.choices.title,
            "language": self.stages.language,
            "mime_type": self._mime_type,
            "stream": self._stream,
            "credits": self.stages.lexicon.credits,
            "synthesises": self.stages.lexicon.synthesiser is not None,
            "learn": True,
            "feedback": True,
            "max_text_characters": protocol.MAX_TEXT_CHARACTERS,
            "max_question_characters": protocol.MAX_QUESTION_CHARACTERS,
        }

    def announce(self) -> None:
        """Tell open pages that `about` has changed."""
        self.audience.send(event("room", **self.about()))

    async def run(self) -> None:
        await self.signer.run()

    def new_sentence(self) -> int:
        self._sentences += 1
        return self._sentences

    async def say(self, text: str, replaces: int | None = None) -> None:
        """Caption and sign typed text. A correction keeps the number of its original."""
        sentence, stages = self._number_for(replaces), self.stages
        utterance = await self._translated(
            sentence,
            lambda: stages.translator.translate(text, stages.lexicon),
            Utterance(text, ()),
        )
        await self.present(sentence, utterance, stages, is_correction=bool(replaces))

    def hear_part(self, sentence: int, words: Sequence[str]) -> None:
        text = self.stages.translator.join(words)
        fields = _captioned(text, self.stages)
        self.audience.send(event("caption", sentence=sentence, final=False, **fields))
        self.signer.speaker_goes_on()

    def expect(self, words: Sequence[str], stages: Stages) -> None:
        """Get ready for words that may be heard. Nobody is shown anything."""
        translator, lexicon = stages.translator, stages.lexicon
        text = translator.join(words)
        self.signer.get_ready(lambda: translator.translate(text, lexicon)[0], lexicon)

    async def anticipate(self, sentence: int, likely: Lattice, stages: Stages) -> None:
        """Begin to sign what will be heard unless the speaker goes on. Nothing is final yet."""
        utterance = await self._translated_speech(sentence, likely, stages)
        self._head_start.begin(sentence, utterance, stages.lexicon)

    async def hear(self, sentence: int, lattice: Lattice, stages: Stages) -> None:
        """Caption and sign a path through the lattice, in the language in which it was heard."""
        utterance = await self._translated_speech(sentence, lattice, stages)
        path = lattice.best_path()
        tags = (await stages.hearing.recognizer()).tags(utterance.words)
        await self.accept_speech(sentence, utterance, stages, tags, path[-1].end - path[0].start)

    async def accept_speech(
        self, sentence: int, utterance: Utterance, stages: Stages, tags: list[str], seconds: float
    ) -> None:
        await self.present(sentence, utterance, stages, seconds)
        if tags:
            self.audience.send(event("match", sentence=sentence, tags=tags))

    async def present(
        self,
        sentence: int,
        utterance: Utterance,
        stages: Stages,
        spoken_seconds: float = 0.0,
        is_correction: bool = False,
    ) -> None:
        await self.signer.has_room()
        if self.transcript:  # first, so that whatever a viewer has read is on disk
            self.transcript.add(sentence, utterance.text, spoken_seconds, self.record.choices)
        fields = _captioned(utterance.text, stages)
        if is_correction:
            fields["replaces"] = sentence
        self.audience.record("caption", sentence, final=True, **fields)
        self._head_start.finish(sentence, utterance, stages.lexicon, is_correction)
        self.desk.note_missing(
            sign.label or sign.gloss
            for sign in utterance.signs
            if not stages.lexicon.takes(sign.gloss, sign.label)
        )

    def reject(self, sentence: int) -> None:
        self._head_start.cancel(sentence)
        self.audience.record("rejected", sentence)

    def take_feedback(self, feedback: Feedback) -> None:
        self.desk.take(feedback)

    def forget(self) -> None:
        """Drop what the room holds in memory of what was said."""
        self._forgotten = self._sentences
        self.signer.clear()
        self.audience.forget()
        self.desk.forget()

    def close(self) -> None:
        self.closed.set()
        self.audience.dismiss(protocol.REFUSED)
        self.desk.dismiss(protocol.REFUSED)

    def report(self, message: str, cause: Exception | None = None) -> None:
        """Tell viewers of a fault. Its cause may name files and devices, so it is only logged."""
        log.warning("%s", message, exc_info=cause)
        self.audience.send(event("error", message=message))

    def _number_for(self, replaces: int | None) -> int:
        if replaces is not None and not self._forgotten < replaces <= self._sentences:
            raise StreamerError(f"there is no sentence {replaces} to replace")
        return replaces or self.new_sentence()

    async def _translated_speech(
        self, sentence: int, lattice: Lattice, stages: Stages
    ) -> Utterance:
        translator, likeliest = stages.translator, tuple(arc.word for arc in lattice.best_path())
        return await self._translated(
            sentence,
            lambda: translator.translate_lattice(lattice, stages.lexicon),
            Utterance(translator.join(likeliest), (), words=likeliest),
        )

    async def _translated(
        self, sentence: int, translate: Callable[[], list[Utterance]], caption_only: Utterance
    ) -> Utterance:
        self._translating += 1
        try:
            with metrics.TRANSLATION.time():
                return (await asyncio.to_thread(translate))[0]
        except Exception:
            log.exception("sentence %d could not be translated", sentence)
            return caption_only
        finally:
            self._translating -= 1


def _captioned(text: str, stages: Stages) -> dict[str, object]:
    return {"text": text, "zhuyin": zhuyin(text)} if stages.language == "zh" else {"text": text}
