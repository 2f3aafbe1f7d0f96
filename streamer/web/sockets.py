"""What all of a room's sockets do alike: reading, complaining and refusing."""

from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from streamer import protocol
from streamer.protocol import Message, event
from streamer.web.connection import Connection

INVALID_LINK = "this link is not valid, or its room has been closed"
# Starlette and uvicorn raise RuntimeError for a send that comes after the close.
_GONE = (WebSocketDisconnect, RuntimeError)


async def admit(websocket: WebSocket, present: int, limit: int, kind: str) -> bool:
    """Accept the socket, and close it again if the room or the server has no place for it."""
    await websocket.accept()
    if present >= limit:
        await refuse(websocket, f"the room is full: {limit} {kind}", protocol.TRY_LATER)
    elif Connection.of(websocket).is_one_too_many:
        await refuse(websocket, "the server has too many connections", protocol.TRY_LATER)
    else:
        return True
    return False


async def turn_away(websocket: WebSocket, cause: str, code: int = protocol.REFUSED) -> None:
    """A browser hides why a handshake failed, so the socket is opened to say it."""
    await websocket.accept()
    await refuse(websocket, cause, code)


async def messages(websocket: WebSocket) -> AsyncIterator[Message]:
    while (received := await websocket.receive())["type"] == "websocket.receive":
        yield received["text"] if received.get("text") is not None else received["bytes"]


async def refuse(websocket: WebSocket, cause: str, code: int = protocol.REFUSED) -> None:
    with suppress(*_GONE):
        await websocket.send_text(event("error", message=cause, passing=code != protocol.REFUSED))
        await websocket.close(code)


async def complain(websocket: WebSocket, cause: str) -> None:
    with suppress(*_GONE):
        await websocket.send_text(event("error", message=cause))
