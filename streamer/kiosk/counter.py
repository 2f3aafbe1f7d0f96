"""The staff's side of a kiosk: what waits for them, which a page that opens gets whole."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from streamer.desk import Desk
from streamer.kiosk.line import Line
from streamer.protocol import event
from streamer.viewers import Packet, Viewer

KEPT_REPLIES = 20


class Counter(Desk):
    def __init__(self, line: Line) -> None:
        super().__init__()
        self.replies: deque[str] = deque(maxlen=KEPT_REPLIES)  # the oldest gives way
        self.wants_interpreter = False
        self._line = line

    @contextmanager
    def admit(self, presenter: Viewer) -> Iterator[None]:
        with super().admit(presenter):
            presenter.put(Packet([self._state()]))
            yield

    def refresh(self) -> None:
        self.send(self._state())

    def forget(self) -> None:
        super().forget()
        self.replies.clear()
        self.refresh()

    def _state(self) -> str:
        pending = self._line.pending
        return event(
            "counter",
            pending=[{"sentence": turn.sentence, "text": turn.utterance.text} for turn in pending],
            waiting=len(self._line) - len(pending),
            replies=list(self.replies),
            interpreter=self.wants_interpreter,
        )
