"""What a presenter asks of a room over HTTP: its state, choices, speech model and microphone."""

import asyncio
import io

import segno
from pydantic import BaseModel, Field, StrictBool
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from streamer.errors import StreamerError
from streamer.microphone.switch import MicrophoneSwitch
from streamer.output import under_way
from streamer.room import Room
from streamer.room_records import Choices
from streamer.web.links import links
from streamer.web.requests import own_room, read_json, room_of, rooms_of


class _MicrophoneChange(BaseModel, extra="forbid"):
    device: str | None = Field(None, max_length=200)
    muted: StrictBool | None = None


def status_of(connection: HTTPConnection, room: Room) -> dict[str, object]:
    """What changes by itself."""
    hearing, is_first = room.stages.hearing, room is rooms_of(connection).first
    return {
        "viewers": room.audience.headcount,
        "behind": round(room.signer.behind, 1),
        "haste": room.signer.haste,
        **room.signer.counts._asdict(),
        "missing": [[word, times] for word, times in reversed(room.desk.missing.items())],
        "language": room.stages.language,
        "speech": hearing.state,
        "speech_fault": hearing.fault,
        "progress": {job: round(share, 2) for job, share in under_way.copy().items()},
        "microphone": connection.app.state.microphone.status() if is_first else None,
        "transcript_fault": room.transcript and room.transcript.fault,
    }


def describe(connection: HTTPConnection, room: Room) -> dict[str, object]:
    """What changes only when it is asked to."""
    rooms, site = rooms_of(connection), connection.app.state.site
    return {
        "name": room.name,
        **links(room, site),
        **room.record.choices.model_dump(),
        "is_first": room is rooms.first,
        "is_local": site.is_local,
        "languages": rooms.catalogue.languages,
        "takes_glossary": room.stages.recognition.takes_glossary,
        "keeps_transcript": room.transcript is not None,
    }


async def _settings(request: Request) -> Response:
    room = own_room(request)
    if request.method == "PATCH":
        changes = (await read_json(request, Choices)).model_dump(exclude_unset=True)
        await rooms_of(request).change(room, changes)
    return JSONResponse(describe(request, room))


async def _speech(request: Request) -> Response:
    """Only a POST downloads, and only after a GET can have said that it would."""
    stages = own_room(request).stages
    if request.method == "POST":
        stages.hearing.start()
    needs_download = await asyncio.to_thread(stages.needs_download)
    state = {"speech": stages.hearing.state, "speech_fault": stages.hearing.fault}
    return JSONResponse(state | {"needs_download": needs_download})


async def _microphone(request: Request) -> Response:
    """Only the first room's, or any presenter could listen to wherever the server stands."""
    if own_room(request) is not rooms_of(request).first:
        raise HTTPException(403, "only the first room may use the server's microphone")
    switch: MicrophoneSwitch = request.app.state.microphone
    if request.method != "PATCH":
        return JSONResponse({"devices": await switch.choices(), "microphone": switch.status()})
    change = await read_json(request, _MicrophoneChange)
    if "device" in change.model_fields_set:
        await switch.choose(change.device)
    if change.muted is not None:
        if switch.microphone is None:
            raise StreamerError("the server's microphone is off")
        switch.microphone.muted = change.muted
    return JSONResponse({"microphone": switch.status()})


async def _qr_code(request: Request) -> Response:
    picture, link = io.BytesIO(), links(room_of(request), request.app.state.site)["viewer_url"]
    segno.make_qr(link, error="m").save(picture, "svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


ROUTES = [
    Route("/rooms/{room}/settings", _settings, methods=["GET", "PATCH"]),
    Route("/rooms/{room}/speech", _speech, methods=["GET", "POST"]),
    Route("/rooms/{room}/microphone", _microphone, methods=["GET", "PATCH"]),
    Route("/rooms/{room}/qr.svg", _qr_code),
]
