"""The studio's languages: adding one, its totals and terms, and undoing its last change."""

from collections import Counter
from typing import Annotated

from pydantic import AfterValidator, BaseModel
from starlette.responses import JSONResponse, Response

from renderer.packs.pack import MAX_SECONDS
from renderer.splitting.recordings import MIN_SPAN_SECONDS
from streamer.languages import language_code
from streamer.studio import limits
from streamer.studio.history import undone
from streamer.studio.own_pack import own_folder
from streamer.studio.records import Edits, Records
from streamer.studio.routes.visit import Name, Text, Visit, route
from streamer.web.requests import read_json

_LIMITS = {
    "upload_bytes": limits.UPLOAD_BYTES,
    "seconds": MAX_SECONDS,
    "signs": limits.SIGNS,
    "span_seconds": MIN_SPAN_SECONDS,
    "gloss_characters": limits.GLOSS_CHARACTERS,
    "text_characters": limits.TEXT_CHARACTERS,
    "plan_characters": limits.PLAN_CHARACTERS,
    "speech_seconds": limits.SPEECH_SECONDS,
}


class _Language(BaseModel):
    language: Annotated[Name, AfterValidator(language_code)]


class _Terms(BaseModel, extra="forbid"):
    credit: Text = ""
    licence: Text = ""


class _Undo(BaseModel):
    step: int


def _languages(visit: Visit) -> dict[str, object]:
    own = visit.room.stages.language
    return {"languages": visit.rooms.catalogue.languages, "language": own, "limits": _LIMITS}


async def _list(visit: Visit) -> Response:
    return JSONResponse(_languages(visit))


async def _add(visit: Visit) -> Response:
    visit.language = (await read_json(visit.request, _Language)).language
    await visit.change(lambda _: None)  # opening a studio makes it
    return JSONResponse(_languages(visit) | {"added": visit.language})


def _totals(records: Records) -> dict[str, object]:
    recordings, pack = records.recordings.values(), own_folder(records)
    counts = Counter[str](each.state for each in recordings)
    counts.update(each.verdict for each in records.verdicts.values())
    kept = (sign for each in recordings if each.state == "kept" for sign in each.signs)
    last = records.history[-1].model_dump(exclude={"undoing"}) if records.history else None
    return {
        "pack": pack and pack.name,
        **_Terms(**records.terms).model_dump(),
        "signs": len({sign.gloss for sign in kept if sign.is_used}),
        **{name: counts[name] for name in ("draft", "kept", "deleted", "approved", "flagged")},
        "corrections": len(records.corrections),
        "undo": last,
    }


async def _summary(visit: Visit) -> Response:
    return JSONResponse(await visit.look(_totals))


async def _set_terms(visit: Visit) -> Response:
    terms = (await read_json(visit.request, _Terms)).model_dump(exclude_unset=True)
    await visit.change(lambda studio: studio.change("terms", "", Edits(terms=terms)))
    return await _summary(visit)


async def _undo(visit: Visit) -> Response:
    step = (await read_json(visit.request, _Undo)).step
    await visit.change(lambda studio: studio.save(undone(studio.records, step)))
    return await _summary(visit)


ROUTES = [
    route("languages", _list),
    route("languages", _add, "POST"),
    route("{language}", _summary),
    route("{language}", _set_terms, "PATCH"),
    route("{language}/undo", _undo, "POST"),
]
