"""What is wrong with a pack, or may be."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from pathlib import Path

import numpy as np

from renderer.errors import RendererError
from renderer.glosses import exact_key
from renderer.packs.digests import digest_in, digest_of
from renderer.packs.opening import open_current
from renderer.packs.pack import VERSION, Manifest, Part, Take, read_array
from renderer.packs.workers import Progress, attempt_each
from renderer.video.clips import check_whole, read_pictures


class Kind(StrEnum):
    DAMAGED = "damaged"
    OUTDATED = "outdated"
    TERMS = "terms"
    IDENTICAL = "identical"
    UNTRACKED = "untracked"
    TRACKING = "tracking"


@dataclass(frozen=True, slots=True)
class Problem:
    kind: Kind
    message: str
    glosses: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # as they were called when they were imported


def check_pack(
    folder: Path, manifest: Manifest, thoroughly: bool, progress: Progress
) -> list[Problem]:
    """The gravest first. Unless `thoroughly`, only the start of each clip is decoded."""
    problems = _damage(folder, manifest, thoroughly, progress)
    if manifest.version < VERSION:
        command = (
            f'handcast signs import "{folder}" --name "{folder}" --language {manifest.language}'
        )
        problems.append(
            Problem(Kind.OUTDATED, f"not calibrated; upgrade with `{command} --update`")
        )
    for term in "credit", "licence":
        if not getattr(manifest, term):
            command = f'handcast signs set "{folder}" --{term} "..."'
            problems.append(Problem(Kind.TERMS, f"no {term}; add one with `{command}`"))
    problems += _identical(manifest)
    for take in manifest.takes:
        if take.phases is None:
            problems.append(_of(take, Kind.UNTRACKED, "; ".join(take.problems) or "not tracked"))
    for take in manifest.takes:
        if take.phases and take.problems:
            problems.append(_of(take, Kind.TRACKING, "; ".join(take.problems)))
    return problems


def _damage(
    folder: Path, manifest: Manifest, thoroughly: bool, progress: Progress
) -> list[Problem]:
    clips = {take.clip: take for take in manifest.takes}
    originals = {take.original: take for take in manifest.takes}

    def check(name: str) -> None:
        if not (folder / name).is_file():
            raise RendererError(f"{folder / name}: the file is missing")
        if name in clips:
            _decode(folder / name, clips[name], thoroughly)
        if thoroughly and name in originals:
            digest = digest_in(name)
            if digest and not digest_of(folder / name).startswith(digest):
                raise RendererError(f"{folder / name}: not the recording that was imported")

    takes = clips | originals
    faults = attempt_each(check, list(takes), progress, f"Checking {folder.name}")
    problems = [_of(takes[name], Kind.DAMAGED, str(why)) for name, why in faults.items() if why]
    if not problems:
        try:
            open_current(folder)
        except RendererError as error:
            problems.append(Problem(Kind.DAMAGED, str(error)))
    return problems


def _decode(path: Path, take: Take, thoroughly: bool) -> None:
    if take.source == "pose":
        frames = len(np.atleast_1d(read_array(path)))
    else:
        check_whole(path)
        with closing(read_pictures(path)) as pictures:
            frames = sum(1 for _ in islice(pictures, take.frames if thoroughly else 1))
    if frames < (take.frames if thoroughly else 1):
        raise RendererError(f"{path}: only {frames} of its {take.frames} frames can be read")


def _identical(manifest: Manifest) -> Iterator[Problem]:
    """One file with several names is meant so. Two files that are one recording seldom are."""
    groups: defaultdict[tuple[str, Part | None], list[Take]] = defaultdict(list)
    for take in manifest.takes:
        groups[digest_in(take.original) or take.original, take.part].append(take)
    for takes in groups.values():
        files = tuple(dict.fromkeys(take.imported_from for take in takes))
        shared = set.intersection(*({*map(exact_key, take.names)} for take in takes))
        if len(files) > 1 and not shared:
            glosses = tuple(dict.fromkeys(name for take in takes for name in take.names))
            yield Problem(Kind.IDENTICAL, "one recording; is it right for each?", glosses, files)


def _of(take: Take, kind: Kind, message: str) -> Problem:
    return Problem(kind, message, take.names, (take.imported_from,))
