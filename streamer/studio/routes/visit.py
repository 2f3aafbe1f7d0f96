"""A request to the studio: whose it is, what it may see, and how it changes things."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from renderer.lexicon import Lexicon
from streamer.errors import StreamerError
from streamer.lanes import Lane
from streamer.learn.films import Films, film_response
from streamer.learn.requests import while_connected
from streamer.planning.wishes import lesson_texts
from streamer.room_records import Choices
from streamer.stages import Stages
from streamer.studio import limits
from streamer.studio.errors import StudioError
from streamer.studio.records import Records, read_records
from streamer.studio.store import Studio, opened
from streamer.textfiles import printable
from streamer.web.requests import own_room, rooms_of
from translator.utterance import Utterance

Result = TypeVar("Result")

PAGE_ROWS = 24


def _filled(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError("it needs a letter or a figure")
    return text


Text = Annotated[str, Field(max_length=limits.TEXT_CHARACTERS), AfterValidator(printable)]
Sentence = Annotated[Text, AfterValidator(_filled)]
Name = Annotated[str, Field(max_length=limits.GLOSS_CHARACTERS), AfterValidator(printable)]
Gloss = Annotated[Name, AfterValidator(_filled)]


class Search(BaseModel):
    query: Name = ""
    page: int = Field(1, ge=1)


# Like learners' threads, these give way to the live rooms.
_changes, _look_ups = Lane("studio", limits.JOBS), Lane("studio look-up", limits.JOBS)
_films = Films(Lane("studio video", limits.JOBS))


class Visit:
    def __init__(self, request: Request) -> None:
        self.request, self.room, self.rooms = request, own_room(request), rooms_of(request)
        self.language: str = request.path_params.get("language", self.room.stages.language)
        self.name: str = request.path_params.get("name", "")
        if self.language not in self.rooms.catalogue.languages:
            raise HTTPException(404, "there is no such language; add it first")

    async def look(self, work: Callable[[Records], Result]) -> Result:
        return await _look_ups.run(lambda _: work(read_records(self.language)))

    async def use(self, work: Callable[[Studio], Result]) -> Result:
        """With the studio to itself."""

        def locked() -> Result:
            with opened(self.language) as studio:
                return work(studio)

        return await _changes.run(lambda _: locked())

    async def change(self, work: Callable[[Studio], Result]) -> Result:
        """Returns when every room has the change."""
        self.rooms.check_not_draining()
        result = await self.use(work)
        await self.rooms.refresh()
        return result

    async def stages(self) -> Stages:
        """Those of a room in this language that has made no other choice."""
        return await asyncio.to_thread(self.rooms.catalogue.stages, Choices(language=self.language))

    def lessons(self) -> list[str]:
        """What was said in this room, which is all that its secret opens. Reads the disk."""
        transcript = self.room.transcript
        return lesson_texts(self.language, transcript.folder) if transcript else []

    async def film(self, utterance: Utterance, lexicon: Lexicon) -> Response:
        if not utterance.signs:
            raise StreamerError("there is nothing to sign in this text")
        film = await while_connected(self.request, _films.of(utterance, lexicon))
        return film_response(film, utterance.text)


def route(path: str, respond: Callable[[Visit], Awaitable[Response]], method: str = "GET") -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            response = await respond(Visit(request))
        except StudioError as error:
            raise HTTPException(error.status, str(error)) from error
        except OSError as error:
            cause = f"the studio's folder cannot be used: {error.strerror}; nothing has changed"
            raise HTTPException(507, cause) from error
        response.headers["Cache-Control"] = "no-store"
        return response

    return Route(f"/rooms/{{room}}/studio/{path}", endpoint, methods=[method])
