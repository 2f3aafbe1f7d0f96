"""Addresses for speech: takes to enrol, hear again and delete, and a trial of what is heard."""

import asyncio
from concurrent.futures import wait
from functools import partial

from pydantic import BaseModel, StrictBool
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, JSONResponse, Response

from streamer.lanes import Lane, Places
from streamer.learn.requests import read_recording, while_connected
from streamer.learn.speech import transcribe
from streamer.recognition.recognizers import Recognition
from streamer.stages import Stages
from streamer.studio import limits
from streamer.studio.records import Records, Spoken
from streamer.studio.routes.visit import Gloss, Visit, route
from streamer.studio.speech import Check, enrol, set_deleted, spoken_named
from streamer.studio.takes import enrolled
from streamer.web.requests import read_json, read_query

_LOADING_SECONDS = 10.0  # after which a change is answered, though a room is still taking it up

_recordings, _trials = Places(limits.JOBS), Lane("studio trial", limits.JOBS)


class _Take(BaseModel):
    text: Gloss


class _Revision(BaseModel, extra="forbid"):
    is_deleted: StrictBool


def _described(name: str, spoken: Spoken) -> dict[str, object]:
    return {"id": name} | spoken.model_dump(exclude={"original"})


def _use(recognition: Recognition) -> dict[str, object]:
    if recognition.takes_studio:
        return {"use": "voice" if recognition.is_voiced else "terms", "reason": None}
    if recognition.grammar:
        reason = "this server listens for a typed grammar, which takes no recordings"
    else:
        reason = (
            f"Whisper takes dictation in {recognition.language!r}, and a glossary is only for "
            "zh and en; to enrol a voice instead, add a language with another code"
        )
    return {"use": "none", "reason": reason}


async def _stages(visit: Visit) -> Stages:
    """The room's own if it is in this language, since it may have pasted terms."""
    own = visit.room.stages
    return own if own.language == visit.language else await visit.stages()


async def _check(visit: Visit) -> Check:
    recognition = (await _stages(visit)).recognition
    return lambda takes, refuse: visit.rooms.catalogue.prepared(recognition).check(takes, refuse)


async def _list(visit: Visit) -> Response:
    stages = await _stages(visit)

    def listed(records: Records) -> dict[str, object]:
        takes = [_described(*row) for row in reversed(records.speech.items())]
        return {"needs_download": stages.needs_download(), "takes": takes}

    return JSONResponse(_use(stages.recognition) | await visit.look(listed))


async def _send(visit: Visit) -> Response:
    text, check = read_query(visit.request, _Take).text, await _check(visit)
    with _recordings.taken():
        audio = await read_recording(visit.request, limits.SPEECH_SECONDS)
        visit.name = await visit.change(lambda studio: enrol(studio, text, audio, check))
    return await _once_heard(visit, 201)


async def _revise(visit: Visit) -> Response:
    asked, check = await read_json(visit.request, _Revision), await _check(visit)
    await visit.change(lambda studio: set_deleted(studio, visit.name, asked.is_deleted, check))
    return await _once_heard(visit, 200)


async def _once_heard(visit: Visit, status: int) -> Response:
    """The take, when the rooms that were listening are ready to hear by the change."""
    stages = (room.stages for room in visit.rooms.values())
    hearings = (each.hearing for each in stages if each.language == visit.language)
    if loading := [each.start() for each in hearings if each.state == "loading"]:
        await asyncio.to_thread(wait, loading, _LOADING_SECONDS)
    return JSONResponse(_described(visit.name, await _spoken(visit)), status)


async def _spoken(visit: Visit) -> Spoken:
    return await visit.look(lambda records: spoken_named(records, visit.name))


async def _audio(visit: Visit) -> Response:
    path = enrolled(visit.language, await _spoken(visit)).path
    return FileResponse(path, media_type="audio/wav", stat_result=path.stat())


async def _try(visit: Visit) -> Response:
    request, stages = visit.request, await _stages(visit)
    with _recordings.taken():
        audio = await read_recording(request, limits.SPEECH_SECONDS)
        if await asyncio.to_thread(stages.needs_download):
            advice = "download it on the presenter's page, or with `handcast models fetch`"
            raise HTTPException(409, f"the speech model is not on this machine yet; {advice}")
        recognizer = await while_connected(request, stages.hearing.recognizer())
        hearing = _trials.run(partial(transcribe, audio, recognizer, stages))
        return JSONResponse(await while_connected(request, hearing))


ROUTES = [
    route("{language}/speech", _list),
    route("{language}/speech", _send, "POST"),
    route("{language}/speech/trial", _try, "POST"),
    route("{language}/speech/{name}", _revise, "PATCH"),
    route("{language}/speech/{name}/audio", _audio),
]
