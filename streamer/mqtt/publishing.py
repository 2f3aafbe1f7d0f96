"""A room on the broker. Each has a connection of its own, since that is what has a last will."""

import asyncio
import logging
from contextlib import suppress
from hashlib import sha256
from typing import Literal

from aiomqtt import Message, Will
from pydantic import ValidationError

from streamer.mqtt.broker import Broker
from streamer.mqtt.client import Client
from streamer.mqtt.journal import Journal
from streamer.mqtt.outbox import Outbox
from streamer.mqtt.parcels import BEAT_SECONDS, Beat, CatchUp, Heading, Report, Status, pack
from streamer.mqtt.reports import Reports
from streamer.mqtt.sources import Sources
from streamer.rates import Rate
from streamer.room import Room
from streamer.rooms import Companion
from streamer.viewers import Packet

_FAREWELL_SECONDS = 0.8
_ECHO_SECONDS = 5.0

log = logging.getLogger(__name__)


def publisher(url: str) -> Companion:
    """What runs beside each room of one server. Raises StreamerError for a malformed URL."""
    broker = Broker(url)
    rooms: list[Room] = []

    async def publish(room: Room) -> None:
        rooms.append(room)
        try:
            await _Publication(room, rooms, broker).run()
        finally:
            if room.closed.is_set():  # and not when the server stops: its links stay valid
                rooms.remove(room)

    return publish


class _Publication:
    def __init__(self, room: Room, rooms: list[Room], broker: Broker) -> None:
        self._room, self._rooms, self._broker = room, rooms, broker
        self._server = rooms[0].record.key  # it survives a restart, and opens nothing
        self._is_first = room is rooms[0]
        self._stream = str(room.about()["stream"])
        self._journal, self._reports = Journal(), Reports(room)
        self._sources = Sources(room, self._reply)
        self._outbox: Outbox | None = None  # without a connection, nothing is queued
        self._catch_ups = Rate(per_second=1, burst=5)  # one serves every relay
        self._is_echoed = False
        self._leftovers: set[str] = set()

    async def run(self) -> None:
        room = self._room
        # The same each time, so that the broker ends the last connection, and sends its will,
        # before this one says "online".
        identifier = f"handcast-{sha256(room.record.secret.encode()).hexdigest()[:14]}"
        topics = [self._topic("relays", "+"), self._topic("speak", "+")]
        if self._is_first:
            topics.append(self._broker.topics.of("+", "status"))
        will = Will(self._topic("status"), self._status("offline"), qos=1, retain=True)
        link = asyncio.create_task(
            self._broker.stay_connected(identifier, topics, self._receive, self._publish, will)
        )
        room.audience.taps.append(self._tap)
        try:
            while True:
                await asyncio.sleep(BEAT_SECONDS)
                self._reports.count()
                self._send(pack(self._heading(self._beat())))
                while self._outbox and self._leftovers:
                    status = self._broker.topics.of(self._leftovers.pop(), "status")
                    self._outbox.put(status, b"", retain=True)
        finally:
            try:
                await self._sources.close()
                if self._outbox:
                    self._outbox.finish()
                    await asyncio.wait([link], timeout=_FAREWELL_SECONDS)
            finally:
                room.audience.taps.remove(self._tap)
                link.cancel()

    async def _publish(self, client: Client) -> None:
        status = self._topic("status")
        self._outbox = outbox = Outbox()
        checking = asyncio.create_task(self._check_permission())
        try:
            self._catch_up()
            await client.publish(status, self._status("online"), qos=1, retain=True)
            await outbox.send(client)
            if self._room.closed.is_set():
                await client.publish(status, self._status("closed"), qos=1)
                await client.publish(status, b"", qos=1, retain=True)
            else:
                await client.publish(status, self._status("offline"), qos=1, retain=True)
        finally:
            self._outbox = None
            checking.cancel()

    async def _check_permission(self) -> None:
        """A broker drops what its ACL forbids without a word, so the room listens for itself."""
        await asyncio.sleep(_ECHO_SECONDS)
        if self._is_first and not self._is_echoed:
            topic = self._broker.topics.of("+", "status")
            log.warning("the MQTT broker's ACL does not let this user read and write %s", topic)

    def _receive(self, message: Message) -> None:
        place = self._broker.topics.place(message)
        with suppress(ValidationError):
            if place and place.kind == "status":
                self._take_status(place.room, Status.model_validate_json(message.payload))
            # The broker marks as retained only what it repeats to a new connection.
            elif place and place.sender and not message.retain:
                if place.kind == "speak":
                    self._sources.take(place.sender, message.payload)
                else:
                    self._take_report(place.sender, Report.model_validate_json(message.payload))

    def _take_status(self, name: str, status: Status) -> None:
        """Clear what a room has left that got new links, or closed while it had no connection."""
        if status.server == self._server:
            self._is_echoed = True
            if status.state == "offline" and all(room.name != name for room in self._rooms):
                self._leftovers.add(name)

    def _take_report(self, relay: str, report: Report) -> None:
        self._reports.take(relay, report)
        if report.behind and self._catch_ups.allows():
            self._catch_up()
        elif report.feedback:
            self._send(pack(self._heading(self._beat())))

    def _tap(self, packet: Packet) -> None:
        numbered = self._journal.add(packet)
        if self._outbox:
            self._send(pack(self._heading(), [numbered]))
            for message in packet.messages:
                if isinstance(message, str):
                    self._outbox.put(self._topic("events"), message.encode())

    def _catch_up(self) -> None:
        """In its turn on the stream, so that it overtakes nothing."""
        journal, init_segment = self._journal, self._room.audience.init_segment
        fields = {"about": self._room.about(), "left_out": journal.left_out}
        catch_up = CatchUp.model_validate(fields | {"init_bytes": len(init_segment)})
        self._send(pack(self._heading(self._beat(), catch_up), journal.holds(), init_segment))

    def _heading(self, beat: Beat | None = None, catch_up: CatchUp | None = None) -> Heading:
        number = self._journal.number
        return Heading(stream=self._stream, number=number, beat=beat, catch_up=catch_up)

    def _beat(self) -> Beat:
        names = [room.name for room in self._rooms]
        return Beat(server=self._server, rooms=names, taken=self._reports.answers())

    def _send(self, parcel: bytes) -> None:
        if self._outbox:
            self._outbox.put(self._topic("stream"), parcel)

    def _reply(self, source: str, message: str) -> None:
        if self._outbox:
            self._outbox.put(self._broker.topics.replies(source), message.encode())

    def _status(self, state: Literal["online", "offline", "closed"]) -> str:
        return Status(state=state, server=self._server).model_dump_json()

    def _topic(self, *levels: str) -> str:
        return self._broker.topics.of(self._room.name, *levels)
