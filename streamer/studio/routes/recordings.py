"""Addresses for filming: the plan, and recordings to send, mend, try out and keep."""

from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, Field, FiniteFloat, StrictBool
from starlette.responses import FileResponse, JSONResponse, Response

from renderer.glosses import loose_key
from renderer.lexicon import Lexicon
from streamer.lanes import Job, Lane
from streamer.learn.dictionary import sign_named
from streamer.learn.films import file_name
from streamer.learn.paging import paged
from streamer.learn.requests import while_connected
from streamer.studio import limits, suggestions
from streamer.studio.correcting import as_rooms_sign
from streamer.studio.corrections import unspaced
from streamer.studio.filming import recording_named, revise, take_in
from streamer.studio.places import records_path
from streamer.studio.records import Correction, Recording, Records, Span, State, read_records
from streamer.studio.routes.uploads import uploaded
from streamer.studio.routes.visit import PAGE_ROWS, Gloss, Name, Search, Text, Visit, route
from streamer.studio.store import Studio
from streamer.web.requests import read_json, read_query
from translator.phrasebook.entries import PAUSE
from translator.utterance import Sign, Utterance

_plans = Lane("studio plan", limits.JOBS)  # one takes seconds, for which no look-up should wait


class _Wish(BaseModel):
    text: str = Field("", max_length=limits.PLAN_CHARACTERS)


class _Upload(BaseModel):
    gloss: list[Gloss] = Field(min_length=1, max_length=limits.SIGNS)
    alias: list[Gloss] = Field([], max_length=limits.ALIASES)
    text: Text = ""
    replaces: Name = ""
    replaces_all: bool = False


class _Listing(Search):
    state: State | None = None


class _Span(BaseModel):
    gloss: Gloss
    start: FiniteFloat
    end: FiniteFloat
    is_used: StrictBool = True


class _Revision(BaseModel, extra="forbid"):
    state: State = "draft"
    text: Text = ""
    aliases: tuple[Gloss, ...] = Field((), max_length=limits.ALIASES)
    signs: tuple[_Span, ...] = Field((), min_length=1, max_length=limits.SIGNS)


class _Example(BaseModel):
    gloss: Gloss


class _Preview(BaseModel):
    text: Text = ""
    glosses: list[Name] = Field([], max_length=3 * limits.SIGNS)
    recording: Name = ""


def _described(name: str, recording: Recording) -> dict[str, object]:
    return {"id": name} | recording.model_dump(exclude={"original", "is_cut"})


async def _plan(visit: Visit) -> Response:
    text, stages = (await read_json(visit.request, _Wish)).text.strip(), await visit.stages()

    def planned(_: Job) -> dict[str, object]:
        records = read_records(visit.language)
        if text:
            return suggestions.plan(stages, records, text.splitlines(), "text")
        return suggestions.plan(stages, records, visit.lessons(), "lessons")

    return JSONResponse(await while_connected(visit.request, _plans.run(planned)))


async def _send(visit: Visit) -> Response:
    asked = read_query(visit.request, _Upload, repeated=("gloss", "alias"))
    about = asked.model_dump(exclude={"gloss", "alias"}) | {"aliases": tuple(asked.alias)}
    async with uploaded(visit.request, visit.language) as path:
        visit.name = await visit.change(lambda studio: take_in(studio, path, asked.gloss, about))
    return await _show(visit, 201)


async def _list(visit: Visit) -> Response:
    asked = read_query(visit.request, _Listing)
    query = loose_key(asked.query)

    def is_wanted(recording: Recording) -> bool:
        names = (*recording.glosses, *recording.aliases, recording.text)
        is_named = not query or any(query in loose_key(name) for name in names)
        return asked.state in (None, recording.state) and is_named

    def listed(records: Records) -> dict[str, object]:
        found = [row for row in reversed(records.recordings.items()) if is_wanted(row[1])]
        rows, place = paged(found, asked.page, PAGE_ROWS)
        return {**place, "recordings": [_described(*row) for row in rows]}

    return JSONResponse(await visit.look(listed))


async def _show(visit: Visit, status: int = 200) -> Response:
    return JSONResponse(_described(visit.name, await _recording(visit)), status)


async def _recording(visit: Visit) -> Recording:
    return await visit.look(lambda records: recording_named(records, visit.name))


async def _revise(visit: Visit) -> Response:
    asked = await read_json(visit.request, _Revision)
    changes = asked.model_dump(exclude_unset=True)
    if asked.signs:
        changes["signs"] = tuple(Span(**sign.model_dump()) for sign in asked.signs)
    await visit.change(lambda studio: revise(studio, visit.name, changes))
    return await _show(visit)


async def _video(visit: Visit) -> Response:
    original = (await _recording(visit)).original
    path = await visit.use(lambda studio: studio.bench.video(original))
    return FileResponse(path, media_type="video/mp4")


async def _original(visit: Visit) -> Response:
    recording = await _recording(visit)
    path = records_path(visit.language).parent / recording.original
    name = Path(file_name(" ".join(recording.glosses))).with_suffix(path.suffix).name
    return FileResponse(path, filename=name, stat_result=path.stat())


async def _examples(visit: Visit) -> Response:
    gloss, stages = (await read_json(visit.request, _Example)).gloss, await visit.stages()
    pairs = await visit.look(lambda records: suggestions.examples(gloss, stages, records))
    return JSONResponse({"sentences": [pair._asdict() for pair in pairs]})


async def _preview(visit: Visit) -> Response:
    asked, stages = await read_json(visit.request, _Preview), await visit.stages()

    def with_draft(studio: Studio) -> Lexicon:
        recording, live = recording_named(studio.records, asked.recording), stages.lexicon
        pack = studio.bench.pack(asked.recording, recording, studio.language)
        return Lexicon([pack, *live.packs], live.preferences, live.synthesiser, live.verdicts)

    lexicon = await visit.use(with_draft) if asked.recording else stages.lexicon
    if asked.glosses and asked.text:
        correction = Correction(text=asked.text, glosses=unspaced(asked.glosses))
        corrected = await visit.look(lambda _: as_rooms_sign(correction, visit.language))
        return await visit.film(corrected, lexicon)
    if asked.glosses:
        return await visit.film(_as_signed(asked.glosses), lexicon)
    translated = await visit.look(lambda _: stages.translator.translate(asked.text, lexicon))
    return await visit.film(translated[0], lexicon)


def _as_signed(glosses: list[str]) -> Utterance:
    signs: list[Sign] = []
    for gloss in filter(None, glosses):
        if gloss != PAUSE:
            signs.append(sign_named(gloss))
        elif signs:
            signs[-1] = replace(signs[-1], ends_clause=True)
    return Utterance(" ".join(glosses), tuple(signs))


ROUTES = [
    route("{language}/plan", _plan, "POST"),
    route("{language}/recordings", _list),
    route("{language}/recordings", _send, "POST"),
    route("{language}/recordings/{name}", _show),
    route("{language}/recordings/{name}", _revise, "PATCH"),
    route("{language}/recordings/{name}/video", _video),
    route("{language}/recordings/{name}/original", _original),
    route("{language}/examples", _examples, "POST"),
    route("{language}/preview", _preview, "POST"),
]
