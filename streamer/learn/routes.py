"""The addresses of the page for learners. Whoever has the viewers' link may use them.

What a learner wrote is in a request's body, never in its address, which a proxy would log.
"""

from collections.abc import Awaitable, Callable
from functools import partial

from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from renderer.canvas import FPS
from streamer.errors import StreamerError
from streamer.lanes import Lane, Places
from streamer.learn import limits
from streamer.learn.dictionary import dictionary_of, sign_named
from streamer.learn.films import Films, film_response
from streamer.learn.requests import read_recording, while_connected
from streamer.learn.speech import speech_state, transcribe
from streamer.learn.translations import translations
from streamer.stages import Stages
from streamer.web.app import page
from streamer.web.requests import read_json, room_of
from translator.utterance import Utterance

# One of each for the process, however many rooms it has. A translation never waits for a video.
_look_ups, _slow_jobs = Lane("look-up", limits.LOOK_UPS), Lane("learning", limits.SLOW_JOBS)
_films, _recordings = Films(_slow_jobs), Places(limits.RECORDINGS)


class _Sentence(BaseModel):
    text: str = Field(max_length=limits.TEXT_CHARACTERS)


class _Choice(_Sentence):
    key: str | None = None  # of one of its translations; by default, the first


class _Entry(BaseModel):
    name: str = Field(max_length=limits.TEXT_CHARACTERS)


class _Search(BaseModel):
    query: str = Field("", max_length=limits.QUERY_CHARACTERS)
    page: int = Field(1, ge=1)


async def _about(_: Request, stages: Stages) -> Response:
    return JSONResponse(
        {
            "speech": await speech_state(stages),
            "frame_rate": FPS,
            "max_text_characters": limits.TEXT_CHARACTERS,
            "max_query_characters": limits.QUERY_CHARACTERS,
            "max_video_seconds": limits.VIDEO_SECONDS,
            "max_speech_seconds": limits.SPEECH_SECONDS,
        }
    )


async def _translate(request: Request, stages: Stages) -> Response:
    text = (await read_json(request, _Sentence)).text
    found = await while_connected(request, _look_ups.run(lambda _: translations(text, stages)))
    return JSONResponse({"translations": [each.description for each in found]})


async def _search(request: Request, stages: Stages) -> Response:
    asked = await read_json(request, _Search)
    searching = _look_ups.run(
        lambda _: dictionary_of(stages.lexicon).search(asked.query, asked.page)
    )
    return JSONResponse(await while_connected(request, searching))


async def _sentence_video(request: Request, stages: Stages) -> Response:
    asked = await read_json(request, _Choice)
    translating = _look_ups.run(lambda _: translations(asked.text, stages))
    if not (found := await while_connected(request, translating)):
        raise StreamerError("there is nothing to sign in this text")
    if not (chosen := [each for each in found if asked.key in (None, each.key)]):
        raise HTTPException(409, "the room no longer has that translation; translate again")
    return await _video(request, chosen[0].utterance, stages)


async def _entry_video(request: Request, stages: Stages) -> Response:
    sign = sign_named((await read_json(request, _Entry)).name)
    if not stages.lexicon.takes(sign.gloss, sign.label):
        raise HTTPException(409, "the room has no sign of that name; search again")
    return await _video(request, Utterance(sign.gloss, (sign,)), stages)


async def _video(request: Request, utterance: Utterance, stages: Stages) -> Response:
    film = await while_connected(request, _films.of(utterance, stages.lexicon))
    return film_response(film, utterance.text)


async def _speech(request: Request, stages: Stages) -> Response:
    unavailable = HTTPException(409, "speech cannot be recognised in this room now; type instead")
    with _recordings.taken():
        audio = await read_recording(request)
        if await speech_state(stages) != "available":
            raise unavailable
        try:
            recognizer = await while_connected(request, stages.hearing.recognizer())
        except StreamerError:
            raise unavailable from None  # its cause may name the server's files
        hearing = _slow_jobs.run(partial(transcribe, audio, recognizer, stages))
        return JSONResponse(await while_connected(request, hearing))


def _route(
    name: str, respond: Callable[[Request, Stages], Awaitable[Response]], method: str = "POST"
) -> Route:
    async def endpoint(request: Request) -> Response:
        response = await respond(request, room_of(request).stages)
        response.headers["Cache-Control"] = "no-store"
        return response

    return Route(f"/rooms/{{room}}/learn/{name}", endpoint, methods=[method])


ROUTES: list[BaseRoute] = [
    page("/rooms/{room}/learn", "learn"),
    _route("about", _about, "GET"),
    _route("translations", _translate),
    _route("video", _sentence_video),
    _route("dictionary", _search),
    _route("dictionary/video", _entry_video),
    _route("speech", _speech),
]
