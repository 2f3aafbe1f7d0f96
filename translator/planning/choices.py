"""What a user may choose, apart from the method itself so that it is quick to import."""

from enum import StrEnum

MAX_SIGNS = 20  # of a sentence that the studio can split


class Method(StrEnum):
    DEFAULT = "default"
    PUBLISHED = "published"
