"""A studio's kept recordings as an ordinary sign pack, which follows the records."""

import shutil
from itertools import count
from pathlib import Path

from renderer.durable import copy, flush, move
from renderer.packs.catalogue import Entry, entry_of
from renderer.packs.draft import Draft
from renderer.packs.importing import Imported
from renderer.packs.opening import open_current, settle
from renderer.packs.pack import VERSION, Manifest, Pack
from renderer.packs.updating import move_in
from streamer.locking import changing
from streamer.signs.packs import KIND
from streamer.storage import home
from streamer.studio.bench import Bench
from streamer.studio.own_pack import own_folder
from streamer.studio.places import MARKER
from streamer.studio.records import Records


def publish(language: str, records: Records, bench: Bench) -> bool:
    """Whether the pack had to change. Takes that were imported into it from elsewhere stay."""
    wanted = [
        entry
        for name, recording in records.recordings.items()
        if recording.state == "kept"
        for entry in bench.entries(name, recording)
    ]
    own = own_folder(records)
    if not (own or wanted):
        return False
    target = own or _free_folder(language)
    with changing(target) as work:
        shutil.rmtree(work, ignore_errors=True)  # left by a kill
        earlier = open_current(target) if own else None
        present = _takes_in(earlier, bench) if earlier else {}
        missing = [entry for entry in wanted if entry not in present]
        made = dict(zip(missing, bench.takes(missing), strict=True))
        foreign = [entry for entry in present if entry.imported_from not in records.recordings]
        takes = [made.get(entry) or present[entry] for entry in (*foreign, *wanted)]
        base = earlier.manifest if earlier else Manifest(language=language)
        terms = {"credit": "", "licence": ""} | records.terms
        manifest = base.model_copy(
            update=terms | {"version": VERSION, "takes": tuple(each.take for each in takes)}
        )
        if earlier and manifest == base:
            return False
        try:
            draft = Draft(work, target)
            for entry, take in made.items():
                copy(entry.path, draft.folder / take.take.original)
                copy(bench.clip(take), draft.folder / take.take.clip)
            draft.complete(Pack(draft.folder, manifest, [each.track for each in takes]))
            if earlier:
                settle(target)
                move_in(draft, manifest, earlier)
            else:
                (draft.folder / MARKER).write_bytes(records.id.encode())
                flush(draft.folder / MARKER)
                move(draft.folder, target)
        finally:
            shutil.rmtree(work, ignore_errors=True)
    return True


def _free_folder(language: str) -> Path:
    names = (f"studio-{language}" + f"-{number}" * (number > 1) for number in count(1))
    return next(folder for name in names if not (folder := home() / KIND / name).exists())


def _takes_in(pack: Pack, bench: Bench) -> dict[Entry, Imported]:
    """An original has the same name in the studio as in its pack."""
    return {
        entry_of(bench.studio, take): Imported(take, track)
        for take, track in zip(pack.manifest.takes, pack.tracks, strict=True)
    }
