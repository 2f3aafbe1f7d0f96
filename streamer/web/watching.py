"""The watch socket, of a room or of a relay's copy of one."""

import asyncio
from typing import Protocol

from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket

from streamer import protocol
from streamer.errors import BusyError, StreamerError
from streamer.protocol import Feedback, event
from streamer.rates import Rate
from streamer.viewers import MAX_VIEWERS, Audience, Packet
from streamer.web import sockets
from streamer.web.connection import Connection

FEEDBACK_A_SECOND, FEEDBACK_AT_ONCE = 0.5, 10  # of one viewer
_AFTER_REFUSAL_SECONDS = 0.02  # a flood of messages must not take the loop from the room


class Channel(Protocol):
    @property
    def audience(self) -> Audience: ...

    def about(self) -> dict[str, object]: ...

    def take_feedback(self, feedback: Feedback) -> None:
        """Raises StreamerError if it cannot be passed on."""


def channel_of(connection: HTTPConnection) -> Channel | None:
    """Raises BusyError on a relay that cannot yet tell."""
    channel: Channel | None = connection.app.state.rooms.get(connection.path_params["room"])
    return channel


async def watch(websocket: WebSocket) -> None:
    try:
        channel = channel_of(websocket)
    except BusyError as error:
        await sockets.turn_away(websocket, str(error), protocol.TRY_LATER)
        return
    if channel is None:
        await sockets.turn_away(websocket, sockets.INVALID_LINK)
    elif await sockets.admit(websocket, len(channel.audience), MAX_VIEWERS, "viewers"):
        viewer, query = Connection.of(websocket), websocket.query_params
        with channel.audience.admit(viewer, query.get("history") == "1", "preview" not in query):
            await _take_feedback(websocket, viewer, channel)


async def _take_feedback(websocket: WebSocket, viewer: Connection, channel: Channel) -> None:
    rate = Rate(FEEDBACK_A_SECOND, FEEDBACK_AT_ONCE)
    async for message in sockets.messages(websocket):
        try:
            feedback = protocol.parse_feedback(message)
            if not rate.allows():
                raise BusyError("too many messages; wait a few seconds, and send it again")
            channel.take_feedback(feedback)
            viewer.put(Packet([event("sent", kind=feedback.kind)]))
        except StreamerError as error:
            viewer.put(Packet([event("error", message=str(error), refused=True)]))
            await asyncio.sleep(_AFTER_REFUSAL_SECONDS)
