"""What the aligner finds: which lines of two texts say the same, and which words."""

from dataclasses import dataclass
from enum import StrEnum


class Method(StrEnum):
    DEFAULT = "default"
    PUBLISHED = "published"  # summed word links, from each side
    LENGTH = "length"  # the first pass alone


@dataclass(frozen=True, slots=True)
class Link:
    """Sentence numbers from 0. One side is empty where the other has no counterpart."""

    source: tuple[int, ...]
    target: tuple[int, ...]
    confidence: float  # from 0 to 1
    reciprocal: bool  # each side is the other's best match


@dataclass(frozen=True, slots=True)
class WordLink:
    source: str  # a word or a group of words, as the text spells it
    target: str
    score: float  # from 0 to 1
    count: int  # of the links that hold both
    found_by: str  # "recency", "cognate" or "links"


@dataclass(frozen=True, slots=True)
class Alignment:
    links: list[Link]  # in order
    words: list[WordLink]  # the surest first
