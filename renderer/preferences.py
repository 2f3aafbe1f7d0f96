"""How a signer may be asked to sign. The command line imports this, so it stays light."""

from dataclasses import dataclass
from enum import StrEnum

SLOWEST_TEMPO, FASTEST_TEMPO = 0.5, 2.0  # comprehension falls beyond twice the natural speed


class Join(StrEnum):
    """Handcast's own join, then the four that Chiu, Wu, Su and Cheng (2007) compare."""

    FLUENT = "fluent"
    BOTH = "both"  # distance and direction
    DIRECTION = "direction"
    DISTANCE = "distance"
    DIRECT = "direct"  # each clip from rest to rest


class Hand(StrEnum):
    RIGHT = "right"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Preferences:
    join: Join = Join.FLUENT
    tempo: float = 1.0
    region: str = "north"
    hand: Hand = Hand.RIGHT  # with which the avatar leads


USUAL = Preferences()
