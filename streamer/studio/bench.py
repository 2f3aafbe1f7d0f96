"""Recordings made ready to play. All that is kept here can be made again from the originals."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from time import time

from renderer.canvas import FPS, Picture, frames_in
from renderer.encoding import write_video
from renderer.packs.catalogue import Entry
from renderer.packs.draft import Draft
from renderer.packs.elan import Annotation, Tier
from renderer.packs.importing import Imported, import_entries
from renderer.packs.naming import Naming, named
from renderer.packs.pack import MAX_SECONDS, Manifest, Pack, Part
from renderer.packs.tiers import parts_of
from renderer.video.clips import read_pictures
from streamer.errors import StreamerError
from streamer.scratch import sweep
from streamer.storage import staged
from streamer.studio.errors import LimitError, NoVideoError
from streamer.studio.records import Recording

_UNUSED_SECONDS = 7 * 24 * 3600


class Bench:
    """For whoever holds the studio's lock."""

    def __init__(self, studio: Path) -> None:
        self.studio, self._folder = studio, studio / "prepared"
        self._draft = Draft(self._folder, studio)

    def entries(self, name: str, recording: Recording) -> list[Entry]:
        """The takes that the recording called `name` gives: one for each sign that is used."""
        path, signs = self.studio / recording.original, recording.signs
        parts = _parts(recording) if recording.is_cut else [None]
        return [
            Entry(path, name, _naming(sign.gloss, recording.aliases), part=part)
            for sign, part in zip(signs, parts, strict=True)
            if sign.is_used
        ]

    def takes(self, entries: list[Entry]) -> list[Imported]:
        takes: list[Imported] = []
        for result in import_entries(entries, self._draft, None, lambda rounds, _: rounds):
            if isinstance(result, str):
                raise StreamerError(result.removeprefix(f"{entries[len(takes)].path}: "))
            takes.append(result)
        return takes

    def clip(self, take: Imported) -> Path:
        return self._draft.folder / take.take.clip

    def pack(self, name: str, recording: Recording, language: str) -> Pack:
        """Of that one recording, to try it out."""
        takes = self.takes(self.entries(name, recording))
        manifest = Manifest(language=language, takes=tuple(each.take for each in takes))
        return Pack(self._draft.folder, manifest, [each.track for each in takes])

    def video(self, original: str) -> Path:
        """The original as any browser plays it, on the clock by which its takes are cut."""
        path = self._folder / f"{Path(original).stem}.mp4"
        if not path.exists():
            with staged(path) as draft:
                write_video(draft, _within_the_limit(self.studio / original))
        return path

    def forget_unused(self) -> None:
        sweep(self._folder)
        for path in filter(Path.is_file, list(self._folder.rglob("*"))):
            if time() - path.stat().st_mtime > _UNUSED_SECONDS:
                path.unlink()


def _within_the_limit(path: Path) -> Iterator[Picture]:
    with closing(read_pictures(path)) as pictures:
        if (first := next(pictures, None)) is None:
            raise NoVideoError("the file cannot be used: it is shorter than one frame")
        yield first
        yield from islice(pictures, frames_in(MAX_SECONDS) - 1)
        if next(pictures, None) is not None:
            raise LimitError(f"a recording is limited to {MAX_SECONDS} s")


def _naming(gloss: str, aliases: tuple[str, ...]) -> Naming:
    """Aliases become names, or a sign of that name in another pack would come first."""
    naming = named(gloss)
    return Naming(tuple(dict.fromkeys(naming.names + aliases)), naming.aliases, naming.region)


def _parts(recording: Recording) -> list[Part | None]:
    """As if the spans were a tier of an ELAN file."""
    signs = [
        Annotation("", sign.gloss, round(sign.start * 1000), round(sign.end * 1000), is_timed=True)
        for sign in recording.signs
    ]
    return parts_of(signs, [Tier("", "", signs)], origin=0)


def seconds_of(frames: int) -> float:
    return round(frames / FPS, 3)
