"""Which spoken takes a studio has in use. Every recogniser asks, so this stays light."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from streamer.studio.places import records_path
from streamer.studio.records import Records, Spoken

MAX_TAKES = 4_000  # in use, in one language

log = logging.getLogger(__name__)


class Enrolled(NamedTuple):
    path: Path  # named by its content, so it never changes
    text: str


Takes = tuple[Enrolled, ...]
OnUnusable = Callable[[Enrolled, str], None]  # given the take and the cause


def enrolled(language: str, spoken: Spoken) -> Enrolled:
    return Enrolled(records_path(language).parent / spoken.original, spoken.text)


def takes_in(language: str, records: Records) -> Takes:
    return tuple(
        enrolled(language, each) for each in records.speech.values() if not each.is_deleted
    )


def leave_out(each: Enrolled, cause: str) -> None:
    """One take must not keep a room from hearing the others."""
    log.warning("the studio's take of %r is left out: %s", each.text, cause)
