"""Hidden folders for unfinished work. What a killed process leaves, the next one there removes."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import time

SCRATCH_PREFIX = ".handcast-"
_SCRATCH = re.compile(rf"{re.escape(SCRATCH_PREFIX)}\w{{8}}")  # not an import that can go on
_LOCK, _LOCKED = f"{SCRATCH_PREFIX}lock", f"{SCRATCH_PREFIX}locked"
_NO_LOCK = OSError, NotImplementedError  # another holds it, or this disk has none
_ABANDONED_SECONDS = 24 * 3600


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    sweep(folder)
    scratch = new_scratch(folder)
    with ExitStack() as held:
        held.callback(shutil.rmtree, scratch, ignore_errors=True)
        with suppress(*_NO_LOCK):
            held.enter_context(_locked(scratch))
            (scratch / _LOCKED).touch()
        yield scratch


def new_scratch(folder: Path) -> Path:
    """Not `mkdtemp`, which on Windows tries a forbidden folder for hours, up to Python 3.12."""
    scratch = folder / f"{SCRATCH_PREFIX}{os.urandom(4).hex()}"
    scratch.mkdir(0o700)
    return scratch


def sweep(folder: Path) -> None:
    """The system frees the lock of a killed process. A new folder may not have its lock yet."""
    with suppress(OSError):
        for name in filter(_SCRATCH.fullmatch, os.listdir(folder)):  # noqa: PTH208  it is quicker
            with suppress(*_NO_LOCK):
                _remove_if_abandoned(folder / name)


def _remove_if_abandoned(scratch: Path) -> None:
    is_old = time() - scratch.stat().st_mtime > _ABANDONED_SECONDS
    if not scratch.is_symlink() and (is_old or (scratch / _LOCKED).exists()):
        with _locked(scratch):
            pass  # its owner never comes back, and Windows removes no lock that is held
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def _locked(scratch: Path) -> Iterator[None]:
    from filelock import FileLock  # slow to load, and `--help` needs none

    with FileLock(scratch / _LOCK, timeout=0):
        yield
