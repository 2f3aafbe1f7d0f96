"""Keeps what was said out of the log."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from streamer.errors import StreamerError


@contextmanager
def without_quotations() -> Iterator[None]:
    """A fault in hearing, translating or drawing may quote its sentence, so only its kind shows."""
    with ExitStack() as stack:
        for log in map(logging.getLogger, ("streamer.room", "streamer.signer")):
            log.addFilter(_name_only)
            stack.callback(log.removeFilter, _name_only)
        yield


def _name_only(record: logging.LogRecord) -> bool:
    cause = record.exc_info and record.exc_info[1]
    if cause and not isinstance(cause, StreamerError):
        record.msg, record.exc_info = f"{record.msg}: {type(cause).__name__}", None
    return True
