"""What a request names, what it may do, and its body."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request

from streamer.errors import StreamerError
from streamer.room import Room
from streamer.rooms import Rooms

MAX_BODY_BYTES = 2**19  # the longest glossary fits even if every character is escaped
WRONG_SECRET = "the secret is missing or wrong"

Model = TypeVar("Model", bound=BaseModel)


def rooms_of(connection: HTTPConnection) -> Rooms:
    rooms: Rooms = connection.app.state.rooms
    return rooms


def room_of(request: Request) -> Room:
    """For whoever has the viewers' link."""
    room = rooms_of(request).get(request.path_params["room"])
    if room is None:
        raise HTTPException(404, "there is no such room")
    return room


def own_room(request: Request) -> Room:
    """For whoever has the room's secret."""
    room = room_of(request)
    check_secret(request, room)
    return room


def check_secret(request: Request, room: Room) -> None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not room.is_opened_by(secret.strip()):
        advice = "send it as `Authorization: Bearer SECRET`"
        raise HTTPException(401, f"{WRONG_SECRET}; {advice}", {"WWW-Authenticate": "Bearer"})


async def read_bytes(request: Request, limit: int = MAX_BODY_BYTES) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, f"this request is limited to {limit >> 10:,} KiB")
    return bytes(body)


async def read_json(request: Request, model: type[Model]) -> Model:
    """An empty body is an empty object."""
    with _as_a_refusal():
        return model.model_validate_json(await read_bytes(request) or b"{}")


def read_query(request: Request, model: type[Model], repeated: Sequence[str] = ()) -> Model:
    query = request.query_params
    with _as_a_refusal():
        return model.model_validate({**query} | {name: query.getlist(name) for name in repeated})


@contextmanager
def _as_a_refusal() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))[:80]
        raise StreamerError(f'"{field}": {first["msg"]}' if field else first["msg"]) from error
