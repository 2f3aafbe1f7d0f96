"""What one speak socket sends, on its way to the room."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from enum import Enum, auto

from recognizer.audio import Audio, PcmDecoder
from recognizer.errors import RecognizerError
from streamer import protocol
from streamer.errors import StreamerError
from streamer.room import Room
from streamer.speaker import Speaker

MAX_HELD_BYTES = 2**24  # over four minutes at 16 kHz
_BYTES_AN_ITEM = 256  # so that tiny messages fill the bound too
_NO_FORMAT = 'send {"type": "audio", "rate": 16000, "channels": 1} before binary PCM'
_TOO_MUCH_TEXT = (
    f"text is limited to {protocol.TEXTS_A_SECOND} messages a second; none is lost, but it waits"
)


class _Mark(Enum):
    END = auto()  # of an utterance
    GAP = auto()  # where sound was lost


class Intake:
    """Until the recogniser is loaded, speech is held and the socket is still read.

    So its typed text is signed and its pings are answered. On overflow the sender waits.
    """

    def __init__(
        self, room: Room, tasks: asyncio.TaskGroup, complain: Callable[[str], Awaitable[None]]
    ) -> None:
        self._room, self._tasks, self._complain = room, tasks, complain
        self._speaker: Speaker | None = None
        self._joining: asyncio.Task[None] | None = None
        self._held: deque[Audio | _Mark] = deque()
        self._held_bytes = 0
        self._decoder: PcmDecoder | None = None
        self._refusal = _NO_FORMAT  # why there is no decoder
        self._was_told_to_slow = False

    async def __aenter__(self) -> "Intake":
        return self

    async def __aexit__(self, failure: type[BaseException] | None, *_: object) -> None:
        """A source that closes has finished its utterance."""
        try:
            if failure is None:
                await self._pass_on(_Mark.END)
                if self._joining:
                    await self._joining
        finally:
            if self._joining:
                self._joining.cancel()
            self._let_go()

    async def take(self, message: protocol.Message) -> None:
        try:
            request = message if isinstance(message, bytes) else protocol.parse(message)
            if isinstance(request, protocol.Text):
                await self._wait_for_text()
                await self._room.say(request.text.strip(), request.replaces)
            elif isinstance(request, protocol.End):
                await self._pass_on(_Mark.END)
            else:
                await self._listen(request)
        except (StreamerError, RecognizerError) as error:
            await self._complain(str(error))

    async def lose_sound(self) -> None:
        """The utterance under way has a hole in it, or has lost its end."""
        await self._pass_on(_Mark.GAP)

    async def _wait_for_text(self) -> None:
        if delay := self._room.text_rate.delay():
            if not self._was_told_to_slow:
                self._was_told_to_slow = True
                await self._complain(_TOO_MUCH_TEXT)
            self._room.waiting_texts += 1
            try:
                await asyncio.sleep(delay)
            finally:
                self._room.waiting_texts -= 1

    async def _listen(self, request: protocol.AudioFormat | bytes) -> None:
        try:
            if not isinstance(request, bytes):
                self._decoder = PcmDecoder(request.rate, request.channels)
                if not self._speaker and not self._joining:
                    self._joining = self._tasks.create_task(self._join())
                    if self._room.stages.hearing.is_ready:
                        await self._joining
                if request.resumed:
                    await self.lose_sound()
            elif self._decoder is None:
                raise StreamerError(self._refusal)
            else:
                # Untold, since a file is rightly sent as fast as it is read.
                if delay := self._room.audio_rate.delay(max(len(request), _BYTES_AN_ITEM)):
                    await asyncio.sleep(delay)
                await self._pass_on(await asyncio.to_thread(self._decoder.decode, request))
        except RecognizerError as error:
            # The rest of a WebM stream has no signature, and would pass for loud noise.
            self._decoder, self._refusal = None, str(error)
            raise

    async def _pass_on(self, audio: Audio | _Mark) -> None:
        if joining := self._joining:
            self._held.append(audio)
            self._held_bytes += _BYTES_AN_ITEM
            self._held_bytes += audio.samples.nbytes if isinstance(audio, Audio) else 0
            if self._speaker or self._held_bytes > MAX_HELD_BYTES:
                await joining
        else:
            await self._hear(audio)

    async def _hear(self, audio: Audio | _Mark) -> None:
        if self._speaker is None:
            return
        try:
            if audio is _Mark.GAP:
                self._speaker.abandon()
            else:
                await (self._speaker.end() if audio is _Mark.END else self._speaker.feed(audio))
        except StreamerError as error:
            await self._refuse(error)

    async def _join(self) -> None:
        try:
            self._speaker = await Speaker.join(self._room)
            while self._held:
                await self._hear(self._held.popleft())
        except StreamerError as error:
            await self._refuse(error)
        self._held.clear()
        self._joining, self._held_bytes = None, 0

    async def _refuse(self, error: StreamerError) -> None:
        """Refuse all audio, until its format is announced again."""
        self._let_go()
        self._decoder, self._refusal = None, str(error)
        await self._complain(self._refusal)

    def _let_go(self) -> None:
        if self._speaker:
            self._speaker.leave()
        self._speaker = None
