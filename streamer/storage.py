"""Where users' voices, packs and models live, and how they are written whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

SCRATCH_PREFIX = ".handcast-"


def home() -> Path:
    return Path(os.environ.get("HANDCAST_HOME") or user_data_path("handcast", appauthor=False))


def locate(kind: str, name: str) -> Path:
    """A bare name lies in the `kind` folder of the home; anything with a slash is a path."""
    is_path = Path(name).name != name or name in {"", ".."}
    return Path(name) if is_path else home() / kind / name


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield a path at which to write a file or a new folder, then move that onto `target`.

    If the block fails, `target` stays as it was. A folder that has content is never replaced.
    """
    target = Path(os.path.realpath(target))
    # Staging in the nearest existing folder leaves no empty parents behind after a failure.
    nearest = next(parent for parent in target.parents if parent.exists())
    try:
        scratch = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX, dir=nearest))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from error
    try:
        draft = scratch / target.name
        yield draft
        for written in filter(Path.is_file, [draft, *draft.rglob("*")]):
            with written.open("r+b") as file:
                os.fsync(file.fileno())
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(target)
    except OSError as error:
        if error.filename is None or Path(error.filename).is_relative_to(scratch):
            raise OSError(error.errno, error.strerror, str(target)) from error
        raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
