"""Both publishers' sites on loopback, serving the shared data and failing in chosen ways."""

import csv
import json
import threading
import time
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain, repeat
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.shared_data import shared

ROWS_A_PASSAGE = 20


class Request(NamedTuple):
    what: str  # such as "list 4 1", "entry 12", "clip video/a/a_lot" or "passage p3"
    time: float
    agent: str


class Reply(NamedTuple):
    body: bytes = b""
    status: int = 200
    headers: tuple = ()
    cut: int = 0  # bytes that are announced and never sent
    drip: float = 0  # seconds between the body's bytes
    drips_headers: bool = False


def as_json(value):
    return Reply(json.dumps(value).encode())


def records(rows, total=None):
    return as_json({"Record": rows or None, "Total": len(rows) if total is None else total})


@cache
def all_entries():
    with shared("signs/tsl-entries.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def names_of(entry):
    return [entry["name"], *filter(None, entry["aliases"].split("|"))]


def video_of(clip):
    return shared("signs/tsl-video") / f"{clip.rpartition('/')[2]}.mp4"


@cache
def pairs_of(corpus):
    lines = shared(f"text/{corpus}/train.tsv").read_text("utf-8").splitlines()
    return [(text, glosses.split()) for text, glosses in (line.split("\t") for line in lines)]


class StandIn(ThreadingHTTPServer):
    """`entries` are rows of the dictionary, and `pairs` and `examples` say how many to serve."""

    def __init__(self, entries, pairs, examples, page_size=200):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.entries = {entry["id"]: dict(entry) for entry in entries}
        self.pairs = pairs_of("tsl-ministry")[:pairs]
        self.examples = pairs_of("tsl-dictionary")[:examples]
        self.page_size = page_size
        self.requests = []
        self.faults = {}  # the first words of a request -> what its next replies are
        self.address = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def options(self):
        addresses = ["--dictionary-url", self.address, "--corpus-url", f"{self.address}/api"]
        return [*addresses, "--pause", "0"]

    def fail(self, what, *replies, always=None):
        """A reply may be a function, which is called when the request arrives."""
        self.faults[what] = chain(replies, repeat(always))

    def asked(self, kind=""):
        return [request.what for request in self.requests if request.what.startswith(kind)]

    def answer(self, what):
        for start, replies in self.faults.items():
            if f"{what} ".startswith(f"{start} ") and (fault := next(replies)):
                return fault() if callable(fault) else fault
        kind, _, rest = what.partition(" ")
        return getattr(self, f"_{kind}")(rest)

    def _list(self, place):
        strokes, page = place.split()
        rows = [
            {"id": int(number), "name": name}
            for number, entry in self.entries.items()
            if (entry["strokes"] or "1") == strokes
            for name in names_of(entry)
        ]
        return records(rows[(int(page) - 1) * self.page_size :][: self.page_size], len(rows))

    def _entry(self, number):
        entry = self.entries[number]
        return records([{key: entry[key] for key in ("name", "clip", "description")}])

    def _sentences(self, number):
        """Each is given under two signs, with a variant's letter and a clause mark."""
        at, step = list(self.entries).index(number), len(self.entries)
        return records(
            [
                {"translation": text, "gloss": f"{first}_A//{'/'.join(rest)}。", "clip": "s/1"}
                for text, (first, *rest) in self.examples[at::step] + self.examples[at + 1 :: step]
            ]
        )

    def _clip(self, clip):
        path = video_of(clip)
        return Reply(path.read_bytes()) if path.exists() else Reply(status=404)

    def _passages(self, _):
        starts = range(0, len(self.pairs), ROWS_A_PASSAGE)
        return as_json({"data": [{"uuid": f"p{start}"} for start in starts]})

    def _passage(self, uuid):
        rows = [
            {
                "ID": uuid,
                "TID": n,
                "Text": text,
                "Hand": [*signs, "。"] if n % 2 else " ".join(signs),
            }
            for n, (text, signs) in enumerate(self.pairs[int(uuid[1:]) :][:ROWS_A_PASSAGE])
        ]
        return as_json({"data": {"apiData": rows}})

    def _unknown(self, _):
        return Reply(status=404)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        match url.path, query:
            case "/api/pinSearch", {"lang": "zh", "field": "stroke", "pageSize": "200"}:
                self._serve(f"list {query['value']} {query['page']}")
            case "/api/querySearch", {"lang": "zh", "id": number}:
                self._serve(f"entry {number}")
            case "/api/sentence", {"lang": "zh", "id": number}:
                self._serve(f"sentences {number}")
            case path, _ if path.endswith(".mp4"):
                self._serve(f"clip {unquote(path)[1:-4]}")
            case _:
                self._serve(f"unknown {self.path}")

    def do_POST(self):
        match self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"]))):
            case "/api/corpus/getCorpusList", {"category": "1", "theme": "LE"}:
                self._serve("passages")
            case "/api/corpus/findCorpusDetailByUuid", {"uuid": uuid}:
                self._serve(f"passage {uuid}")
            case _:
                self._serve(f"unknown {self.path}")

    def _serve(self, what):
        self.server.requests.append(Request(what, time.monotonic(), self.headers["User-Agent"]))
        reply = self.server.answer(what)
        headers = [("Content-Length", len(reply.body)), *reply.headers]
        lines = [f"HTTP/1.1 {reply.status} Status", *(f"{k}: {v}" for k, v in headers), "", ""]
        self._send("\r\n".join(lines).encode(), reply.drip * reply.drips_headers)
        self._send(reply.body[: len(reply.body) - reply.cut], reply.drip)
        self.close_connection = reply.cut > 0

    def _send(self, data, drip):
        for part in (data[at : at + 1] for at in range(len(data))) if drip else [data]:
            self.wfile.write(part)
            time.sleep(drip)
