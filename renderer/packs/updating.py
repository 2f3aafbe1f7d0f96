"""A pack brought up to date in place, so that at every moment it opens as the old or the new.

The manifest and the tracks must change together. Both are put beside the old ones, the tracks
first. The update takes effect when its tracks move into place, and its manifest follows.
"""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from renderer.durable import flush_folder, move
from renderer.errors import RendererError
from renderer.glosses import exact_key
from renderer.packs.catalogue import entry_of
from renderer.packs.digests import digest_of
from renderer.packs.draft import CLIPS, Draft
from renderer.packs.importing import Imported, import_entries
from renderer.packs.opening import NEXT_MANIFEST, NEXT_TRACKS, settle
from renderer.packs.pack import MANIFEST, VERSION, Manifest, Pack, Take, files_of
from renderer.packs.workers import Progress

REPLACED = "replaced"
# A running server goes on playing the clips of the pack as it was when the server started.
_RETIRED_CLIPS_STAY_SECONDS = 30 * 24 * 3600
_OUR_CLIP = re.compile(r"[0-9a-f_]{15,}(\.\w+)*")


def left_behind(
    pack: Pack, fresh: Sequence[Take], draft: Draft, progress: Progress
) -> tuple[list[Imported], list[Take]]:
    """Of the takes whose recording is only in the pack: those that stay, and those filmed anew."""
    is_current = pack.manifest.version == VERSION
    present = {Path(take.original).stem for take in fresh}
    named = {(take.imported_from, exact_key(name)) for take in fresh for name in take.names}
    kept, replaced = [], []
    for take, track in zip(pack.manifest.takes, pack.tracks, strict=True):
        digest = Path(take.original).stem
        if not is_current:
            with suppress(RendererError):
                digest = digest_of(pack.folder / take.original)
        if digest in present:
            continue
        if any((take.imported_from, exact_key(name)) in named for name in take.names):
            replaced.append(take)
        else:
            kept.append(Imported(take, track, is_reused=True))
    if not is_current:
        entries = [entry_of(pack.folder, old.take) for old in kept]
        again = zip(import_entries(entries, draft, None, progress), kept, strict=True)
        kept = [new if isinstance(new, Imported) else old for new, old in again]
    return kept, replaced


def set_aside(pack: Pack, take: Take, draft: Draft) -> Path:
    """Copy the original of a take that was filmed anew to where nothing is ever deleted."""
    original = pack.folder / take.original
    copy = pack.folder / REPLACED / original.name
    if original.is_file() and not (copy.is_file() and digest_of(copy) == digest_of(original)):
        move(draft.copy_of(original), copy)
    return copy


def move_in(draft: Draft, manifest: Manifest, earlier: Pack) -> None:
    """Make the settled pack `earlier` into the completed draft."""
    folder = earlier.folder
    _, tracks, *clips = files_of(manifest)
    _, earlier_tracks, *earlier_clips = files_of(earlier.manifest)
    for clip in (draft.folder / CLIPS).iterdir():
        clip.replace(folder / CLIPS / clip.name)
    flush_folder(folder / CLIPS)
    for retired in filter(Path.is_file, (folder / name for name in {*earlier_clips} - {*clips})):
        retired.touch()
    move(draft.folder / tracks, folder / NEXT_TRACKS)
    move(draft.folder / MANIFEST, folder / NEXT_MANIFEST)
    move(folder / NEXT_TRACKS, folder / tracks)
    settle(folder)
    if earlier_tracks != tracks:
        (folder / earlier_tracks).unlink()
    for unused in {*(folder / CLIPS).iterdir()} - {folder / name for name in clips}:
        is_due = time.time() - unused.lstat().st_mtime > _RETIRED_CLIPS_STAY_SECONDS
        if is_due and _OUR_CLIP.fullmatch(unused.name):
            unused.unlink()
