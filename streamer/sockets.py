"""The speak and watch sockets of a room."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from streamer import protocol
from streamer.connection import Connection
from streamer.intake import Intake
from streamer.protocol import Message, event
from streamer.room import Room
from streamer.viewers import MAX_VIEWERS, Viewer

MAX_SPEAKERS = 32
_INVALID_LINK = "this link is not valid; links change when the server restarts"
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
        async with asyncio.TaskGroup() as group:
            intake = Intake(room, group, partial(_complain, websocket))
            # The next message is read once this one is done, so TCP holds a fast sender back.
            async for message in _messages(websocket):
                await intake.take(message)
            await intake.close()
    finally:
        room.speakers -= 1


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
    await _complain(websocket, cause)
    with suppress(*_GONE):
        await websocket.close(code)


async def _complain(websocket: WebSocket, cause: str) -> None:
    with suppress(*_GONE):
        await websocket.send_text(event("error", message=cause))
