"""What a room has yet to publish on its present connection."""

import asyncio
from collections import deque
from time import monotonic

from streamer.mqtt.client import Client

MAX_BYTES = 2**22
MAX_SECONDS = 5.0
_BYTES_AN_ITEM = 256  # so that tiny messages fill the bound too


class Outbox:
    """Never waits. When it is too full or too late, it drops everything that it holds.

    Relays see the gap in the numbers, and ask for a catch-up, which is smaller than the backlog.
    """

    def __init__(self) -> None:
        self._waiting: deque[tuple[float, str, bytes, bool]] = deque()
        self._bytes = 0
        self._changed = asyncio.Event()
        self._is_finished = False

    def put(self, topic: str, payload: bytes, retain: bool = False) -> None:
        now = monotonic()
        if self._waiting and (self._bytes > MAX_BYTES or now - self._waiting[0][0] > MAX_SECONDS):
            self._waiting.clear()
            self._bytes = 0
        self._waiting.append((now, topic, payload, retain))
        self._bytes += len(payload) + _BYTES_AN_ITEM
        self._changed.set()

    def finish(self) -> None:
        """Let `send` return once all is sent."""
        self._is_finished = True
        self._changed.set()

    async def send(self, client: Client) -> None:
        while self._waiting or not self._is_finished:
            if self._waiting:
                _, topic, payload, retain = self._waiting.popleft()
                self._bytes -= len(payload) + _BYTES_AN_ITEM
                await client.publish(topic, payload, retain=retain)  # until the socket takes it
            else:
                self._changed.clear()
                await self._changed.wait()
