"""A microphone as a source of speech. One that is lost is reported and opened again."""

import asyncio
import logging
import math
from collections import deque
from contextlib import ExitStack, suppress
from time import monotonic
from types import ModuleType
from typing import Any, NamedTuple

from recognizer.audio import PcmDecoder
from streamer.errors import StreamerError
from streamer.room import Room
from streamer.speaker import Speaker

BLOCK_SECONDS = 0.03
MAX_QUEUED_BLOCKS = 1000  # 30 s
_DRIVER_BUFFER_SECONDS = 0.3  # lets the callback wait for the interpreter without losing sound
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
                await asyncio.wait_for(self._changed.wait(), _LOST_AFTER_SECONDS)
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
        self._portaudio = _sounddevice()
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
            stream.close()

    async def _reopen(self) -> None:
        await asyncio.to_thread(self.close)
        while True:
            await asyncio.sleep(_REOPEN_SECONDS)
            opening = asyncio.ensure_future(asyncio.to_thread(self._rescan_and_open))
            try:
                with suppress(StreamerError, self._portaudio.PortAudioError):
                    return await asyncio.shield(opening)
            except asyncio.CancelledError:
                await asyncio.gather(opening, return_exceptions=True)  # or it would stay open
                raise

    def _rescan_and_open(self) -> None:
        _rescan(self._portaudio)
        self._open()

    def _open(self) -> None:
        portaudio = self._portaudio
        try:
            device = portaudio.query_devices(self._device, "input")
            stream = portaudio.RawInputStream(
                samplerate=device["default_samplerate"],
                blocksize=round(device["default_samplerate"] * BLOCK_SECONDS),
                device=device["index"],
                channels=min(2, device["max_input_channels"]),
                dtype="int16",
                latency=_DRIVER_BUFFER_SECONDS,
                callback=self._on_block,
                finished_callback=self._on_finish,
            )
            stream.start()
        except (portaudio.PortAudioError, ValueError, OverflowError) as error:
            raise StreamerError(self._refusal(error)) from error
        self._stream = stream
        if isinstance(self._device, int):  # after a rescan the number may mean another device
            self._device = _lasting_name(portaudio, device)
        self.name = str(device["name"])

    def _refusal(self, error: Exception) -> str:
        if not (inputs := _inputs(self._portaudio)):
            return "--mic: no microphone was found; connect one, and allow this program to use it"
        choices = ", ".join(f"{each['index']} ({each['name']})" for each in inputs)
        return f"--mic: {error}; the microphones are {choices}"

    def _on_block(self, buffer: Any, _frames: int, _time: Any, status: Any) -> None:
        if capture := self._capture:
            capture.put(bytes(buffer), status.input_overflow, self.muted)  # the buffer is reused

    def _on_finish(self) -> None:
        if capture := self._capture:
            capture.finish()


def microphones(rescan: bool = False) -> list[dict[str, str]]:
    """Each one's `name`, and the `device` that opens it. A `rescan` ends every open stream."""
    portaudio = _sounddevice()
    if rescan:
        _rescan(portaudio)
    return [
        {"name": each["name"], "device": _lasting_name(portaudio, each)}
        for each in _inputs(portaudio)
    ]


def _inputs(portaudio: ModuleType) -> list[dict[str, Any]]:
    return [each for each in portaudio.query_devices() if each["max_input_channels"]]


def _lasting_name(portaudio: ModuleType, device: dict[str, Any]) -> str:
    return f"{device['name']}, {portaudio.query_hostapis(device['hostapi'])['name']}"


def _rescan(portaudio: ModuleType) -> None:
    # PortAudio lists devices only when it starts, and this is sounddevice's way to restart it.
    with suppress(portaudio.PortAudioError):
        portaudio._terminate()
    portaudio._initialize()


def _sounddevice() -> ModuleType:
    try:
        import sounddevice
    except Exception as error:  # OSError without the library, its own class if that cannot start
        raise StreamerError(
            f"--mic needs a working PortAudio (on Debian: apt install libportaudio2): {error}"
        ) from error
    module: ModuleType = sounddevice
    return module
