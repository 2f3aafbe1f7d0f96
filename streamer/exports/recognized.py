"""The files that `handcast recognize` writes: which they are, and that none harms another."""

import os
from collections.abc import Sequence
from enum import StrEnum
from itertools import chain
from pathlib import Path

from recognizer.lattice import Lattice
from streamer.errors import StreamerError
from streamer.storage import staged
from streamer.writable import check_writable


class Format(StrEnum):
    SRT = "srt"
    VTT = "vtt"
    SVG = "svg"


def plan_outputs(
    audio: Sequence[Path],
    also_read: Sequence[Path],
    outputs: Sequence[Path],
    formats: Sequence[Format],
    folder: Path | None,
    replace: bool,
) -> list[list[Path]]:
    """The files to write for each recording. All are checked before any work is done."""
    if outputs and len(audio) > 1:
        raise StreamerError("--output is for one recording; for several, give --format srt")
    if not formats and (folder or replace):
        raise StreamerError("--output-dir and --replace are only for --format")
    planned = [
        [*outputs, *((folder or path.parent) / f"{path.stem}.{each}" for each in formats)]
        for path in audio
    ]
    check_writable(chain(*planned), [f".{each}" for each in Format], [*audio, *also_read])
    authors: dict[str, Path] = {}
    for path, targets in zip(audio, planned, strict=True):
        for target in targets:
            # Such a name was not typed, and the file may hold someone's corrections.
            if target.exists() and target not in outputs and not replace:
                raise StreamerError(f"{target}: already exists; give --replace to overwrite it")
            # Many disks do not tell the letter cases apart.
            if (other := authors.setdefault(os.path.realpath(target).casefold(), path)) != path:
                raise StreamerError(f"{target}: would be written for both {other} and {path}")
    return planned


def export(lattices: Sequence[Lattice], language: str, target: Path) -> None:
    if (kind := _format_of(target)) == Format.SVG:
        from streamer.exports.lattice_picture import draw_lattices

        text = draw_lattices(lattices, language)
    else:
        from streamer.cues import cut_cues
        from streamer.subtitles import srt, webvtt

        cues = cut_cues([lattice.best_path() for lattice in lattices])
        text = srt(cues) if kind == Format.SRT else webvtt(cues)
    with staged(target) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def _format_of(target: Path) -> str:
    return target.suffix.lower().removeprefix(".")
