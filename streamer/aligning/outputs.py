"""The files that `handcast align` writes: that each can be written, and that none harms another."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from streamer.errors import StreamerError

# Listing what is allowed also protects a recording or a document that is named by mistake.
_TABLES = ".tsv", ".csv", ".txt"
_SUFFIXES = {"--pairs": _TABLES, "--words": _TABLES, "--picture": (".svg",)}


def check_outputs(outputs: Mapping[str, Path], inputs: Sequence[Path]) -> None:
    """`outputs` are keyed by their options."""
    options: dict[str, str] = {}
    for option, path in outputs.items():
        if path.exists() and not path.is_file():
            raise StreamerError(f"{path}: is a folder or a device")
        if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
            raise StreamerError(f"{path}: {option} would overwrite an input")
        # Many disks do not tell the letter cases apart.
        if (other := options.setdefault(os.path.realpath(path).casefold(), option)) != option:
            raise StreamerError(f"{path}: named for both {other} and {option}")
        if path.suffix and path.suffix.lower() not in _SUFFIXES[option]:
            raise StreamerError(f"{path}: {option} must end in {' or '.join(_SUFFIXES[option])}")
        nearest = next(parent for parent in path.resolve().parents if parent.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise StreamerError(f"{path}: {nearest} is no folder that can be written to")
