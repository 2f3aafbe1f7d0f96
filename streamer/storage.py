"""Where users' voices, packs and models live, and how they are written whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from renderer.durable import flush, move
from streamer.scratch import SCRATCH_PREFIX, scratch_in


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
    with _blaming(target, nearest), scratch_in(nearest) as scratch:
        draft = scratch / target.name
        yield draft
        for written in filter(Path.is_file, [draft, *draft.rglob("*")]):
            flush(written)
        move(draft, target)


@contextmanager
def _blaming(target: Path, folder: Path) -> Iterator[None]:
    """An error names the file that the user asked for, and not its draft in `folder`."""
    try:
        yield
    except OSError as error:
        if error.filename is None or str(error.filename).startswith(str(folder / SCRATCH_PREFIX)):
            raise OSError(error.errno, error.strerror or str(error), str(target)) from error
        raise
