"""The four ways to join two clips that Chiu, Wu, Su and Cheng (2007) compare."""

from enum import StrEnum


class Join(StrEnum):
    BOTH = "both"  # distance and direction
    DIRECTION = "direction"
    DISTANCE = "distance"
    DIRECT = "direct"  # each clip from rest to rest
