"""A relay's copy of one room. Nothing here waits, or touches the broker."""

from collections import deque
from contextlib import suppress
from itertools import count, islice
from time import monotonic

from pydantic_core import from_json

from streamer import protocol
from streamer.errors import BusyError
from streamer.mqtt.parcels import FEEDBACK_IN_A_REPORT, CatchUp, Heading, Numbered, Report
from streamer.protocol import Feedback, event
from streamer.viewers import Audience, Packet

MAX_WAITING_FEEDBACK = 200  # of each kind
UNREACHABLE = "the room cannot be reached at the moment"

_FEEDBACK_NUMBERS = count(1)  # they rise for as long as the relay keeps its name


class Mirror:
    """Passes packets on only in unbroken order. After a gap it waits for a catch-up."""

    def __init__(self, server: str) -> None:
        self.audience = Audience(b"")
        self.server = server
        self.stream: str | None = None  # until the first catch-up, it can serve no viewer
        self.is_live = False
        self.heard_at = monotonic()
        self._about: dict[str, object] = {}
        self._number = 0  # of the last packet that viewers have
        self._feedback: deque[tuple[int, Feedback]] = deque()

    def about(self) -> dict[str, object]:
        return self._about | {"learn": False}

    def take_feedback(self, feedback: Feedback) -> None:
        if self.audience.notice:
            raise BusyError(f"{UNREACHABLE}; send it again when it is back")
        if sum(each.kind == feedback.kind for _, each in self._feedback) >= MAX_WAITING_FEEDBACK:
            raise BusyError("the presenter has too many messages; send yours again in a moment")
        self._feedback.append((next(_FEEDBACK_NUMBERS), feedback))

    def feedback_was_taken(self, number: int) -> None:
        while self._feedback and self._feedback[0][0] <= number:
            self._feedback.popleft()

    def report(self) -> Report:
        feedback = list(islice(self._feedback, FEEDBACK_IN_A_REPORT))
        return Report(viewers=self.audience.headcount, behind=not self.is_live, feedback=feedback)

    def take(self, heading: Heading, packets: list[Numbered], init_segment: bytes) -> None:
        self.heard_at = monotonic()
        if heading.catch_up:
            if heading.stream != self.stream:
                self.audience.dismiss(protocol.RESTARTING)
                self.audience, self.stream, self._number = Audience(init_segment), heading.stream, 0
            self._catch_up(heading.catch_up, heading.number, packets)
        elif heading.stream != self.stream or heading.number > self._number + len(packets):
            self.is_live = False
        elif self.is_live and heading.number > self._number:
            self._number = heading.number
            for _, packet in packets:
                self._pass_on(packet)

    def lose(self) -> None:
        """The room, or the way to it, has gone."""
        self.is_live = False
        # A question is still worth asking later; "slower" and "again" are not.
        self._feedback = deque(each for each in self._feedback if each[1].kind == "question")
        if not self.audience.notice:
            self.audience.notice = event("error", message=UNREACHABLE, unreachable=True)
            self.audience.send(self.audience.notice)

    def _pass_on(self, packet: Packet) -> None:
        if packet.role == "passing" and (fields := _fields(packet)).pop("type", None) == "room":
            self._about = fields
            self._announce()
        else:
            self.audience.deliver(packet)

    def _catch_up(self, catch_up: CatchUp, number: int, packets: list[Numbered]) -> None:
        had, audience = self._number, self.audience
        has_news = audience.notice or catch_up.about != self._about
        self.is_live, self._number, self._about = True, max(had, number), dict(catch_up.about)
        audience.notice = None
        if has_news:
            self._announce()
        missed = [packet for each, packet in packets if each > had]
        for packet in missed:
            audience.deliver(packet)
        # Part of a sentence may mean the opposite of the whole, so viewers must be told.
        records = {p.sentence: _fields(p) for _, p in packets if p.role in {"caption", "note"}}
        for sentence, last in catch_up.left_out.items():
            if last > had and (record := records.get(sentence, {})).get("type") == "caption":
                fields = {"sentence": sentence, "text": record.get("text"), "reason": "lost"}
                audience.send(event("skipped", **fields))

    def _announce(self) -> None:
        self.audience.send(event("room", **self.about()))


def _fields(packet: Packet) -> dict[str, object]:
    with suppress(ValueError, IndexError, TypeError):
        return dict(from_json(packet.messages[0]))  # `json` lets half a character pass
    return {}
