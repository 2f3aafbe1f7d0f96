"""The speak and watch sockets of a room."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from recognizer.audio import PcmDecoder
from recognizer.errors import RecognizerError
from streamer import protocol
from streamer.connection import Connection
from streamer.errors import StreamerError
from streamer.protocol import Message, event
from streamer.room import Room
from streamer.speaker import Speaker
from streamer.viewers import MAX_VIEWERS, Viewer

MAX_SPEAKERS = 32
_INVALID_LINK = "this link is not valid; links change when the server restarts"
_NO_FORMAT = 'send {"type": "audio", "rate": 16000, "channels": 1} before binary PCM'
# Starlette and uvicorn raise RuntimeError for a send that comes after the close.
_GONE = (WebSocketDisconnect, RuntimeError)


async def watch(websocket: WebSocket, room: Room | None) -> None:
    await websocket.accept()
    if room is None:
        await _refuse(websocket, _INVALID_LINK)
    elif len(room.audience) >= MAX_VIEWERS:
        await _refuse(websocket, f"the room is full: {MAX_VIEWERS} viewers", protocol.TRY_LATER)
    else:
        history = websocket.query_params.get("history") == "1"
        with room.audience.admit(Connection.of(websocket).abort, history) as viewer:
            forwarding = asyncio.create_task(_forward(viewer, websocket))
            try:
                async for _ in _messages(websocket):
                    viewer.put(event("error", message="this link only watches; use the speak link"))
                    await asyncio.sleep(0)  # a burst of messages must not hold the loop
            finally:
                forwarding.cancel()


async def speak(websocket: WebSocket, room: Room | None) -> None:
    offered = websocket.query_params.get("secret", "")
    if room is None or not secrets.compare_digest(offered.encode(), room.secret.encode()):
        await websocket.accept()
        await _refuse(
            websocket, _INVALID_LINK if room is None else "the secret is missing or wrong"
        )
        return
    Connection.of(websocket).allow_messages_of(protocol.MAX_AUDIO_BYTES)
    await websocket.accept()
    if room.speakers >= MAX_SPEAKERS:
        await _refuse(websocket, f"the room is full: {MAX_SPEAKERS} speakers", protocol.TRY_LATER)
        return
    room.speakers += 1
    try:
        speech = _Speech(room)
        # The next message is not read until this one is done, so TCP holds a fast sender back.
        async for message in _messages(websocket):
            try:
                await speech.take(message)
            except (StreamerError, RecognizerError) as error:
                with suppress(*_GONE):
                    await websocket.send_text(event("error", message=str(error)))
        await speech.end()
    finally:
        room.speakers -= 1


class _Speech:
    """What one speak socket has sent so far."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._speaker: Speaker | None = None
        self._decoder: PcmDecoder | None = None
        self._refusal = _NO_FORMAT  # why there is no decoder

    async def take(self, message: Message) -> None:
        request = message if isinstance(message, bytes) else protocol.parse(message)
        if isinstance(request, protocol.Text):
            await self._room.say(request.text.strip(), request.replaces)
        elif isinstance(request, protocol.End):
            await self.end()
        else:
            try:
                await self._listen(request)
            except RecognizerError as error:
                # The rest of a WebM stream has no signature, and would pass for loud noise.
                self._decoder, self._refusal = None, str(error)
                raise

    async def end(self) -> None:
        if self._speaker:
            await self._speaker.end()

    async def _listen(self, request: protocol.AudioFormat | bytes) -> None:
        self._speaker = self._speaker or Speaker(self._room)
        if not isinstance(request, bytes):
            self._decoder = PcmDecoder(request.rate, request.channels)
        elif self._decoder is None:
            raise StreamerError(self._refusal)
        else:
            await self._speaker.feed(await asyncio.to_thread(self._decoder.decode, request))


async def _messages(websocket: WebSocket) -> AsyncIterator[Message]:
    while (received := await websocket.receive())["type"] == "websocket.receive":
        yield received["text"] if received.get("text") is not None else received["bytes"]


async def _forward(viewer: Viewer, websocket: WebSocket) -> None:
    with suppress(*_GONE):
        while True:
            message = await viewer.get()
            if isinstance(message, str):
                await websocket.send_text(message)
            else:
                await websocket.send_bytes(message)


async def _refuse(websocket: WebSocket, cause: str, code: int = protocol.REFUSED) -> None:
    with suppress(*_GONE):
        await websocket.send_text(event("error", message=cause))
        await websocket.close(code)
