"""The server, killed and short of disk during a lesson and a studio's session.

Whatever it has acknowledged must be there at its next start.
"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx2
from websockets.exceptions import ConnectionClosed

from renderer.packs.checking import check_pack
from streamer.signs.packs import open_packs
from streamer.transcripts.lessons import lessons_in, read_lesson, transcripts_folder
from tests.benchmarks.faults.disk import PAGE
from tests.renderer.filming import blank_clip
from tests.streamer.serving import Served, wait_for

_KILLS, _ROOMS = 6, (0, 1, 2, 4, 6, 8, 12, 16, 24)  # the second in free pages


class _Session:
    def __init__(self, scratch):
        self.captions, self.kept, self.faults = set(), set(), []
        self._numbers, self._scratch, self._secret = count(), scratch, None

    def say(self, speaker, viewer):
        speaker.send("text", text=(text := f"line {next(self._numbers)}"))
        viewer.until("caption", text=text)
        self.captions.add(text)

    def keep(self, server):
        """Whether there was room."""
        number = next(self._numbers)
        server.call("PATCH", "settings", json={"title": str(number)}).raise_for_status()
        content = blank_clip(self._scratch / "upload.mp4", 9 + number % 20).read_bytes()
        reply = server.call("POST", f"studio/nan/recordings?gloss=G{number}", content=content)
        if reply.is_success:
            address = f"studio/nan/recordings/{reply.json()['id']}"
            reply = server.call("PATCH", address, json={"state": "kept"})
        if reply.is_success:
            self.kept.add(f"G{number}")
        elif reply.status_code != 507:
            self.faults.append(f"HTTP {reply.status_code}: {reply.text}")
        return reply.is_success

    def check(self, server):
        self._secret = self._secret or server.secret
        packs = open_packs("nan", None)
        problems = [p for each in packs for p in check_pack(each.folder, each.manifest, True, _all)]
        shown = {take.names[0] for pack in packs for take in pack.manifest.takes}
        checks = {
            "the links changed": server.secret != self._secret,
            "a caption was lost": self.captions - _transcribed(),
            "a kept recording was lost": self.kept - shown,
            "the pack is damaged": any(problem.kind == "damaged" for problem in problems),
            "a traceback was logged": "Traceback" in server.log(),
        }
        self.faults += [fault for fault, is_so in checks.items() if is_so]


def _all(rounds, _):
    return rounds


def _transcribed():
    lessons = (path for room in transcripts_folder().glob("*") for path in lessons_in(room))
    return {line.text for path in lessons for line in read_lesson(path).lines}


def _until_killed(step, *arguments):
    with suppress(httpx2.TransportError, ConnectionClosed):
        while True:
            step(*arguments)
            time.sleep(0.05)


def try_server(disk, scratch):
    (scratch / "empty").mkdir()
    disk.restore(scratch / "empty")
    session, refusals, left = _Session(scratch), 0, 0
    for number in range(_KILLS + 1):
        with Served("--language", "en", cwd=scratch) as server, ThreadPoolExecutor() as threads:
            server.ready().call("POST", "studio/languages", json={"language": "nan"})
            session.check(server)
            left = max(left, disk.scratch_bytes())
            with server.speak() as speaker, server.watch() as viewer:
                if number < _KILLS:
                    session.keep(server)  # the first takes seconds to load
                    steps = (session.say, speaker, viewer), (session.keep, server)
                    running = [threads.submit(_until_killed, *step) for step in steps]
                    time.sleep(random.uniform(0.2, 1.5))
                    server.process.kill()
                    for each in running:
                        each.result()
                    continue
                for pages in _ROOMS:
                    disk.leave(pages * PAGE)
                    refusals += not session.keep(server)
                    for _ in range(8):
                        session.say(speaker, viewer)
                disk.leave()
                wait_for(lambda: session.captions <= _transcribed())
                if not session.keep(server):
                    session.faults.append("the studio did not go on once there was room")
                session.check(server)
    return _KILLS, refusals, left, session.faults
