"""Rows of a name, a limit, words of its refusal, and what a server says to a request of a size."""

from contextlib import ExitStack, suppress
from pathlib import Path

import httpx2
from websockets.exceptions import ConnectionClosed

from recognizer.glossary import MAX_TERMS
from renderer.packs.pack import MAX_SECONDS
from streamer import protocol, room_records
from streamer.learn import limits as learning
from streamer.studio import limits as studio
from streamer.web.requests import MAX_BODY_BYTES
from streamer.web.speaking import MAX_SPEAKERS
from tests.benchmarks.limits.inputs import video

_MEGABYTE = bytes(2**20)
_RECORDINGS = "studio/en/recordings?gloss=A"


def _call(server, method, path, **body):
    """A refusal that comes while the body is being sent may be lost in the reset."""
    try:
        reply = server.call(method, path, **body)
    except httpx2.TransportError as error:
        return repr(error)
    return f"HTTP {reply.status_code} {reply.text[:200]}"


def _json(path, field, make=lambda size: "a" * size, method="POST"):
    return lambda server, size: _call(server, method, path, json={field: make(size)})


def _zeros(size):
    for start in range(0, size, len(_MEGABYTE)):
        yield _MEGABYTE[: size - start]


def _body(path, bytes_a_unit=1):
    """Its length is not declared. Python's client reads no reply before it has sent all."""
    return lambda server, size: _call(
        server, "POST", path, content=_zeros(min(size * bytes_a_unit, 2**30))
    )


def _film(is_large=False):
    def send(server, size):
        made = video(1, size) if is_large else video(size)
        return _call(server, "POST", _RECORDINGS, content=Path(made).read_bytes())

    return send


def _message(socket, send):
    def ask(server, size):
        with getattr(server, socket)() as peer:
            with suppress(ConnectionClosed):
                send(peer, size)
            try:
                return peer.until("error")["message"]
            except ConnectionClosed:
                return "reset at the limit"

    return ask


def _speakers(server, count):
    with ExitStack() as held:
        for _ in range(MAX_SPEAKERS):
            held.enter_context(server.speak()).socket.ping().wait()
        for _ in range(count - MAX_SPEAKERS):
            with server.speak() as further:
                said = further.until("error")["message"]
        return said


def _terms(count):
    return "\n".join(f"t{number}" for number in range(count))


# fmt: off
REQUESTS = [
    ("socket: text", protocol.MAX_TEXT_CHARACTERS, "limit",
     _message("speak", lambda peer, n: peer.send("text", text="a" * n))),
    ("socket: JSON", protocol.MAX_JSON_BYTES, "limit",
     _message("speak", lambda peer, n: peer.socket.send(" " * n))),
    ("socket: audio", protocol.MAX_AUDIO_BYTES, "limit",
     _message("speak", lambda peer, n: peer.socket.send(_zeros(n)))),
    ("socket: question", protocol.MAX_QUESTION_CHARACTERS, "500",
     _message("watch", lambda peer, n: peer.send("feedback", kind="question", text="a" * n))),
    ("socket: speakers", MAX_SPEAKERS, "speakers", _speakers),
    ("request: body", MAX_BODY_BYTES, "HTTP 413", _body("/rooms")),
    ("request: title", room_records.MAX_TITLE_CHARACTERS, "HTTP 400", _json("/rooms", "title")),
    ("request: glossary", room_records.MAX_GLOSSARY_CHARACTERS, "HTTP 4",
     _json("settings", "glossary", method="PATCH")),
    ("request: terms", MAX_TERMS, "HTTP 4", _json("settings", "glossary", _terms, "PATCH")),
    ("learning: text", learning.TEXT_CHARACTERS, "HTTP 400", _json("learn/translations", "text")),
    ("learning: search", learning.QUERY_CHARACTERS, "HTTP 400", _json("learn/dictionary", "query")),
    ("learning: speech", learning.SPEECH_SECONDS, "HTTP 413",
     _body("learn/speech?rate=16000", 32000)),
    ("studio: upload", studio.UPLOAD_BYTES, "HTTP 413", _body(_RECORDINGS)),
    ("studio: length", MAX_SECONDS, "HTTP 413", _film()),
    ("studio: pixels", studio.PIXELS, "HTTP 41", _film(is_large=True)),
    ("studio: signs", studio.SIGNS, "HTTP 400",
     lambda server, n: _call(server, "POST", _RECORDINGS + "&gloss=A" * (n - 1))),
    ("studio: gloss", studio.GLOSS_CHARACTERS, "HTTP 400", _json("studio/en/examples", "gloss")),
    ("studio: text", studio.TEXT_CHARACTERS, "HTTP 400", _json("studio/en/translations", "text")),
    ("studio: plan", studio.PLAN_CHARACTERS, "HTTP 4", _json("studio/en/plan", "text")),
    ("studio: speech", studio.SPEECH_SECONDS, "HTTP 413",
     _body("studio/en/speech?text=a&rate=16000", 32000)),
]
# fmt: on
