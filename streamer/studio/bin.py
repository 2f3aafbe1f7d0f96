"""Erasing for good what lies in a studio's bin, which only the command line may ask."""

from pathlib import Path

from renderer.packs.draft import CLIPS
from streamer.studio.own_pack import own_folder
from streamer.studio.records import Records
from streamer.studio.store import Studio


def in_the_bin(records: Records) -> set[str]:
    recordings = {name for name, each in records.recordings.items() if each.state == "deleted"}
    return recordings | {name for name, each in records.speech.items() if each.is_deleted}


def erase(studio: Studio, names: set[str]) -> int:
    """Those of `names` that are still in the bin. Returns the bytes that this frees."""
    records, names = studio.records, names & in_the_bin(studio.records)
    recordings = {name: each for name, each in records.recordings.items() if name not in names}
    speech = {name: each for name, each in records.speech.items() if name not in names}
    # An undoing might ask for what is gone.
    studio.save(
        records.model_copy(update={"recordings": recordings, "speech": speech, "history": ()})
    )
    erased = _digests(records) - _digests(studio.records)
    pack = own_folder(records)
    return sum(erase_files(each, erased) for each in (studio.folder, pack and pack / CLIPS) if each)


def erase_files(folder: Path, digests: set[str]) -> int:
    """All that is made of a recording has its digest at the start of its name."""
    freed = 0
    for path in list(folder.rglob("*")):
        if path.stem.partition("_")[0] in digests:
            freed += path.stat().st_size
            path.unlink()
    return freed


def _digests(records: Records) -> set[str]:
    return {Path(name).stem for name in records.originals}
