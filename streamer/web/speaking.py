"""The sockets that need a room's secret: speaking into it, and its presenter's status."""

import asyncio
from functools import partial

from starlette.websockets import WebSocket

from streamer import protocol
from streamer.errors import BusyError
from streamer.intake import Intake
from streamer.protocol import event
from streamer.room import Room
from streamer.viewers import Packet
from streamer.web import sockets
from streamer.web.connection import Connection
from streamer.web.presenting import status_of
from streamer.web.requests import WRONG_SECRET, rooms_of

MAX_SPEAKERS = MAX_PRESENTERS = 32
_STATUS_EVERY_SECONDS = 0.1


async def speak(websocket: WebSocket) -> None:
    if (room := await _opened_room(websocket)) is None:
        return
    connection = Connection.of(websocket)
    connection.allow_messages_of(protocol.MAX_AUDIO_BYTES)
    if not await sockets.admit(websocket, room.speak_sockets, MAX_SPEAKERS, "speakers"):
        return
    room.speak_sockets += 1
    try:
        async with asyncio.TaskGroup() as group:
            closing = group.create_task(_dismiss_on_close(room, connection))
            async with Intake(room, group, partial(sockets.complain, websocket)) as intake:
                # The next message is read once this one is done, so TCP holds a fast sender back.
                async for message in sockets.messages(websocket):
                    await intake.take(message)
                if connection.was_cut_off:
                    await intake.lose_sound()
            closing.cancel()
    finally:
        room.speak_sockets -= 1


async def status(websocket: WebSocket) -> None:
    room = await _opened_room(websocket)
    if room and await sockets.admit(websocket, len(room.desk), MAX_PRESENTERS, "presenters"):
        presenter = Connection.of(websocket)
        reporting = asyncio.create_task(_report(websocket, room, presenter))
        try:
            with room.desk.admit(presenter):
                async for _ in sockets.messages(websocket):
                    await sockets.refuse(websocket, "this socket only reports; use the speak link")
                    break
        finally:
            reporting.cancel()


async def _opened_room(websocket: WebSocket) -> Room | None:
    rooms = rooms_of(websocket)
    room = rooms.get(websocket.path_params["room"])
    if room is None or not room.is_opened_by(websocket.query_params.get("secret", "")):
        await sockets.turn_away(websocket, WRONG_SECRET if room else sockets.INVALID_LINK)
        return None
    try:
        rooms.check_not_draining()
    except BusyError as error:
        await sockets.turn_away(websocket, str(error), protocol.RESTARTING)
        return None
    return room


async def _dismiss_on_close(room: Room, connection: Connection) -> None:
    await room.closed.wait()
    connection.dismiss(protocol.REFUSED)


async def _report(websocket: WebSocket, room: Room, presenter: Connection) -> None:
    sent = ""
    while True:
        if (now := event("status", **status_of(websocket, room))) != sent:
            presenter.put(Packet([sent := now]))
        await asyncio.sleep(_STATUS_EVERY_SECONDS)
