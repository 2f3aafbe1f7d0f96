"""What a stream reports. An utterance gives any number of `Agreed`, then `Heard` or `Rejected`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from recognizer.audio import Audio
from recognizer.lattice import Lattice


@dataclass(frozen=True, slots=True)
class Agreed:
    """The words of the current utterance so far. Only an enrolled voice never revises them."""

    words: tuple[str, ...]
    # What will be `Heard` unless the speaker goes on, given only if the grammar lets nothing follow
    # that would change its meaning. Signing may begin.
    likely: Lattice | None = None


@dataclass(frozen=True, slots=True)
class Heard:
    lattice: Lattice


@dataclass(frozen=True, slots=True)
class Rejected:
    """Speech that is no sentence of the grammar, or cannot be made out. Times are seconds."""

    start: float
    end: float


Event = Agreed | Heard | Rejected


class Listener(Protocol):
    """One speaker's stream. Its final events do not depend on how the audio is divided."""

    @property
    def is_speaking(self) -> bool:
        """Whether an utterance is under way, which it may be long before its first event."""

    @property
    def expected(self) -> tuple[str, ...]:
        """A guess at the words of that utterance, to get ready for but not to show."""

    @property
    def patience(self) -> float:
        """Seconds of quiet after which even a sentence that seems whole may still go on."""

    def feed(self, audio: Audio) -> list[Event]: ...

    def end(self) -> list[Event]:
        """Close the utterance now, as when a push-to-talk button is released."""


class SpeechRecognizer(Protocol):
    """Loaded once, and shared by any number of streams."""

    def open_stream(self, partials: bool = True) -> Listener:
        """Without `partials`, a stream may save the work of `Agreed` events."""

    def tags(self, words: Sequence[str]) -> list[str]: ...
