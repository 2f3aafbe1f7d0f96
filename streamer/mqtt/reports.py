"""What a room makes of its relays' reports: their viewers, and those viewers' feedback."""

from time import monotonic

from streamer.errors import BusyError, StreamerError
from streamer.mqtt.parcels import SILENCE_SECONDS, Report
from streamer.protocol import Feedback, parse_feedback
from streamer.room import Room

MAX_RELAYS = 1000  # further ones still get the stream, and are not counted


class Reports:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._viewers: dict[str, tuple[float, int]] = {}  # when each relay reported, and how many
        self._taken: dict[str, int] = {}  # outlasts a silence, or feedback would be taken twice
        self._unanswered: set[str] = set()

    def take(self, relay: str, report: Report) -> None:
        if relay not in self._viewers and len(self._viewers) >= MAX_RELAYS:
            return
        self._viewers[relay] = monotonic(), report.viewers
        self.count()
        if not report.feedback:
            return
        taken = self._taken.pop(relay, 0)
        for number, feedback in report.feedback:
            if number > taken:
                if not self._pass_on(feedback):
                    break
                taken = number
        self._taken[relay] = taken
        self._unanswered.add(relay)
        if len(self._taken) > MAX_RELAYS:
            del self._taken[oldest := next(iter(self._taken))]
            self._unanswered.discard(oldest)

    def answers(self) -> dict[str, int]:
        """How far the feedback has been taken, for each relay that has sent some since."""
        relays, self._unanswered = self._unanswered, set()
        return {relay: self._taken[relay] for relay in relays}

    def count(self) -> None:
        since, audience = monotonic() - SILENCE_SECONDS, self._room.audience
        self._viewers = {relay: last for relay, last in self._viewers.items() if last[0] > since}
        audience.relayed = sum(viewers for _, viewers in self._viewers.values())
        if audience.relayed:
            audience.arrived.set()

    def _pass_on(self, feedback: Feedback) -> bool:
        """False if it should be tried again. One "slower" among hundreds is not worth that."""
        try:
            self._room.take_feedback(parse_feedback(feedback.model_dump_json()))
        except StreamerError as error:
            return not (isinstance(error, BusyError) and feedback.kind == "question")
        return True
