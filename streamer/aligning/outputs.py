"""The files that `handcast align` writes: that each can be written, and that none harms another."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from streamer.errors import StreamerError
from streamer.writable import check_writable

_TABLES = ".tsv", ".csv", ".txt"
_SUFFIXES = {"--pairs": _TABLES, "--words": _TABLES, "--picture": (".svg",)}


def check_outputs(outputs: Mapping[str, Path], inputs: Sequence[Path]) -> None:
    """`outputs` are keyed by their options."""
    options: dict[str, str] = {}
    for option, path in outputs.items():
        check_writable([path], (*_SUFFIXES[option], ""), inputs)
        # Many disks do not tell the letter cases apart.
        if (other := options.setdefault(os.path.realpath(path).casefold(), option)) != option:
            raise StreamerError(f"{path}: named for both {other} and {option}")
