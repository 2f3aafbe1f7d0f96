"""What a stream reports. An utterance gives any number of `Agreed`, then `Heard` or `Rejected`."""

from dataclasses import dataclass

from recognizer.lattice import Lattice


@dataclass(frozen=True, slots=True)
class Agreed:
    """All the words of the current utterance on which every live path agrees."""

    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Heard:
    lattice: Lattice


@dataclass(frozen=True, slots=True)
class Rejected:
    """Speech that is no sentence of the grammar. Times are seconds from the stream's start."""

    start: float
    end: float


Event = Agreed | Heard | Rejected
