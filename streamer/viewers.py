"""Fan-out to a room's viewers, none of whom can hold up the room or each other."""

import asyncio
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from streamer.protocol import Message, event

MAX_VIEWERS = 2000
MAX_QUEUED_BYTES = 2**20  # about 20 s of recorded signing
HISTORY_MESSAGES = 50


class Viewer:
    """One viewer's queue. Overflow drops the viewer, since video with holes cannot be played."""

    def __init__(self, drop: Callable[[], None]) -> None:
        self._drop = drop
        self._queue: asyncio.Queue[Message] = asyncio.Queue()
        self._bytes = 0
        self._dropped = False

    def put(self, message: Message) -> None:
        if self._dropped:
            return
        self._bytes += sys.getsizeof(message)
        if self._bytes > MAX_QUEUED_BYTES:
            self._dropped = True
            self._drop()
        else:
            self._queue.put_nowait(message)

    async def get(self) -> Message:
        message = await self._queue.get()
        self._bytes -= sys.getsizeof(message)
        return message


class Audience:
    """Sends to every viewer, and remembers what a late one needs."""

    def __init__(self, init_segment: bytes) -> None:
        self.arrived = asyncio.Event()  # set by the first viewer
        self._init_segment = init_segment
        self._viewers: set[Viewer] = set()
        self._history: deque[tuple[int, str]] = deque(maxlen=HISTORY_MESSAGES)
        self._since_entry: list[Message] = []
        self._signing: int | None = None  # the sentence that is being signed, or is about to be

    def __len__(self) -> int:
        return len(self._viewers)

    @contextmanager
    def admit(self, drop: Callable[[], None], history: bool = False) -> Iterator[Viewer]:
        """A viewer who starts with the sentence being signed, or with all recent captions."""
        viewer = Viewer(drop)
        viewer.put(self._init_segment)
        for sentence, caption in self._history:
            if history or (self._signing is not None and sentence >= self._signing):
                viewer.put(caption)
        for message in self._since_entry:
            viewer.put(message)
        self._viewers.add(viewer)
        self.arrived.set()
        try:
            yield viewer
        finally:
            self._viewers.remove(viewer)

    def send(self, message: Message) -> None:
        for viewer in self._viewers:
            viewer.put(message)

    def record(self, kind: str, sentence: int, **fields: object) -> None:
        """Send an event that late viewers get too."""
        message = event(kind, sentence=sentence, **fields)
        self._history.append((sentence, message))
        if kind == "caption" and self._signing is None:
            self._signing = sentence
        self.send(message)

    def show(self, sentence: int, messages: Sequence[Message], entry: bool) -> None:
        """Send a fragment and its `sign` events. Late viewers start from the latest `entry`."""
        self._signing = sentence
        if entry:
            self._since_entry.clear()
        self._since_entry += messages
        for message in messages:
            self.send(message)

    def rest(self) -> None:
        self._signing = None
        self._since_entry.clear()
        self.send(event("idle"))
