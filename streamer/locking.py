"""One writer at a time for a pack or a voice. Readers need no lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from filelock import FileLock, Timeout

from renderer.durable import make_folder
from streamer.errors import StreamerError
from streamer.scratch import SCRATCH_PREFIX


def is_taken(target: Path) -> bool:
    return target.exists() and (target.is_file() or any(target.iterdir()))


@contextmanager
def changing(target: Path, what: str = "pack") -> Iterator[Path]:
    """Keep other writers from `target`. Yields where its unfinished work may lie, unread."""
    real = Path(os.path.realpath(target))
    work = real.parent / f"{SCRATCH_PREFIX}import-{real.name}"
    lock = real.parent / f"{SCRATCH_PREFIX}lock-{real.name}"
    new_parents = list(takewhile(lambda parent: not parent.exists(), real.parents))
    try:
        make_folder(real.parent)
        with FileLock(lock, timeout=0):
            try:
                yield work
            finally:
                with suppress(OSError):  # Windows refuses, and there the release removes it
                    lock.unlink()
    except Timeout as error:
        raise StreamerError(f"{target}: another command is changing this {what}; wait") from error
    except OSError as error:
        if error.filename is None or any(map(Path(error.filename).is_relative_to, (work, lock))):
            raise OSError(error.errno, error.strerror, str(target)) from error
        raise
    finally:
        with suppress(OSError):
            for parent in new_parents:
                parent.rmdir()
