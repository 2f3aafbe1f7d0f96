"""The server's own microphone, which the first room's presenter can turn on, mute and turn off."""

import asyncio
from contextlib import suppress

from streamer.errors import StreamerError
from streamer.microphone.devices import microphones
from streamer.microphone.source import Microphone
from streamer.room import Room


class MicrophoneSwitch:
    def __init__(self, room: Room, microphone: Microphone | None) -> None:
        self.microphone, self._room = microphone, room
        self._device: str | None = None  # as it was last chosen here
        self._listening: asyncio.Task[None] | None = None
        self._switching = asyncio.Lock()

    def start(self) -> None:
        if self.microphone:
            self._listening = asyncio.create_task(self._listen(self.microphone))

    async def choices(self) -> list[dict[str, str]]:
        async with self._switching:
            return await asyncio.to_thread(microphones, rescan=self.microphone is None)

    async def choose(self, device: str | None) -> None:
        """`device` is as for `--mic`, or None for off."""
        async with self._switching:
            if self._listening:
                self._listening.cancel()
                with suppress(asyncio.CancelledError):
                    await self._listening
            self.microphone = self._listening = None
            self._device = device
            if device is not None:
                self.microphone = await asyncio.to_thread(Microphone, device)
                self.start()

    def status(self) -> dict[str, object] | None:
        if (used := self.microphone) is None:
            return None
        state = {"level": used.level, "muted": used.muted, "lost": used.is_lost}
        return {"name": used.name, "device": self._device or used.name, **state}

    async def _listen(self, microphone: Microphone) -> None:
        try:
            await microphone.run(self._room)
        except StreamerError as error:
            self._room.desk.complain(str(error))
            self._room.report("the microphone was turned off", error)
            self.microphone = None
