"""Push-to-talk on the server's microphone, which stays open only while a page keeps asking."""

import asyncio

from streamer.microphone.source import Microphone
from streamer.microphone.switch import MicrophoneSwitch

HOLD_SECONDS = 2.0  # pages ask every half second


class TalkButton:
    def __init__(self, device: str, is_hands_free: bool) -> None:
        self._device, self._is_hands_free = device, is_hands_free
        self._opening = asyncio.Lock()
        self._held: Microphone | None = None
        self._timer: asyncio.TimerHandle | None = None

    async def connect(self, switch: MicrophoneSwitch) -> Microphone:
        """For push-to-talk the device is opened here, so that it is muted from its first sound."""
        async with self._opening:
            if switch.microphone is None:
                switch.microphone = await asyncio.to_thread(Microphone, self._device, waits=True)
                switch.microphone.muted = not self._is_hands_free
                switch.start()
            return switch.microphone

    def hold(self, microphone: Microphone) -> None:
        self.release()
        if not self._is_hands_free:
            self._held, microphone.muted = microphone, False
            self._timer = asyncio.get_running_loop().call_later(HOLD_SECONDS, self.release)

    def release(self) -> None:
        if self._held and self._timer:
            self._timer.cancel()
            self._held.muted, self._held = True, None
