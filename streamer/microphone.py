"""A microphone as a source of speech. One that is lost is reported and opened again."""

import asyncio
import math
from collections import deque
from contextlib import suppress
from time import monotonic
from types import ModuleType
from typing import Any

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


class Capture:
    """Blocks on their way from PortAudio's thread, which cannot be made to wait.

    Overflow drops the oldest block, and `take` says so.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._blocks: deque[bytes] = deque(maxlen=MAX_QUEUED_BLOCKS)
        self._changed = asyncio.Event()
        self._overflowed = False

    def put(self, block: bytes, after_gap: bool = False) -> None:
        self._loop.call_soon_threadsafe(self._append, block, after_gap)

    def finish(self) -> None:
        self._loop.call_soon_threadsafe(self._changed.set)

    async def take(self) -> tuple[bytes, bool]:
        """All the waiting PCM, empty if none comes, and whether some was lost since last time."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), _LOST_AFTER_SECONDS)
        self._changed.clear()
        taken = b"".join(self._blocks), self._overflowed
        self._blocks.clear()
        self._overflowed = False
        return taken

    def _append(self, block: bytes, after_gap: bool) -> None:
        self._overflowed |= after_gap or len(self._blocks) == MAX_QUEUED_BLOCKS
        self._blocks.append(block)
        self._changed.set()


class Microphone:
    def __init__(self, device: str) -> None:
        """`device` is a number, part of a name, or empty for the system's default."""
        self._portaudio = _sounddevice()
        self._device: int | str | None = int(device) if device.isdecimal() else device or None
        self._capture: Capture | None = None
        self._stream: Any = None
        self._lost = False
        self.name = self._open()

    async def run(self, room: Room) -> None:
        speaker = await Speaker.join(room)
        try:
            while True:
                await self._listen(room, speaker)
                if not self._lost:
                    self._lost = True
                    room.report("the microphone was lost; trying to open it again")
                    speaker.abandon()
                await self._reopen()
        finally:
            self._capture = None
            self._stream.close()

    async def _listen(self, room: Room, speaker: Speaker) -> None:
        capture = self._capture = Capture()
        decoder = PcmDecoder(round(self._stream.samplerate), self._stream.channels)
        reported = -math.inf
        while True:
            pcm, overflowed = await capture.take()
            if not pcm:
                return
            if self._lost:  # only sound proves it: a dead device may still open
                self._lost = False
                room.report("the microphone is back; what was said meanwhile was not heard")
            if overflowed:
                speaker.abandon()
                if monotonic() - reported > _REPORT_EVERY_SECONDS:
                    reported = monotonic()
                    room.report("some of the microphone's sound was lost: the computer is too busy")
            await speaker.feed(decoder.decode(pcm))

    async def _reopen(self) -> None:
        self._capture = None
        await asyncio.to_thread(self._stream.close)
        while True:
            await asyncio.sleep(_REOPEN_SECONDS)
            with suppress(StreamerError, self._portaudio.PortAudioError):
                await asyncio.to_thread(self._rescan_and_open)
                return

    def _rescan_and_open(self) -> None:
        # PortAudio lists devices only when it starts, and this is sounddevice's way to restart it.
        with suppress(self._portaudio.PortAudioError):
            self._portaudio._terminate()
        self._portaudio._initialize()
        self._open()

    def _open(self) -> str:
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
            host = portaudio.query_hostapis(device["hostapi"])["name"]
            self._device = f"{device['name']}, {host}"
        return str(device["name"])

    def _refusal(self, error: Exception) -> str:
        inputs = [each for each in self._portaudio.query_devices() if each["max_input_channels"]]
        if not inputs:
            return "--mic: no microphone was found; connect one, and allow this program to use it"
        choices = ", ".join(f"{each['index']} ({each['name']})" for each in inputs)
        return f"--mic: {error}; the microphones are {choices}"

    def _on_block(self, buffer: Any, _frames: int, _time: Any, status: Any) -> None:
        if capture := self._capture:
            capture.put(bytes(buffer), status.input_overflow)  # a copy: the buffer is reused

    def _on_finish(self) -> None:
        if capture := self._capture:
            capture.finish()


def _sounddevice() -> ModuleType:
    try:
        import sounddevice
    except Exception as error:  # OSError without the library, its own class if that cannot start
        raise StreamerError(
            f"--mic needs a working PortAudio (on Debian: apt install libportaudio2): {error}"
        ) from error
    module: ModuleType = sounddevice
    return module
