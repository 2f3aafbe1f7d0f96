"""A folder of recordings into a sign pack, new or updated. A stopped import goes on from there."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from renderer.durable import move
from renderer.packs.catalogue import Catalogue, catalogue, catalogue_of_elan, entry_of
from renderer.packs.draft import Draft
from renderer.packs.elan import ELAN_SUFFIX
from renderer.packs.importing import Imported, import_entries, place_of
from renderer.packs.opening import current_manifest, open_current, settle
from renderer.packs.pack import MANIFEST, VERSION, Manifest, Pack
from renderer.packs.updating import left_behind, move_in, set_aside
from streamer.errors import StreamerError
from streamer.indexes import read_index
from streamer.locking import changing, is_taken
from streamer.output import lasting_progress, remark
from streamer.signs.packs import ImportReport

_LICENCE_FILES = {"license", "licence", "copying"}


def import_pack(
    folder: Path,
    target: Path,
    language: str,
    terms: Mapping[str, str],
    priority: int | None = None,
    update: bool = False,
    *,
    tiers: Sequence[str] = (),
    signed_language: str | None = None,
    encoding: str | None = None,
) -> ImportReport:
    """`terms` are the credit, licence and source; where one is empty, a pack keeps its own."""
    found, origin = _catalogue(folder, language, tiers, signed_language, encoding)
    settings: dict[str, object] = {name: text for name, text in terms.items() if text}
    settings |= {"language": language, "version": VERSION}
    if priority is not None:
        settings["priority"] = priority
    with changing(target) as work:
        earlier = _earlier(target, language, update)
        base = earlier.manifest if earlier else origin or Manifest(language=language)
        manifest = base.model_copy(update=settings)
        draft = Draft(work, target)
        try:
            report = _build(folder, found, manifest, draft, earlier)
            if not earlier:
                move(draft.folder, target.resolve())
        except BaseException as cause:
            if not draft.has_work:
                shutil.rmtree(work, ignore_errors=True)
            elif isinstance(cause, KeyboardInterrupt | SystemExit):
                remark("stopped; the same command goes on from here")
            raise
        shutil.rmtree(work, ignore_errors=True)
    if not manifest.licence:
        report.notes += _licence_hints(folder, target)
    return report


def _catalogue(
    folder: Path,
    language: str,
    tiers: Sequence[str],
    signed_language: str | None,
    encoding: str | None,
) -> tuple[Catalogue, Manifest | None]:
    """What is to be imported and, if that is a pack, its manifest."""
    if folder.suffix.lower() == ELAN_SUFFIX and folder.is_file():
        return catalogue_of_elan(folder, tiers), None
    if not folder.is_dir():
        raise StreamerError(f"{folder}: not a folder, an ELAN file or an exported pack")
    if (folder / MANIFEST).is_file():
        manifest = current_manifest(folder)
        return Catalogue([entry_of(folder, take) for take in manifest.takes]), manifest
    notes: list[str] = []
    found = catalogue(folder, read_index(folder, language, signed_language, notes, encoding), tiers)
    found.notes += notes
    return found, None


def _earlier(target: Path, language: str, update: bool) -> Pack | None:
    if not is_taken(target):
        return None
    if not update:
        raise StreamerError(f"{target}: already exists; choose another name, or pass --update")
    pack = open_current(target)
    if pack.manifest.language != language:
        raise StreamerError(f"{target}: a pack for {pack.manifest.language}, not for {language}")
    settle(target)
    return pack


def _build(
    folder: Path, found: Catalogue, manifest: Manifest, draft: Draft, earlier: Pack | None
) -> ImportReport:
    report = ImportReport(skipped=[*found.skipped], notes=[*found.notes])
    progress = lasting_progress()
    clips = []
    results = import_entries(found.entries, draft, earlier, progress)
    for entry, result in zip(found.entries, results, strict=True):
        if not isinstance(result, Imported):
            report.skipped.append(result)
            continue
        clips.append(result)
        take = result.take
        if entry.unlisted:
            report.notes.append(f'{entry.path}: not in the index; imported as "{take.names[0]}"')
        if take.phases is None:
            why = "".join(f", as {problem}" for problem in take.problems[:1])
            report.notes.append(f"{place_of(entry)}: will be played whole{why}")
            report.untracked.append(entry.imported_from)
    if not clips:
        cause = "no video or pose files"
        if report.skipped:
            cause = f"{len(report.skipped)} skipped, such as {report.skipped[0]}"
        raise StreamerError(f"{folder}: nothing to import: {cause}")

    if earlier:
        kept, replaced = left_behind(earlier, [clip.take for clip in clips], draft, progress)
        clips += kept
        for name in dict.fromkeys(clip.take.imported_from for clip in kept):
            report.notes.append(f"{name}: kept, although the folder no longer gives it")
        for take in {take.original: take for take in replaced}.values():
            copy = set_aside(earlier, take, draft)
            report.notes.append(f"{take.imported_from}: replaced; the earlier recording is {copy}")
    manifest = manifest.model_copy(update={"takes": tuple(clip.take for clip in clips)})
    draft.complete(Pack(draft.folder, manifest, [clip.track for clip in clips]))
    if earlier:
        move_in(draft, manifest, earlier)
    report.clips, report.reused = len(clips), sum(clip.is_reused for clip in clips)
    return report


def _licence_hints(source: Path, target: Path) -> list[str]:
    beside = sorted((source if source.is_dir() else source.parent).iterdir())
    return [
        f"{path} may hold the terms; record them with `handcast signs set {target} --licence ...`"
        for path in beside
        if path.stem.lower() in _LICENCE_FILES
    ][:1]
