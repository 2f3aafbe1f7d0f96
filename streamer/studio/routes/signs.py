"""Addresses for reviewing signs."""

import asyncio
from typing import Literal

from pydantic import BaseModel
from starlette.responses import JSONResponse, Response

from renderer.lexicon import Lexicon
from streamer.learn.paging import paged
from streamer.studio.records import Records
from streamer.studio.review import Review
from streamer.studio.routes.visit import PAGE_ROWS, Name, Search, Text, Visit, route
from streamer.studio.store import Studio
from streamer.web.requests import read_json

_Verdict = Literal["approved", "flagged", "none"]


class _Search(Search):
    verdict: _Verdict | None = None


class _Sign(BaseModel):
    name: Text


class _Judgement(_Sign):
    key: Name
    verdict: _Verdict
    by: Name = ""
    note: Text = ""


async def _unjudged(visit: Visit) -> Lexicon:
    return await asyncio.to_thread(visit.rooms.catalogue.unjudged, visit.language)


async def _list(visit: Visit) -> Response:
    asked, lexicon = await read_json(visit.request, _Search), await _unjudged(visit)

    def listed(records: Records) -> dict[str, object]:
        review = Review(lexicon, records)
        rows, place = paged(review.find(asked.query, asked.verdict), asked.page, PAGE_ROWS)
        return {**place, "entries": list(map(review.describe, rows))}

    return JSONResponse(await visit.look(listed))


async def _video(visit: Visit) -> Response:
    name, lexicon = (await read_json(visit.request, _Sign)).name, await _unjudged(visit)
    showing = await visit.look(lambda records: Review(lexicon, records).showing(name))
    return await visit.film(showing, lexicon)


async def _judge(visit: Visit) -> Response:
    asked, lexicon = await read_json(visit.request, _Judgement), await _unjudged(visit)

    def judged(studio: Studio) -> dict[str, object]:
        Review(lexicon, studio.records).judge(studio, **asked.model_dump())
        review = Review(lexicon, studio.records)
        return review.describe(review.named(asked.name))

    return JSONResponse(await visit.change(judged))


ROUTES = [
    route("{language}/signs", _list, "POST"),
    route("{language}/signs/video", _video, "POST"),
    route("{language}/signs/verdict", _judge, "POST"),
]
