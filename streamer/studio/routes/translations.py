"""Addresses for correcting translations."""

from pydantic import BaseModel, Field, StrictBool
from starlette.responses import JSONResponse, Response

from renderer.glosses import loose_key
from renderer.lexicon import Lexicon
from streamer.learn.paging import paged
from streamer.learn.translations import translations
from streamer.studio import limits
from streamer.studio.correcting import correct, uncorrect
from streamer.studio.corrections import as_table, name_of, unspaced
from streamer.studio.records import Correction, Records
from streamer.studio.routes.visit import PAGE_ROWS, Name, Search, Sentence, Visit, route
from streamer.web.requests import read_json, read_query
from translator.pairs import MAX_PAIR_GLOSSES
from translator.phrasebook.approving import ApprovedFirst
from translator.phrasebook.entries import PAUSE
from translator.utterance import Utterance

_RECENT_SENTENCES = 50


class _Sentence(BaseModel):
    text: Sentence


class _Correction(_Sentence):
    glosses: list[Name] = Field(min_length=1, max_length=MAX_PAIR_GLOSSES)
    confirmed: StrictBool = False


def _described(name: str, correction: Correction) -> dict[str, object]:
    return {"id": name} | correction.model_dump()


def _for_editing(utterance: Utterance, lexicon: Lexicon) -> dict[str, object]:
    rows = []
    for sign in utterance.signs:
        rows.append(
            (sign.gloss, sign.label or sign.gloss, lexicon.source_of(sign.gloss, sign.label))
        )
        rows += [(PAUSE, PAUSE, "pause")] * (sign.ends_clause and sign is not utterance.signs[-1])
    return dict(zip(("glosses", "labels", "sources"), zip(*rows, strict=True), strict=True))


async def _recent(visit: Visit) -> Response:
    texts = await visit.look(lambda _: visit.lessons())
    fitting = (text for text in reversed(texts) if len(text) <= limits.TEXT_CHARACTERS)
    return JSONResponse({"sentences": list(dict.fromkeys(fitting))[:_RECENT_SENTENCES]})


async def _translate(visit: Visit) -> Response:
    text, stages = (await read_json(visit.request, _Sentence)).text, await visit.stages()

    def translated(records: Records) -> dict[str, object]:
        translator = stages.translator
        parts = translator.parts(text) if isinstance(translator, ApprovedFirst) else []
        name = name_of(parts[0].place) if len(parts) == 1 else None
        correction = records.corrections.get(name or "")
        found = translations(text, stages)
        return {
            "translations": [_for_editing(each.utterance, stages.lexicon) for each in found],
            "correction": _described(name, correction) if name and correction else None,
        }

    return JSONResponse(await visit.look(translated))


async def _correct(visit: Visit) -> Response:
    asked = await read_json(visit.request, _Correction)
    correction = Correction(text=asked.text, glosses=tuple(filter(None, unspaced(asked.glosses))))
    name = await visit.change(lambda studio: correct(studio, correction, asked.confirmed))
    return JSONResponse(_described(name, correction), 201)


async def _list(visit: Visit) -> Response:
    asked = read_query(visit.request, Search)
    query = loose_key(asked.query)

    def listed(records: Records) -> dict[str, object]:
        found = [
            (name, each)
            for name, each in reversed(records.corrections.items())
            if not query or any(query in loose_key(part) for part in (each.text, *each.glosses))
        ]
        found.sort(key=lambda row: row[1].time, reverse=True)
        rows, place = paged(found, asked.page, PAGE_ROWS)
        return {**place, "corrections": [_described(*row) for row in rows]}

    return JSONResponse(await visit.look(listed))


async def _delete(visit: Visit) -> Response:
    await visit.change(lambda studio: uncorrect(studio, visit.name))
    return Response(status_code=204)


async def _download(visit: Visit) -> Response:
    headers = {"Content-Disposition": "attachment"}
    table = await visit.look(as_table)
    return Response(table, headers=headers, media_type="text/tab-separated-values")


ROUTES = [
    route("{language}/sentences", _recent),
    route("{language}/translations", _translate, "POST"),
    route("{language}/corrections", _list),
    route("{language}/corrections", _correct, "POST"),
    route("{language}/corrections/{name}", _delete, "DELETE"),
    route("{language}/phrasebook.tsv", _download),
]
