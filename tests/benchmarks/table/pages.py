"""Page loads in Chromium, and the requests of the viewer, the presenter, Learn and the kiosk."""

import shutil
from functools import cache

from playwright.sync_api import sync_playwright

from tests.benchmarks.measuring import call_measured
from tests.benchmarks.table.bench import BUTTONS, CLIPS, LESSONS, LINES
from tests.benchmarks.table.requests import body, own_size, request, sound, text
from tests.benchmarks.table.rows import Row
from tests.chromium import launch

_LAST_REPLY = "Math.max(...performance.getEntries().map(entry => entry.responseEnd ?? 0)) / 1000"


@cache
def _browser(stack):
    playwright = stack.enter_context(sync_playwright())
    browser = launch(playwright.chromium)
    browser.new_page().goto("data:text/html,warm")
    return browser


def page_load(name, path, query=""):
    """With an empty cache. The wall time is the browser's, until the last reply has arrived."""

    def measure(bench, _):
        server = bench.kiosk if path == "kiosk" else bench.classroom
        page_url = f"http://127.0.0.1:{server.port}{server.room}/{path}".rstrip("/")
        address = f"{page_url}{query}#secret={server.secret}"
        with _browser(bench.stack).new_page() as page:
            cost, reply = call_measured(
                server.process.pid, lambda: page.goto(address, wait_until="networkidle")
            )
            assert reply.ok
            return cost._replace(wall=page.evaluate(_LAST_REPLY))

    return Row(f"{name}: loading the page", own_size(name), measure, route=("GET", path))


def _new_room(bench, _):
    return {"fields": {"room": bench.classroom.ask("POST", "/rooms", json={}).json()["name"]}}


def _glossary(bench, count):
    """For another room, so that the first goes on hearing without it."""
    room = bench.classroom.ask("POST", "/rooms", json={}).json()
    secret = room["speak_url"].partition("secret=")[2]
    return {
        "fields": {"room": room["name"]},
        "headers": {"Authorization": f"Bearer {secret}"},
        "json": {"glossary": "\n".join(bench.inputs.terms(count))},
    }


def _lesson(bench, lines):
    shutil.copy(bench.inputs.lesson(lines), bench.classroom.lessons / "2026-01-01.jsonl")
    return {"fields": {"lesson": "2026-01-01"}}


def _recorded(inputs, count):
    return inputs.clips(count)[0][1]


def _english(inputs, count):
    return " ".join(inputs.sentences(count, "en"))[:count]


def _outcome(staff):
    while (event := staff.next())["type"] != "rejected" and not event.get("pending"):
        pass
    return event.get("pending")


def _pending(action, **fields):
    """A sentence that the kiosk has heard, and that waits for its staff."""

    def prepare(bench, count):
        with bench.kiosk.status() as staff, bench.kiosk.speak() as speaker:
            waiting = staff.until("counter")["pending"]
            for pcm, _ in bench.inputs.recordings("en-coffee", 5, action):
                if not waiting:  # else the last order was turned away
                    speaker.send_speech(pcm)
                    speaker.send("end")
                    waiting = _outcome(staff)
        sentence = waiting[0]["sentence"]
        return body(action=action, sentence=sentence, **fields)(bench, count)

    return prepare


def _kiosk(side, action, size="", **fields):
    def prepare(bench, count):
        """In a new visit, so that no earlier row is still being signed."""
        bench.kiosk.ask("POST", "kiosk/staff", json={"action": "reset"})
        if action in {"replay", "reset"}:
            with bench.kiosk.watch() as visitor:
                bench.kiosk.ask("POST", "kiosk/staff", json={"action": "say", "text": "Yes"})
                visitor.until("sign")
        return body(action=action, **fields)(bench, count)

    return request("kiosk", f"POST kiosk/{side}", size, prepare, action)


_CLIPS, _BUTTONS = f"{CLIPS} clips", f"{BUTTONS} buttons"
# fmt: off
ROWS = [
    page_load("viewer", ""),
    page_load("embedded viewer", "embed"),
    request("viewer", "GET about"),
    request("viewer", "GET /font"),
    request("operator", "GET /health"),
    request("operator", "GET /metrics"),
    page_load("presenter", "present"),
    request("presenter", "GET qr.svg"),
    request("presenter", "GET settings"),
    request("presenter", "GET speech"),
    request("presenter", "POST speech"),
    request("presenter", "GET microphone"),
    request("presenter", "PATCH microphone", prepare=body(device=None)),
    request("presenter", "GET transcripts", f"{LESSONS} lessons"),
    request("presenter", "GET transcripts/{lesson}.srt", f"{LINES} sentences", _lesson),
    request("presenter", "DELETE transcripts/{lesson}", f"{LINES} sentences", _lesson),
    request("presenter", "POST /rooms", prepare=body()),
    request("presenter", "POST /rooms", prepare=body(language="en"), note="another language"),
    request("presenter", "PATCH /rooms/{room}/settings", "100 terms", _glossary),
    request("presenter", "GET /rooms"),
    request("presenter", "DELETE /rooms/{room}", prepare=_new_room),
    page_load("learn", "learn"),
    request("learn", "GET learn/about"),
    request("learn", "POST learn/translations", "15 characters", body(text=text("translations"))),
    request("learn", "POST learn/video", "5 characters", body(text=text("video"))),
    request("learn", "POST learn/dictionary", _CLIPS, body(query="學")),
    request("learn", "POST learn/dictionary/video", _CLIPS, body(name=_recorded)),
    request("learn", "POST learn/speech", "1 s", sound),
    page_load("kiosk, staff", "kiosk"),
    page_load("kiosk, visitor", "kiosk", "?side=visitor"),
    request("kiosk", "GET kiosk/staff", _BUTTONS),
    request("kiosk", "GET kiosk/visitor", _BUTTONS),
    _kiosk("staff", "say", "20 characters", text=_english),
    _kiosk("staff", "button", _BUTTONS, button=0),
    request("kiosk", "POST kiosk/staff", prepare=_pending("accept"), note="accept"),
    request("kiosk", "POST kiosk/staff", "20 characters", _pending("correct", text=_english),
            "correct"),
    request("kiosk", "POST kiosk/staff", prepare=_pending("discard"), note="discard"),
    _kiosk("visitor", "reply", "20 characters", text=_english),
    _kiosk("visitor", "replay"),
    _kiosk("visitor", "interpreter"),
    _kiosk("visitor", "stay"),
    _kiosk("staff", "acknowledge"),
    _kiosk("staff", "reset", _BUTTONS),
]
# fmt: on
