"""A real `handcast serve`, and clients that talk to it as any program would."""

import asyncio
import io
import json
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import av
import httpx2
import numpy as np
from websockets.sync.client import connect

from recognizer.audio import read_blocks

PATIENCE = 90  # seconds; reached only by a failing test
RATE = 16000
SERVE = sys.executable, "-m", "streamer", "serve"


def serve_with(module, **limits):
    """The command with smaller limits, which a test can reach."""
    code = f"import {module}, streamer.cli; vars({module}).update({limits}); streamer.cli.main()"
    return sys.executable, "-c", code, "serve"


class Served:
    def __init__(self, *options, env=None, as_json=True, program=SERVE, cwd=None):
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        command = [*program, "--port", "0", *map(str, options)]
        self.process = subprocess.Popen(
            command + ["--json"] * as_json,
            stdout=subprocess.PIPE,
            stderr=self._log,
            encoding="utf-8",
            env=env,
            cwd=cwd,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self._log.close()

    def ready(self):
        line = self.process.stdout.readline()
        assert line, self.log()
        self.urls = json.loads(line)
        self.port = urlsplit(self.urls["page_url"]).port
        self.room = urlsplit(self.urls.get("viewer_url", "")).path
        self.secret = self.urls["page_url"].partition("#secret=")[2]
        return self

    def call(self, method, path, secret=None, **options):
        """An HTTP request with the first room's secret. A path with no slash before it is its."""
        origin = "{}://{}".format(*urlsplit(self.urls["page_url"]))
        address = origin + (path if path.startswith("/") else f"{self.room}/{path}")
        secret = self.secret if secret is None else secret
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        options = {"headers": headers, "timeout": PATIENCE, "verify": False} | options
        return httpx2.request(method, address, trust_env=False, **options)

    def log(self):
        self._log.seek(0)
        return self._log.read().decode()

    def stop(self, signal):
        """The exit status, and what was printed after the ready line."""
        self.process.send_signal(signal)
        return self.process.wait(PATIENCE), self.process.stdout.read() + self.log()

    def watch(self, query="", **options):
        return client(self.urls["watch_url"] + query, **options)

    def speak(self, **options):
        return client(self.urls["speak_url"], **options)

    def status(self, **options):
        return client(self.urls["speak_url"].replace("/speak?", "/status?"), **options)

    @contextmanager
    def stalled_viewer(self):
        """A viewer that stops reading after its first message."""
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", self.port))
        with self.watch(sock=narrow, max_queue=1, close_timeout=0, ping_interval=None) as viewer:
            yield viewer


class Client:
    def __init__(self, connection):
        self.socket = connection
        self.received = []  # bytes and events, in order

    def send(self, kind, /, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def send_speech(self, pcm, rate=RATE, channels=1, piece=3201):
        self.send("audio", rate=rate, channels=channels)
        for start in range(0, len(pcm), piece):
            self.socket.send(pcm[start : start + piece])

    def next(self):
        message = self.socket.recv(PATIENCE)
        self.received.append(message if isinstance(message, bytes) else json.loads(message))
        return self.received[-1]

    def until(self, kind, /, **fields):
        while not _matches(message := self.next(), kind, fields):
            pass
        return message

    def events(self, kind, /, **fields):
        return [message for message in self.received if _matches(message, kind, fields)]

    def frames(self):
        video = b"".join(message for message in self.received if isinstance(message, bytes))
        with av.open(io.BytesIO(video)) as container:
            return list(container.decode(video=0))


def _matches(message, kind, fields):
    return isinstance(message, dict) and ({"type": kind} | fields).items() <= message.items()


@contextmanager
def client(url, max_queue=None, **options):
    if context := options.get("ssl"):
        # This client reads in a thread, where TLS 1.3's late tickets can collide with its request.
        context.maximum_version = ssl.TLSVersion.TLSv1_2
    with connect(url, proxy=None, open_timeout=PATIENCE, max_queue=max_queue, **options) as opened:
        yield Client(opened)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return result


def joined_words(folder, words, rate=RATE):
    """16-bit PCM of recorded words in a row, with no silence after the last."""
    rows = (folder / "transcripts.tsv").read_text(encoding="utf-8").splitlines()
    files = {row.split("\t")[-1]: folder / row.split("\t")[0] for row in rows}
    parts = [np.zeros(rate // 2)]
    for word in words:
        samples = np.concatenate([block.at(rate) for block in read_blocks(files[word])])
        loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
        parts.append(samples[max(0, loud[0] - rate // 20) : loud[-1] + rate // 20])
    return (np.concatenate(parts) * 0.7 * 32767).astype("<i2").tobytes()


class QueuedViewer:
    """A viewer of a room in this process."""

    def __init__(self):
        self._messages = asyncio.Queue()
        self.get = self._messages.get

    def put(self, packet):
        for message in packet.messages:
            self._messages.put_nowait(message)


@contextmanager
def watching(audience, **options):
    with audience.admit(viewer := QueuedViewer(), **options):
        yield viewer
