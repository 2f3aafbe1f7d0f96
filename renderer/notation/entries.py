"""What the notation says of a sign. Each pair is right hand, then left.

The left hand's directions are held mirrored, as if it were a right hand.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

from renderer.notation.hand import Shape
from renderer.notation.words import Line, Vector

# The field is free text. A name that is mistaken for one of these only leaves its sign unapproved.
_NO_REVIEWER = re.compile(
    r"(?i)\b(un-?\w+ed|not?|none|nobody|never|needs?|to|awaiting|pending|todo|tbd|n/?a|models?)\b"
    r"|[未無无沒没待]|模型"
)


@dataclass(slots=True)
class Placement:
    point: str  # of the hand that is placed
    place: str
    offset: Vector
    touches: bool
    is_far: bool
    is_on_other: bool


@dataclass(slots=True)
class Posture:
    """None leaves a thing as it was."""

    line: Line
    shape: Shape | None = None
    palm: Vector | None = None
    fingers: Vector | None = None
    placement: Placement | None = None
    shift: Vector | None = None


@dataclass(slots=True)
class Ornament:
    """A small movement that is laid over the path."""

    kind: str
    size: float  # centimetres or degrees
    ways: tuple[Vector, ...] = ()


@dataclass(slots=True)
class Move:
    target: Posture
    arc: Ornament | None = None
    ornaments: list[Ornament] = field(default_factory=list)
    times: int | None = None
    returns: bool = False
    is_opposite: bool = False  # half a turn behind the other hand
    duration: float = 1  # times the usual
    holds: bool = False


@dataclass(slots=True)
class Part:
    """A simple sign, or one member of a compound."""

    line: Line
    start: list[Posture | None] = field(default_factory=lambda: [None, None])  # None hangs
    steps: list[list[Move | None]] = field(default_factory=list)
    face: tuple[str, ...] = ()
    is_symmetric: bool = False


@dataclass(frozen=True, slots=True)
class Reference:
    line: Line
    name: str


@dataclass(eq=False, slots=True)
class Entry:
    heading: Line
    names: tuple[str, ...]
    written: list[Part | Reference]
    lines: tuple[Line, ...] = ()
    evidence: str = ""  # recording, description or parts
    sources: tuple[str, ...] = ()
    transcriber: str = ""
    reviewer: str = ""
    agrees: str = ""
    keeps_side: bool = False  # its mirror image would be another word
    parts: tuple[Part, ...] = ()  # with other signs' parts in place of references to them
    members: tuple["Entry", ...] = ()  # those other signs

    @property
    def is_reviewed(self) -> bool:
        return any(map(str.isalpha, self.reviewer)) and not _NO_REVIEWER.search(self.reviewer)

    @property
    def path(self) -> Path:
        return self.heading.path

    @property
    def line(self) -> int:
        return self.heading.number
