"""A thousand viewers of one room: python -m tests.benchmarks.crowd [--signs PACK] [--seconds 120]

The room takes down real Mandarin at its own pace. The viewers share the machine with it.
"""

import argparse
import asyncio
import resource
import threading
import time
import zlib
from collections import Counter, defaultdict
from itertools import cycle
from urllib.parse import urlsplit

import numpy as np

from tests.benchmarks.serving import cpu_seconds, megabytes, scratch_home, send_live, spoken
from tests.streamer.serving import RATE, Served

HANDSHAKE = (
    "GET {0.path} HTTP/1.1\r\nHost: {0.netloc}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: {1}\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_TEXT, _BINARY, _PING, _PONG = 1, 2, 9, 10


class Viewer(asyncio.Protocol):
    """Reads frames by hand, since a thousand of a library's clients would measure the library."""

    def __init__(self, url):
        self._url, self._unread, self._is_open = url, b"", False
        self.signs, self.checksum, self.videos = {}, 0, []
        self.bytes_by_second, self.began = Counter(), time.monotonic()

    def connection_made(self, transport):
        self.transport = transport
        transport.write(HANDSHAKE.format(self._url, "A" * 22 + "==").encode())

    def data_received(self, data):
        now, unread = time.monotonic(), self._unread + data
        self.bytes_by_second[int(now)] += len(data)
        if not self._is_open:
            _, self._is_open, unread = unread.partition(b"\r\n\r\n")
        while len(unread) >= 2:
            extra = {126: 2, 127: 8}.get(unread[1], 0)
            end = 2 + extra + (int.from_bytes(unread[2 : 2 + extra]) if extra else unread[1])
            if len(unread) < end:
                break
            self._take(unread[0] & 15, unread[2 + extra : end], now)
            unread = unread[end:]
        self._unread = unread

    def _take(self, kind, body, now):
        if kind == _PING:
            self.transport.write(bytes([128 | _PONG, 128 | len(body), 0, 0, 0, 0]) + body)
            return
        self.checksum = zlib.crc32(body, self.checksum)
        if kind == _TEXT and body.startswith(b'{"type": "sign"'):
            self.signs[zlib.crc32(body)] = now
        elif kind == _BINARY and len(self.videos) < 2:  # the second is the first with pictures
            self.videos.append(now - self.began)

    def kilobits(self, window=10):
        counts = self.bytes_by_second
        return max(sum(counts[at + n] for n in range(window)) for at in counts) / window / 125


def talk(served, seconds):
    with served.speak() as speaker:
        speaker.send("audio", rate=RATE, channels=1)
        until = time.monotonic() + seconds
        for pcm, _ in cycle(spoken("zh")):
            if time.monotonic() > until:
                break
            send_live(speaker, pcm)


async def measure(served, count, seconds):
    loop, url = asyncio.get_running_loop(), urlsplit(served.urls["watch_url"])

    async def join():
        return (await loop.create_connection(lambda: Viewer(url), url.hostname, url.port))[1]

    began = time.monotonic()
    crowd = await asyncio.gather(*(join() for _ in range(count)))
    while not all(viewer.videos for viewer in crowd):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    print(f"{count} viewers joined at once in {time.monotonic() - began:.1f} s")
    with served.stalled_viewer():
        cpu, own, began = cpu_seconds(served), time.process_time(), time.monotonic()
        talking = threading.Thread(target=talk, args=(served, seconds))
        talking.start()
        waits, known = [], 0
        while talking.is_alive():
            await asyncio.sleep(1.3)
            if known < (known := len(crowd[0].signs)):  # so the signer is signing
                late = await join()
                await asyncio.sleep(1.1)
                waits.append(late.videos[1] if late.videos[1:] else np.inf)
                late.transport.abort()
        cores = np.array([cpu_seconds(served) - cpu, time.process_time() - own])
        cores /= time.monotonic() - began
        while known < (known := crowd[0].bytes_by_second.total()):  # noqa: ASYNC110
            await asyncio.sleep(3)
        present = served.call("GET", "/metrics").text.split("\nhandcast_viewers ")[1].split()[0]
    report(crowd, waits)
    print(f"the stalled viewer was {'dropped' if float(present) == count else 'kept'}")
    print(f"cores: server {cores[0]:.2f}, viewers {cores[1]:.2f}; {megabytes(served):.0f} MB")


def report(crowd, waits):
    arrivals = defaultdict(list)
    for viewer in crowd:
        for sign, moment in viewer.signs.items():
            arrivals[sign].append(moment)
    spreads = [1000 * (max(moments) - min(moments)) for moments in arrivals.values()]
    whole = sum(len(viewer.signs) == len(arrivals) for viewer in crowd)
    streams = len({viewer.checksum for viewer in crowd})
    print(f"{whole} viewers got all {len(arrivals)} signs; distinct streams: {streams}")
    print(f"first viewer to last: median {np.median(spreads):.0f} ms, worst {max(spreads):.0f} ms")
    print(f"the busiest 10 s: {max(viewer.kilobits() for viewer in crowd):.0f} kbit/s")
    print(f"{len(waits)} late viewers had video within {1000 * max(waits):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--signs", help="a pack; by default, the built-in signs")
    parser.add_argument("--viewers", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=120)
    asked = parser.parse_args()
    options = ["--whisper", "small", *(["--signs", asked.signs] if asked.signs else [])]
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, most))  # as the server meets it on a desktop
    with scratch_home(), Served(*options) as served:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        asyncio.run(measure(served.ready(), asked.viewers, asked.seconds))
        print(served.log(), end="")


if __name__ == "__main__":
    main()
