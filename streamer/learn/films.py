"""A learner's video: the file that `handcast sign` would write, made once for all who ask."""

import asyncio
import logging
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from renderer.canvas import FPS, frames_in
from renderer.errors import RendererError
from renderer.lexicon import Lexicon
from renderer.timeline import plan
from streamer.exports.signed import write_mp4
from streamer.lanes import Job, Lane
from streamer.learn import limits
from streamer.textfiles import printable
from translator.utterance import Utterance

_CHUNK_BYTES = 2**16
_NAME_CHARACTERS = 48  # with four bytes for each, any disk takes the name
_LOOK_ALIKES = str.maketrans('\\/:*?"<>|%~', "＼／：＊？＂＜＞｜％～")

log = logging.getLogger(__name__)

_Subject = tuple[Utterance, Lexicon]


@dataclass(frozen=True, slots=True)
class Film:
    data: bytes
    signs: list[tuple[int, int]]  # each one's first frame, and the frame after its last


@dataclass(slots=True)
class _Order:
    making: asyncio.Task[Film]
    waiting: int = 0


class Films:
    """Keeps the latest in memory for a while. Overflow forgets the oldest."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._orders: dict[_Subject, _Order] = {}
        self._kept: dict[_Subject, tuple[Film, asyncio.TimerHandle]] = {}

    async def of(self, utterance: Utterance, lexicon: Lexicon) -> Film:
        """A class that types one sentence takes one place in the lane, until the last has left."""
        subject = utterance, lexicon
        if subject in self._kept:
            return self._kept[subject][0]
        if subject not in self._orders:
            self._orders[subject] = _Order(asyncio.create_task(self._make(subject)))
        order = self._orders[subject]
        order.waiting += 1
        try:
            await asyncio.wait([order.making])
            return order.making.result()
        finally:
            order.waiting -= 1
            if not order.waiting:
                self._orders.pop(subject).making.cancel()

    async def _make(self, subject: _Subject) -> Film:
        film = await self._lane.run(partial(_film, *subject))
        expiry = asyncio.get_running_loop().call_later(limits.CACHE_SECONDS, self._forget, subject)
        self._kept[subject] = film, expiry
        while sum(len(kept.data) for kept, _ in self._kept.values()) > limits.CACHE_BYTES:
            self._forget(next(iter(self._kept)))
        return film

    def _forget(self, subject: _Subject) -> None:
        self._kept.pop(subject)[1].cancel()


def film_response(film: Film, text: str) -> Response:
    async def chunks() -> AsyncIterator[bytes]:  # or each slow reader would hold a copy
        for start in range(0, len(film.data), _CHUNK_BYTES):
            yield film.data[start : start + _CHUNK_BYTES]

    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file_name(text))}",
        "Content-Length": str(len(film.data)),
        "Sign-Frames": ",".join(f"{first}-{stop}" for first, stop in film.signs),
    }
    return StreamingResponse(chunks(), headers=headers, media_type="video/mp4")


def file_name(text: str) -> str:
    """The prefix keeps it from being hidden, an option, or one of Windows's devices."""
    words = printable(text).translate(_LOOK_ALIKES)
    words = words if len(words) <= _NAME_CHARACTERS else words[: _NAME_CHARACTERS - 1] + "…"
    return f"Handcast {words}".rstrip(". ") + ".mp4"


def _film(utterance: Utterance, lexicon: Lexicon, job: Job) -> Film:
    try:
        timeline = plan([utterance], lexicon)
        if timeline.frames > frames_in(limits.VIDEO_SECONDS):
            cause = f"the video would last {timeline.frames / FPS:.0f} s"
            raise HTTPException(413, f"{cause}; the limit is {limits.VIDEO_SECONDS} s")
        with _passing_file() as path:
            write_mp4(path, timeline, [utterance], job.steps)
            data = path.read_bytes()
    except (RendererError, OSError) as error:
        log.warning("%s", error)  # it names the server's files, which are not the visitor's affair
        raise HTTPException(500, "the video could not be made; the server's log says why") from None
    return Film(data, [(round(s.start * FPS), round(s.end * FPS)) for s in timeline.signs])


@contextmanager
def _passing_file() -> Iterator[Path]:
    """FFmpeg needs a name by which to read back what it wrote. On Linux no disk is touched."""
    if sys.platform == "linux":
        with os.fdopen(os.memfd_create("film"), "rb") as memory:
            yield Path(f"/proc/self/fd/{memory.fileno()}")
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder) / "film.mp4"
