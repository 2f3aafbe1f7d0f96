"""Entries into takes. Each distinct recording is prepared once, on every core."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from renderer.errors import RendererError
from renderer.packs.catalogue import Entry
from renderer.packs.digests import clip_stem, digest_of
from renderer.packs.draft import CLIPS, Draft
from renderer.packs.pack import VERSION, Footage, Pack, Take, Track
from renderer.packs.preparing import Prepared
from renderer.packs.workers import Progress, attempt_each


@dataclass(frozen=True, slots=True)
class Imported:
    take: Take
    track: Track
    is_reused: bool = False  # from the pack that is updated, or from a run that was stopped


def import_entries(
    entries: Sequence[Entry], draft: Draft, earlier: Pack | None, progress: Progress
) -> list[Imported | str]:
    """For each entry its take, or the line that says why it has none."""
    paths = list(dict.fromkeys(entry.path for entry in entries))
    digests = attempt_each(digest_of, paths, progress, "Reading")
    first_of: dict[str, Entry] = {}
    for entry in entries:
        if isinstance(digest := digests[entry.path], str):
            first_of.setdefault(clip_stem(digest, entry.part), entry)

    in_pack = _prepared_in(earlier)
    reused = {stem: at for stem in first_of if (at := in_pack.get(stem) or draft.finished(stem))}
    missing = [stem for stem in first_of if stem not in reused]

    def prepare(stem: str) -> Prepared:
        return draft.prepare(first_of[stem].path, first_of[stem].part, stem)

    made = reused | attempt_each(prepare, missing, progress, "Importing")

    def result(entry: Entry) -> Imported | str:
        if isinstance(digest := digests[entry.path], RendererError):
            return str(digest)
        stem = clip_stem(digest, entry.part)
        if isinstance(prepared := made[stem], RendererError):
            cause = str(prepared).removeprefix(f"{first_of[stem].path}: ")
            return f"{place_of(entry)}: {cause}"
        try:
            original = draft.keep_original(entry.path, digest)
        except RendererError as error:
            return str(error)
        return Imported(_take(entry, prepared, original), prepared.track, stem in reused)

    return [result(entries[number]) for number in progress(range(len(entries)), "Storing")]


def place_of(entry: Entry) -> str:
    """The file and, for a part of it, the sign and its time."""
    if entry.part is None:
        return str(entry.path)
    start = entry.part.stroke[0] if entry.part.stroke else entry.part.start
    return f"{entry.path}: {entry.naming.names[0]} at {start:.2f} s"


def _take(entry: Entry, prepared: Prepared, original: str) -> Take:
    return Take(
        **{name: getattr(prepared.footage, name) for name in Footage.model_fields},
        **asdict(entry.naming),
        rank=entry.rank,
        imported_from=entry.imported_from,
        original=original,
        part=entry.part,
        clip=f"{CLIPS}/{prepared.clip.name}",
    )


def _prepared_in(pack: Pack | None) -> dict[str, Prepared]:
    """Its clips by stem. Those of an older format are worth preparing again."""
    if pack is None or pack.manifest.version < VERSION:
        return {}
    return {
        Path(take.clip).name.partition(".")[0]: Prepared(pack.folder / take.clip, take, track)
        for take, track in zip(pack.manifest.takes, pack.tracks, strict=True)
    }
