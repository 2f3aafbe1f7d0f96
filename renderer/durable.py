"""Files that are still there, and whole, after a power cut."""

import io
import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Windows moves nothing that is open, as it briefly is in a reader or in a virus scanner.
_MOVE_PAUSES_SECONDS = (0.02, 0.1, 0.3, 1.0) if sys.platform == "win32" else ()


def flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def flush_folder(folder: Path) -> None:
    """A file's name is on the disk only once its folder is."""
    with suppress(OSError):  # Windows and some network disks cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def make_folder(folder: Path, mode: int = 0o777) -> None:
    """With its parents, if need be."""
    if not folder.is_dir():
        if not folder.parent.exists():
            make_folder(folder.parent)
        folder.mkdir(mode, exist_ok=True)
        flush_folder(folder.parent)


def move(source: Path, target: Path) -> None:
    """Of a file that is flushed, or a folder of such files. Moves reach the disk in their order."""
    if source.is_dir():
        for folder, _, _ in os.walk(source):
            flush_folder(Path(folder))
    make_folder(target.parent)
    for pause in _MOVE_PAUSES_SECONDS:
        with suppress(PermissionError):
            source.replace(target)
            break
        time.sleep(pause)
    else:
        source.replace(target)
    flush_folder(target.parent)


def copy(source: Path, target: Path) -> None:
    # Not copyfile, which blames the source when the target's disk is full.
    with source.open("rb") as original, target.open("wb") as file:
        shutil.copyfileobj(original, file)
    flush(target)


def save_array(path: Path, array: "NDArray[Any]") -> None:
    """Given a file, NumPy does not notice a disk that fills during the last few kilobytes."""
    import numpy as np

    np.save(content := io.BytesIO(), array)
    path.write_bytes(content.getbuffer())
