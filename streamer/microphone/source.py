"""A microphone as a source of speech. One that is lost is reported and opened again."""

import asyncio
import logging
import math
from collections import deque
from contextlib import ExitStack, suppress
from time import monotonic
from typing import Any, NamedTuple

from recognizer.audio import PcmDecoder
from streamer.errors import StreamerError
from streamer.microphone.devices import close_input, open_input
from streamer.room import Room
from streamer.speaker import Speaker

MAX_QUEUED_BLOCKS = 1000  # 30 s
_LOST_AFTER_SECONDS = 5.0  # some drivers just fall silent; real silence still comes as samples
_REOPEN_SECONDS = 1.0
_REPORT_EVERY_SECONDS = 10.0

log = logging.getLogger(__name__)


class Taken(NamedTuple):
    pcm: bytes  # empty if none comes
    overflowed: bool = False  # some was lost since the last
    muted: bool = False  # when it was captured: a busy recogniser gets to it later


class Capture:
    """Blocks on their way from PortAudio's thread, which cannot be made to wait.

    Overflow drops the oldest block, and `take` says so.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._blocks: deque[tuple[bytes, bool]] = deque(maxlen=MAX_QUEUED_BLOCKS)
        self._changed = asyncio.Event()
        self._overflowed = False

    def put(self, block: bytes, after_gap: bool = False, muted: bool = False) -> None:
        self._loop.call_soon_threadsafe(self._append, block, after_gap, muted)

    def finish(self) -> None:
        self._loop.call_soon_threadsafe(self._changed.set)

    async def take(self) -> Taken:
        """What is waiting, up to where the mute button was pressed or released."""
        if not self._blocks:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOST_AFTER_SECONDS):
                    await self._changed.wait()
        self._changed.clear()
        muted, blocks = bool(self._blocks) and self._blocks[0][1], []
        while self._blocks and self._blocks[0][1] == muted:
            blocks.append(self._blocks.popleft()[0])
        overflowed, self._overflowed = self._overflowed, False
        return Taken(b"".join(blocks), overflowed, muted)

    def _append(self, block: bytes, after_gap: bool, muted: bool) -> None:
        self._overflowed |= after_gap or len(self._blocks) == MAX_QUEUED_BLOCKS
        self._blocks.append((block, muted))
        self._changed.set()


class Microphone:
    def __init__(self, device: str, waits: bool = False) -> None:
        """`device` is a number, part of a name, or empty for the system's default.

        One that is absent is refused, unless this `waits` for it to be plugged in.
        """
        self._device: int | str | None = int(device) if device.isdecimal() else device or None
        self._capture: Capture | None = None
        self._stream: Any = None
        self.name = device or "default"
        self.muted = self.is_lost = False
        self.level = 0.0  # the latest peak, as a share of full scale
        try:
            self._open()
        except StreamerError as error:
            if not waits:
                raise
            log.warning("%s; waiting for it", error)
            self.is_lost = True

    async def run(self, room: Room) -> None:
        """Raises StreamerError if the room cannot follow speech."""
        with ExitStack() as stack:
            stack.callback(self.close)
            speaker = await Speaker.join(room)
            stack.callback(speaker.leave)
            while True:
                if self._stream:
                    await self._listen(room, speaker)
                if not self.is_lost:
                    self.is_lost, self.level = True, 0.0
                    room.report("the microphone was lost; trying to open it again")
                    speaker.abandon()
                await self._reopen()

    async def _listen(self, room: Room, speaker: Speaker) -> None:
        capture = self._capture = Capture()
        decoder = PcmDecoder(round(self._stream.samplerate), self._stream.channels)
        # Beginning muted ends the utterance, and with it any doubt that lost sound has left.
        reported, was_muted = -math.inf, False
        while True:
            pcm, overflowed, muted = await capture.take()
            if not pcm:
                return
            if self.is_lost:  # only sound proves it: a dead device may still open
                self.is_lost = False
                room.report("the microphone is back; what was said meanwhile was not heard")
            if overflowed and not (muted and was_muted):
                speaker.abandon()
                if monotonic() - reported > _REPORT_EVERY_SECONDS:
                    reported = monotonic()
                    room.report("some of the microphone's sound was lost: the computer is too busy")
            audio = decoder.decode(pcm)
            self.level = 0.0 if muted else round(float(abs(audio.samples).max(initial=0)), 2)
            if not muted:
                await speaker.feed(audio)
            elif not was_muted:
                await speaker.end()
            was_muted = muted

    def close(self) -> None:
        stream, self._stream, self._capture = self._stream, None, None
        if stream:
            close_input(stream)

    async def _reopen(self) -> None:
        await asyncio.to_thread(self.close)
        while True:
            await asyncio.sleep(_REOPEN_SECONDS)
            opening = asyncio.ensure_future(asyncio.to_thread(self._open, rescan=True))
            try:
                with suppress(StreamerError):
                    return await asyncio.shield(opening)
            except asyncio.CancelledError:
                await asyncio.gather(opening, return_exceptions=True)  # or it would stay open
                raise

    def _open(self, rescan: bool = False) -> None:
        opened = open_input(self._device, self._on_block, self._on_finish, rescan)
        self._stream, self.name = opened.stream, opened.name
        if isinstance(self._device, int):
            self._device = opened.lasting_name

    def _on_block(self, buffer: Any, _frames: int, _time: Any, status: Any) -> None:
        if capture := self._capture:
            capture.put(bytes(buffer), status.input_overflow, self.muted)  # the buffer is reused

    def _on_finish(self) -> None:
        if capture := self._capture:
            capture.finish()
