"""Puts a relay together: its connection, its mirrors of rooms, and the addresses for viewers."""

import asyncio
import math
import secrets
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from aiomqtt import Message

from streamer import metrics
from streamer.mqtt.broker import Broker
from streamer.mqtt.client import Client
from streamer.mqtt.mirrors import Mirrors
from streamer.mqtt.parcels import BEAT_SECONDS, SILENCE_SECONDS, Report
from streamer.web.app import build_app
from streamer.web.server import serve_site
from streamer.web.site import Site

_LOOK_EVERY_SECONDS = 0.1
_FIRST_LOOK_SECONDS = 1.0
_NOTHING_TO_SAY = Report(viewers=0)


class Relay:
    def __init__(self, broker: Broker) -> None:
        self._broker, self._name = broker, f"relay-{secrets.token_hex(8)}"
        self.mirrors = Mirrors(self._name)
        self._is_connected = False

    def health(self) -> dict[str, object]:
        return {"status": "ok" if self._is_connected else "no broker", "rooms": len(self.mirrors)}

    async def run(self) -> None:
        topics = [self._broker.topics.of("+", kind) for kind in ("status", "stream")]
        async with asyncio.TaskGroup() as group:
            group.create_task(
                self._broker.stay_connected(self._name, topics, self._receive, self._report)
            )
            while True:
                await asyncio.sleep(BEAT_SECONDS)
                self.mirrors.tidy()

    async def look_around(self) -> None:
        """Wait a moment for the rooms that are there, so that the first viewer is let in."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_FIRST_LOOK_SECONDS):
                while not (self._broker.trouble or self._has_every_room()):  # noqa: ASYNC110
                    await asyncio.sleep(_LOOK_EVERY_SECONDS / 5)

    def _has_every_room(self) -> bool:
        return 0 < len(self.mirrors) == len(self.mirrors.all())

    def _receive(self, message: Message) -> None:
        if place := self._broker.topics.place(message):
            if place.kind == "status":
                self.mirrors.take_status(place.room, message.payload, message.retain)
            elif not message.retain:
                self.mirrors.take_parcel(place.room, message.payload)

    async def _report(self, client: Client) -> None:
        """To each room that is heard: at once when something changes, and else at each beat."""
        self._is_connected = True
        sent: dict[str, tuple[Report, float]] = {}
        try:
            while True:
                now, before, sent = monotonic(), sent, {}
                for name, mirror in self.mirrors.all():
                    if now - mirror.heard_at > SILENCE_SECONDS:
                        continue
                    last, at = sent[name] = before.get(name, (_NOTHING_TO_SAY, -math.inf))
                    report = mirror.report()
                    if report != last or (report != _NOTHING_TO_SAY and now - at > BEAT_SECONDS):
                        sent[name] = report, now
                        topic = self._broker.topics.of(name, "relays", self._name)
                        await client.publish(topic, report.model_dump_json())
                await asyncio.sleep(_LOOK_EVERY_SECONDS)
        finally:
            self._is_connected = False
            self.mirrors.lose()


def run_relay(broker: Broker, site: Site, on_ready: Callable[[], None]) -> None:
    relay, is_listening = Relay(broker), asyncio.Event()
    metrics.ROOMS.set_function(lambda: len(relay.mirrors))

    async def work() -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(relay.run())
            await is_listening.wait()
            await relay.look_around()
            on_ready()

    serve_site(build_app(relay.mirrors, site, relay.health), site, work, is_listening.set)
