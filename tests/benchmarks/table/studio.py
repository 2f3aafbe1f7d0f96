"""The studio's requests, in a classroom whose studio already holds corrections and takes."""

from functools import cache
from itertools import count as counting

from tests.benchmarks.table.bench import CLIPS, LESSONS
from tests.benchmarks.table.pages import page_load
from tests.benchmarks.table.requests import body, request, sound, text
from tests.benchmarks.table.rows import Row
from tests.renderer.filming import decode, write_clip

_CORRECTIONS, _TAKES = 10, 2
_purposes = counting()  # the same upload twice would be answered from the first


def _ask(bench, method, path, **options):
    return bench.classroom.ask(method, f"studio/zh{path}", **options).json()


def _correction(bench, characters=20):
    said = bench.inputs.text(characters, next(_purposes))
    return {"json": {"text": said, "glosses": list(filter(str.isalpha, said)), "confirmed": True}}


def _take(bench, _=None):
    pcm, word = bench.inputs.recordings("zh-words", 1, next(_purposes))[0]
    return {"content": pcm + bytes(2 * next(_purposes)), "params": {"text": word}}


def _film(bench, signs):
    """Dictionary clips in a row, at twice their pace, so that ten are within the limit."""
    clips = bench.inputs.clips(signs, next(_purposes))
    images = (image for path, _ in clips for image in decode(path)[::2])
    content = write_clip(bench.inputs.path("a.mp4"), images).read_bytes()
    return {"content": content, "params": {"gloss": [gloss for _, gloss in clips]}}


@cache
def _stock(bench):
    for _ in range(_CORRECTIONS * bench.scale):
        _ask(bench, "POST", "/corrections", **_correction(bench))
    return [_ask(bench, "POST", "/speech", **_take(bench)) for _ in range(_TAKES * bench.scale)]


def _draft(bench, signs):
    """The one that the row for uploading made, if that has run."""
    drafts = _ask(bench, "GET", "/recordings")["recordings"]
    return drafts[0] if drafts else _ask(bench, "POST", "/recordings", **_film(bench, signs))


def _of_draft(**json):
    def prepare(bench, signs):
        return {"fields": {"id": _draft(bench, signs)["id"]}} | ({"json": json} if json else {})

    return prepare


def _preview(bench, signs):
    draft = _draft(bench, signs)
    glosses = [sign["gloss"] for sign in draft["signs"]]
    return {"json": {"recording": draft["id"], "glosses": glosses}}


def _entry(bench, _):
    return _ask(bench, "POST", "/signs", json={"page": 3})["entries"][0]


def _verdict(bench, count):
    entry = _entry(bench, count)
    return {"json": {"name": entry["name"], "key": entry["key"], "verdict": "approved"}}


def _corrected(bench, _):
    return {"fields": {"id": _ask(bench, "POST", "/corrections", **_correction(bench))["id"]}}


def _last_step(bench, _):
    return {"json": {"step": _ask(bench, "GET", "")["undo"]["step"]}}


def _spoken(bench, _):
    return {"fields": {"id": _stock(bench)[0]["id"]}}


def _empty_bin(bench, _):
    for take in _stock(bench):
        _ask(bench, "PATCH", f"/speech/{take['id']}", json={"is_deleted": True})
    command = "studio", "empty-bin", "--yes", "--language", "zh"
    return bench.handcast(*command, HANDCAST_HOME=bench.classroom.home)


def _request(line, size="", prepare=lambda bench, count: {}, note=""):
    def stocked(bench, count):
        _stock(bench)
        bench.classroom.hearing()
        return prepare(bench, count)

    return request("studio", line.replace(" ", " studio/"), size, stocked, note)


_HELD, _SPOKEN, _CLIPS = f"{_CORRECTIONS} corrections", f"{_TAKES} takes", f"{CLIPS} clips"
_SIGNS = "1 signs"
# fmt: off
ROWS = [
    _request("GET languages"),
    _request("POST languages", prepare=body(language="nan")),
    _request("GET zh", _HELD),
    _request("PATCH zh", _HELD, body(credit="Our school")),
    _request("POST zh/undo", _HELD, _last_step),
    _request("POST zh/plan", f"{LESSONS} lessons", body(), "first use"),
    _request("POST zh/plan", f"{LESSONS} lessons", body(), "again"),
    page_load("studio", "studio"),
    _request("POST zh/plan", "500 characters", body(text=text("plan")), "a text"),
    _request("POST zh/examples", _HELD, body(gloss="學校")),
    _request("POST zh/recordings", _SIGNS, _film),
    _request("GET zh/recordings", _SIGNS, _of_draft()),
    _request("GET zh/recordings/{id}", _SIGNS, _of_draft()),
    _request("GET zh/recordings/{id}/video", _SIGNS, _of_draft()),
    _request("GET zh/recordings/{id}/original", _SIGNS, _of_draft()),
    _request("POST zh/preview", _SIGNS, _preview),
    _request("PATCH zh/recordings/{id}", _SIGNS, _of_draft(state="kept"), "keep"),
    _request("POST zh/signs", _CLIPS, body()),
    _request("POST zh/signs/video", "", lambda b, n: {"json": {"name": _entry(b, n)["name"]}}),
    _request("POST zh/signs/verdict", _CLIPS, _verdict),
    _request("GET zh/sentences", f"{LESSONS} lessons"),
    _request("POST zh/translations", "20 characters", body(text=text("studio"))),
    _request("POST zh/corrections", "15 characters", _correction),
    _request("GET zh/corrections", _HELD),
    _request("DELETE zh/corrections/{id}", _HELD, _corrected),
    _request("GET zh/phrasebook.tsv", _HELD),
    _request("GET zh/speech", _SPOKEN),
    _request("POST zh/speech", _SPOKEN, _take),
    _request("GET zh/speech/{id}/audio", "", _spoken),
    _request("POST zh/speech/trial", "1 s", sound),
    _request("PATCH zh/speech/{id}", _SPOKEN,
             lambda bench, count: _spoken(bench, count) | {"json": {"is_deleted": True}}),
    Row("studio empty-bin", _SPOKEN, _empty_bin),
]
# fmt: on
