"""What reaches a room's presenter and nobody else: viewers' requests, and words with no sign."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import time

from streamer.errors import BusyError
from streamer.protocol import Feedback, event
from streamer.rates import Rate
from streamer.viewers import Packet, Viewer

KEPT_QUESTIONS = 50
MISSING_WORDS = 200
FEEDBACK_A_SECOND, FEEDBACK_AT_ONCE = 20, 500  # of a whole room, for each kind of feedback


class Desk:
    def __init__(self) -> None:
        self.missing = Counter[str]()  # the word met last is last
        self._presenters: set[Viewer] = set()
        self._questions: deque[str] = deque(maxlen=KEPT_QUESTIONS)
        self._rates: dict[str, Rate] = {}
        self._received = 0

    def __len__(self) -> int:
        return len(self._presenters)

    @contextmanager
    def admit(self, presenter: Viewer) -> Iterator[None]:
        """A page that was closed or reloaded still gets the questions."""
        presenter.put(Packet(list(self._questions)))
        self._presenters.add(presenter)
        try:
            yield
        finally:
            self._presenters.remove(presenter)

    def send(self, message: str) -> None:
        packet = Packet([message])
        for presenter in self._presenters:
            presenter.put(packet)

    def complain(self, cause: str) -> None:
        self.send(event("error", message=cause))

    def take(self, feedback: Feedback) -> None:
        rate = self._rates.setdefault(feedback.kind, Rate(FEEDBACK_A_SECOND, FEEDBACK_AT_ONCE))
        if not rate.allows():
            raise BusyError("the presenter has too many messages; send yours again in a moment")
        self._received += 1
        message = event("feedback", **feedback.fields(), number=self._received, time=time())
        if feedback.kind == "question":
            self._questions.append(message)
        self.send(message)

    def note_missing(self, words: Iterable[str]) -> None:
        for word in words:
            self.missing[word] = self.missing.pop(word, 0) + 1
            if len(self.missing) > MISSING_WORDS:
                del self.missing[next(iter(self.missing))]

    def strike_off(self, has_sign: Callable[[str], object]) -> None:
        for word in list(filter(has_sign, self.missing)):
            del self.missing[word]

    def forget(self) -> None:
        self.missing.clear()
        self._questions.clear()

    def dismiss(self, code: int) -> None:
        for presenter in self._presenters:
            presenter.dismiss(code)
