"""A room that holds speech back until staff confirm it, skips nothing, and forgets each visit."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from recognizer.lattice import Lattice
from streamer.capacity import Capacity
from streamer.errors import BusyError, StreamerError
from streamer.kiosk.counter import Counter
from streamer.kiosk.idleness import IdleClock
from streamer.kiosk.line import Line, Turn
from streamer.kiosk.logs import without_quotations
from streamer.kiosk.script import Script
from streamer.kiosk.talking import TalkButton
from streamer.protocol import Feedback, event
from streamer.rates import Rate
from streamer.room import Room
from streamer.room_records import RoomRecord
from streamer.stages import Stages
from translator.utterance import Utterance

REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 2, 30  # of the visitor
_SETTLING_SECONDS = 5.0
_LOOK_EVERY_SECONDS = 0.02


class KioskRoom(Room):
    page = "kiosk"
    desk: Counter

    def __init__(
        self, script: Script, stages: Stages, record: RoomRecord, capacity: Capacity
    ) -> None:
        super().__init__(stages, record, capacity)
        self.signer.never_skip()
        self.script, settings = script, script.settings
        self._line = Line()
        self.desk = Counter(self._line)
        self.clock = IdleClock(settings.idle_seconds, self._warn)
        self.talk = TalkButton(settings.device, settings.talk == "hands-free")
        self.visit = secrets.token_hex(8)  # tells a page that it has missed a reset
        self.interpreter: str | None = None  # "asked" or "acknowledged", in this visit
        self._last: Turn | None = None
        self._resetting = asyncio.Lock()
        self._requests = Rate(REQUESTS_A_SECOND, REQUESTS_AT_ONCE)

    @property
    def is_working(self) -> bool:
        return super().is_working or self._line.is_moving

    def about(self) -> dict[str, object]:
        return super().about() | {"learn": False, "feedback": False, "visit": self.visit}

    async def run(self) -> None:
        with without_quotations():
            async with asyncio.TaskGroup() as group:
                group.create_task(super().run())
                group.create_task(self._pass_on())
                group.create_task(self.clock.run(self._is_busy, self.reset))

    async def say(
        self, text: str, replaces: int | None = None, tags: list[str] | None = None
    ) -> None:
        """Staff have read what they type or tap, so it waits only for the sentences before it."""
        async with self._resetting:
            sentence, earlier = self._number_for(replaces), self._line.find(replaces or 0)
        turn = await self._turn(sentence, text)
        if earlier and earlier.is_pending and self._line.find(sentence) is not earlier:
            raise StreamerError(f"sentence {sentence} is no longer waiting to be confirmed")
        tags = self.script.tags(text) if tags is None else tags
        self._enter(replace(turn, tags=tags, is_correction=bool(replaces)))

    def hear_part(self, sentence: int, words: Sequence[str]) -> None:
        if sentence > self._forgotten:
            self.clock.start()
            self.desk.send(event("hearing", text=self.stages.translator.join(words)))
            if not self.script.may_confirm:  # else its next word may be the one to confirm
                super().hear_part(sentence, words)

    async def anticipate(self, sentence: int, likely: Lattice, stages: Stages) -> None:
        if sentence > self._forgotten and not (self.script.may_confirm or self._line.is_moving):
            await super().anticipate(sentence, likely, stages)

    async def accept_speech(
        self, sentence: int, utterance: Utterance, stages: Stages, tags: list[str], seconds: float
    ) -> None:
        self.desk.send(event("hearing", text=""))
        try:
            is_pending = self.script.must_confirm(utterance.text, tags)
            self._enter(Turn(sentence, utterance, tags, is_pending))
        except BusyError as error:
            self.desk.complain(str(error))
            self.reject(sentence)

    def reject(self, sentence: int) -> None:
        if sentence > self._forgotten:
            self.clock.start()
            self.desk.send(event("rejected", sentence=sentence))
            super().reject(sentence)

    def pending(self, sentence: int) -> Turn:
        turn = self._line.find(sentence)
        if turn is None or not turn.is_pending:
            raise StreamerError(f"sentence {sentence} is no longer waiting to be confirmed")
        return turn

    def accept(self, sentence: int) -> None:
        self._enter(replace(self.pending(sentence), is_pending=False))

    def discard(self, sentence: int) -> None:
        self._line.remove(self.pending(sentence))
        self.desk.refresh()

    def take_feedback(self, feedback: Feedback) -> None:
        self._admit_request()
        if feedback.kind == "question":
            self.desk.replies.append(feedback.text)
            self.desk.refresh()
        elif feedback.kind == "again" and self._last:
            self.signer.add(self._last.sentence, self._last.utterance, self.stages.lexicon)
        else:
            raise StreamerError("a kiosk takes a question, or signs its last sentence again")

    def ask_for_interpreter(self) -> None:
        self._admit_request()
        if self.interpreter != "asked":
            self._tell_of_interpreter("asked")

    def acknowledge(self) -> None:
        if self.interpreter == "asked":
            self._tell_of_interpreter("acknowledged")
        self.desk.wants_interpreter = False
        self.desk.refresh()

    async def reset(self) -> None:
        """End the visit. Staff still see a request for an interpreter that they have not seen."""
        async with self._resetting:
            self.clock.stop()
            self.talk.release()
            self._last = self.interpreter = None
            self.desk.replies.clear()
            self._line.clear()
            self.signer.clear()
            # What is being recognised or drawn cannot be stopped, and must not follow the reset.
            await _settled(self._has_hushed_speakers)
            await _settled(lambda: self.signer.is_resting)
            self.visit = secrets.token_hex(8)
            self.forget()

    def _has_hushed_speakers(self) -> bool:
        self._forgotten = self._sentences
        self._line.clear()
        working = [speaker for speaker in self.speakers if speaker.is_working]
        for speaker in working:
            speaker.abandon()
        return not working

    def _is_busy(self) -> bool:
        return not self.signer.is_resting or self._line.is_moving or self._translating > 0

    def _warn(self, seconds: int | None) -> None:
        self.audience.send(event("resetting", seconds=seconds))

    def _admit_request(self) -> None:
        if not self._requests.allows():
            raise BusyError("too many messages; wait a few seconds, and send it again")
        self.clock.restart()

    def _tell_of_interpreter(self, state: str) -> None:
        self.interpreter, self.desk.wants_interpreter = state, state == "asked"
        self.audience.send(event("interpreter", state=state))
        self.desk.refresh()

    async def _turn(self, sentence: int, text: str) -> Turn:
        stages = self.stages
        utterance = await self._translated(
            sentence, lambda: stages.translator.translate(text, stages.lexicon), Utterance(text, ())
        )
        return Turn(sentence, utterance)

    def _enter(self, turn: Turn) -> None:
        if turn.sentence > self._forgotten:
            self._line.add(turn)
            self.clock.restart()
            self.desk.refresh()

    async def _pass_on(self) -> None:
        while True:
            await self._line.moves()
            await self.signer.has_room()
            async with self._resetting:
                if self._line.is_moving:
                    await self._show(self._line.take())

    async def _show(self, turn: Turn) -> None:
        sentence, text = turn.sentence, turn.utterance.text
        if not turn.is_answer:  # a visitor who asks again wants what staff said
            self._last = turn
        await self.present(sentence, turn.utterance, self.stages, is_correction=turn.is_correction)
        if turn.tags:
            self.audience.send(event("match", sentence=sentence, tags=turn.tags, text=text))
        answers = [await self._turn(self.new_sentence(), a) for a in self.script.answers(turn.tags)]
        self._line.put_first([replace(answer, is_answer=True) for answer in answers])
        self.desk.refresh()


async def _settled(condition: Callable[[], bool]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_SETTLING_SECONDS):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(_LOOK_EVERY_SECONDS)
