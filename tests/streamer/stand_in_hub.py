"""Enough of Hugging Face, on loopback, to serve one real model and to fail in chosen ways."""

import hashlib
import json
import os
import threading
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NAME = "openai/whisper-tiny"
WEIGHTS = "model.safetensors"
COMMIT = "1" * 40


class StandInHub(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = dict(_contents(folder))
        self.requests = []  # each one's path and headers
        self.starts = []  # where each reply with weights began
        self.cuts = []  # offsets at which the next replies with weights break off
        self.refusals = []  # statuses with which the next requests for weights are answered
        self.stall_at = None  # an offset at which the weights wait for `flowing`
        self.stalled, self.flowing = threading.Event(), threading.Event()
        self.ignores_ranges = self.corrupts = self.is_portal = False
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    @property
    def env(self):
        address = f"http://127.0.0.1:{self.server_port}"
        return os.environ | {"HF_ENDPOINT": address, "HF_HUB_OFFLINE": "0", "no_proxy": "*"}

    def close(self):
        self.flowing.set()
        self.shutdown()
        self.server_close()


@cache
def _contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@cache
def _checksum(data):
    return hashlib.sha256(data).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        hub.requests.append((self.path, self.headers))
        with suppress(ConnectionError):
            if hub.is_portal:
                self._reply(200, b"<html>Log in to the school's network</html>")
            elif self.path == f"/api/models/{NAME}":
                siblings = [{"rfilename": name} for name in hub.files]
                about = {"id": NAME, "sha": COMMIT, "siblings": siblings}
                self._reply(200, json.dumps(about).encode())
            elif not self.path.startswith(f"/{NAME}/resolve/"):
                self._reply(401, b"")
            elif name == WEIGHTS and self.command == "GET":
                self._weights(hub, memoryview(hub.files[name]))
            else:
                self._reply(200, hub.files[name])

    do_HEAD = do_GET  # noqa: N815

    def _reply(self, status, body):
        self._begin(status, len(body), {"ETag": _checksum(body), "X-Repo-Commit": COMMIT})
        if self.command == "GET":
            self.wfile.write(body)

    def _weights(self, hub, data):
        if hub.refusals:
            self._reply(hub.refusals.pop(0), b"")
            return
        asked = not hub.ignores_ranges and self.headers["Range"]
        start = int(asked.removeprefix("bytes=").rstrip("-")) if asked else 0
        hub.starts.append(start)
        self._begin(206 if asked else 200, len(data) - start, {})
        if hub.stall_at:
            stall, hub.stall_at = hub.stall_at, None
            self.wfile.write(data[start:stall])
            hub.stalled.set()
            hub.flowing.wait()
            start = stall
        if hub.corrupts:
            self.wfile.write(b"?")
            start += 1
        self.wfile.write(data[start : hub.cuts.pop(0) if hub.cuts else None])

    def _begin(self, status, length, headers):
        self.send_response(status)
        for name, value in {"Content-Length": length, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
