"""Listing, opening and closing rooms, for whoever has the first room's secret."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from streamer.room_records import Choices
from streamer.web.presenting import describe
from streamer.web.requests import check_secret, read_json, room_of, rooms_of


async def _rooms(request: Request) -> Response:
    rooms = rooms_of(request)
    check_secret(request, rooms.first)
    if request.method != "POST":
        return JSONResponse({"rooms": [describe(request, room) for room in rooms.values()]})
    asked = (await read_json(request, Choices)).model_dump(exclude_unset=True)
    like_the_first = rooms.first.record.choices.model_dump(include={"language", "approved_only"})
    room = await rooms.open(Choices(**like_the_first | asked))
    return JSONResponse(describe(request, room), 201)


async def _close(request: Request) -> Response:
    rooms = rooms_of(request)
    check_secret(request, rooms.first)
    await rooms.close(room_of(request))
    return Response(status_code=204)


ROUTES = [
    Route("/rooms", _rooms, methods=["GET", "POST"]),
    Route("/rooms/{room}", _close, methods=["DELETE"]),
]
