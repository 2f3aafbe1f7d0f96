"""A room's lessons, to list, download and delete, for whoever has its secret."""

import asyncio
from contextlib import suppress
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from streamer.errors import StreamerError
from streamer.room import Room
from streamer.transcripts.exporting import FORMATS
from streamer.transcripts.lessons import lessons_in, read_heading, read_lesson
from streamer.web.requests import own_room


async def _list(request: Request) -> Response:
    return JSONResponse({"lessons": await asyncio.to_thread(_headings, own_room(request))})


def _headings(room: Room) -> list[dict[str, object]]:
    found = []
    for path in reversed(_lessons(room)):
        heading: dict[str, object] = {}
        with suppress(StreamerError, OSError):  # one that cannot be read can still be deleted
            heading = read_heading(path).model_dump(mode="json", exclude={"handcast_transcript"})
        found.append({"lesson": path.stem} | heading)
    return found


async def _export(request: Request) -> Response:
    path, ending = _named(request, own_room(request)), request.path_params["format"]
    if ending not in FORMATS:
        raise HTTPException(404, f"the formats are {', '.join(FORMATS)}")
    media_type, write = FORMATS[ending]
    text = await asyncio.to_thread(lambda: write(read_lesson(path)))
    headers = {"Content-Disposition": "attachment", "Cache-Control": "no-store"}
    return Response(text, headers=headers, media_type=media_type)


async def _delete(request: Request) -> Response:
    room = own_room(request)
    path = _named(request, room)
    try:
        if room.transcript and room.transcript.delete(path):
            room.forget()
    except OSError as error:
        raise StreamerError(f"the lesson cannot be deleted: {error.strerror}") from error
    return Response(status_code=204)


def _lessons(room: Room) -> list[Path]:
    return lessons_in(room.transcript.folder) if room.transcript else []


def _named(request: Request, room: Room) -> Path:
    """Looked up, and never joined to a path."""
    name, lessons = request.path_params["lesson"], _lessons(room)
    is_latest = name == "latest" and request.method != "DELETE"  # a repeat would take another
    found = lessons[-1:] if is_latest else [path for path in lessons if path.stem == name]
    if not found:
        raise HTTPException(404, "there is no such lesson")
    return found[0]


ROUTES = [
    Route("/rooms/{room}/transcripts", _list),
    Route("/rooms/{room}/transcripts/{lesson}.{format}", _export),
    Route("/rooms/{room}/transcripts/{lesson}", _delete, methods=["DELETE"]),
]
