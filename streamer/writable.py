"""Whether a command may write the files that it is asked to, checked before any work."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from streamer.errors import StreamerError


def check_writable(
    outputs: Iterable[Path | None], endings: Sequence[str], inputs: Iterable[Path | None] = ()
) -> None:
    """None is an option that was left out, and an ending of "" allows a name that has none.

    Listing the endings also protects a recording or a document that is named by mistake.
    """
    read = {_identity(path) for path in inputs if path and path.exists()}
    for path in filter(None, outputs):
        if path.exists() and not path.is_file():
            raise StreamerError(f"{path}: is a folder or a device")
        if path.exists() and _identity(path) in read:
            raise StreamerError(f"{path}: the output would overwrite an input")
        if path.suffix.lower() not in endings:
            allowed = " or ".join(filter(None, endings))
            raise StreamerError(f"{path}: the output must end in {allowed}")
        nearest = next(each for each in Path(os.path.realpath(path)).parents if each.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise StreamerError(f"{path}: {nearest} is no folder that can be written to")


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
