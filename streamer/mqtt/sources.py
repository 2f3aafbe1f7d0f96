"""The microphones and captioners that speak into a room through the broker."""

import asyncio
import logging
from collections.abc import Callable

from streamer import protocol
from streamer.errors import BusyError, StreamerError
from streamer.intake import Intake
from streamer.mqtt.speech import RemoteMicrophone, Said, read_said
from streamer.protocol import Text, event
from streamer.rates import Rate
from streamer.room import Room
from streamer.web.speaking import MAX_SPEAKERS

IDLE_SECONDS = 5.0
MAX_WAITING_BYTES = 2 * protocol.MAX_AUDIO_BYTES  # of all a room's sources
_BYTES_AN_ITEM = 2**13  # covers the longest text

log = logging.getLogger(__name__)


class Sources:
    """A broker cannot hold a sender back, so what overflows is refused, and the sender is told."""

    def __init__(self, room: Room, reply: Callable[[str, str], None]) -> None:
        self._room, self._reply = room, reply
        self._queues: dict[str, asyncio.Queue[Said]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._waiting_bytes = 0
        self._complaints = Rate(per_second=20, burst=100)  # or garbage could crowd the video out
        self._is_closed = False

    def take(self, source: str, payload: bytes) -> None:
        if self._is_closed or not payload:  # an empty one only clears a retained message
            return
        try:
            said = read_said(payload, self._room)
            if self._waiting_bytes + _size(said) > MAX_WAITING_BYTES:
                raise BusyError("the room has too much waiting, so this message was dropped")
            (self._queues.get(source) or self._open(source)).put_nowait(said)
            self._waiting_bytes += _size(said)
            if isinstance(said.request, Text):  # the broker's receipt says nothing of the room
                self._reply(source, event("received"))
        except StreamerError as error:
            self._complain(source, str(error))

    async def close(self) -> None:
        self._is_closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _open(self, source: str) -> asyncio.Queue[Said]:
        self._room.check_not_draining()
        if self._room.speak_sockets >= MAX_SPEAKERS:
            raise BusyError(f"the room is full: {MAX_SPEAKERS} speakers")
        self._room.speak_sockets += 1
        queue = self._queues[source] = asyncio.Queue()
        self._tasks.add(task := asyncio.create_task(self._serve(source, queue)))
        task.add_done_callback(self._tasks.discard)
        return queue

    async def _serve(self, source: str, queue: asyncio.Queue[Said]) -> None:
        try:
            await self._listen(source, queue)
            while not queue.empty():  # it came just as the source was being closed
                await self._listen(source, queue)
        except Exception:
            log.exception("a source of speech on MQTT failed")
        finally:
            while not queue.empty():
                self._waiting_bytes -= _size(queue.get_nowait())
            del self._queues[source]
            self._room.speak_sockets -= 1

    async def _listen(self, source: str, queue: asyncio.Queue[Said]) -> None:
        """Until the source is idle."""

        async def complain(cause: str) -> None:
            self._complain(source, cause)

        async with asyncio.TaskGroup() as group, Intake(self._room, group, complain) as intake:
            microphone = RemoteMicrophone(intake, complain)
            while said := await _next(queue):
                self._waiting_bytes -= _size(said)
                if isinstance(said.request, Text):
                    await intake.take(said.request.model_dump_json())
                else:
                    await microphone.take(said.request, said.part, said.pcm)
            await microphone.fall_silent()

    def _complain(self, source: str, cause: str) -> None:
        if self._complaints.allows():
            self._reply(source, event("error", message=cause))


async def _next(queue: asyncio.Queue[Said]) -> Said | None:
    try:
        async with asyncio.timeout(IDLE_SECONDS):
            return await queue.get()
    except TimeoutError:
        return None


def _size(said: Said) -> int:
    return len(said.pcm) + _BYTES_AN_ITEM
