"""Fan-out to a room's viewers, none of whom can hold up the room or each other."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Protocol

from websockets.frames import Frame, Opcode

from streamer import metrics
from streamer.protocol import Message, event

MAX_VIEWERS = 2000
HISTORY_MESSAGES = 50

# What a packet means to a viewer who comes later. A "note" is `skipped` or `rejected`.
Role = Literal["passing", "caption", "note", "fragment", "idle", "reset"]


@dataclass(frozen=True)
class Packet:
    """Messages that leave together: an event, or a fragment behind its `sign` events."""

    messages: Sequence[Message]
    sentence: int | None = None  # of a fragment, or of an event that late viewers get too
    entry: bool = False  # a viewer can join at this fragment
    role: Role = "passing"

    @cached_property
    def framed(self) -> bytes:
        """As WebSocket frames. Framing once, and not for each viewer, is most of the speed."""
        frames = (
            Frame(Opcode.TEXT, each.encode())
            if isinstance(each, str)
            else Frame(Opcode.BINARY, each)
            for each in self.messages
        )
        return b"".join(frame.serialize(mask=False) for frame in frames)


class Viewer(Protocol):
    def put(self, packet: Packet) -> None:
        """Never waits. A viewer that cannot keep up ends its own connection."""

    def dismiss(self, code: int) -> None:
        """Close the connection with this WebSocket code."""


class Audience:
    """Sends to every viewer, and remembers what a late one needs."""

    def __init__(self, init_segment: bytes) -> None:
        self.init_segment = init_segment
        self.arrived = asyncio.Event()  # set by the first viewer
        self.taps: list[Callable[[Packet], None]] = []  # get everything, and are no viewers
        self.relayed = 0  # viewers at relays
        self.notice: Message | None = None  # a fault that lasts, of which each new viewer is told
        self._viewers: dict[Viewer, bool] = {}  # and whether each is counted
        self._history: deque[Packet] = deque(maxlen=HISTORY_MESSAGES)
        self._since_entry: list[Packet] = []
        self._signing: int | None = None  # the sentence that is being signed, or is about to be

    def __len__(self) -> int:
        return len(self._viewers)

    @property
    def headcount(self) -> int:
        """Here and at relays, without the presenter's own preview."""
        return sum(self._viewers.values()) + self.relayed

    @contextmanager
    def admit(self, viewer: Viewer, history: bool = False, counted: bool = True) -> Iterator[None]:
        missed = [message for packet in self.missed(history) for message in packet.messages]
        viewer.put(Packet([self.init_segment, *missed, *filter(None, [self.notice])]))
        self._viewers[viewer] = counted
        self.arrived.set()
        try:
            with metrics.VIEWERS.track_inprogress():
                yield
        finally:
            del self._viewers[viewer]

    def missed(self, history: bool) -> list[Packet]:
        """The sentence being signed and the captions from there on, or all recent captions."""
        first = 0 if history else self._signing
        kept = (p for p in self._history if first is not None and (p.sentence or 0) >= first)
        return [*kept, *self._since_entry]

    def send(self, message: Message) -> None:
        self.deliver(Packet([message]))

    def record(self, kind: str, sentence: int, **fields: object) -> None:
        """Send an event that late viewers get too."""
        metrics.SENTENCES.labels("captioned" if kind == "caption" else kind).inc()
        role: Role = "caption" if kind == "caption" else "note"
        self.deliver(Packet([event(kind, sentence=sentence, **fields)], sentence, role=role))

    def show(self, sentence: int, messages: Sequence[Message], entry: bool) -> None:
        """Send a fragment and its `sign` events. Late viewers start from the latest `entry`."""
        self.deliver(Packet(messages, sentence, entry, "fragment"))

    def rest(self) -> None:
        self.deliver(Packet([event("idle")], role="idle"))

    def forget(self) -> None:
        """Take the captions so far off the pages, and give them to no later viewer."""
        self.deliver(Packet([event("reset")], role="reset"))

    def dismiss(self, code: int) -> None:
        for viewer in self._viewers:
            viewer.dismiss(code)

    def deliver(self, packet: Packet) -> None:
        """A relay's audience, given a room's packets, remembers just what the room's does."""
        self._remember(packet)
        with metrics.SENDING.time():
            for tap in self.taps:
                tap(packet)
            for viewer in self._viewers:
                viewer.put(packet)

    def _remember(self, packet: Packet) -> None:
        match packet.role:
            case "caption" | "note":
                self._history.append(packet)
                if packet.role == "caption" and self._signing is None:
                    self._signing = packet.sentence
            case "fragment":
                self._signing = packet.sentence
                if packet.entry:
                    self._since_entry.clear()
                self._since_entry.append(packet)
            case "idle":
                self._signing = None
                self._since_entry.clear()
            case "reset":
                self._history.clear()
