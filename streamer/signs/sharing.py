"""Finished packs, moved and relabelled: out to an archive, in from one, and their settings."""

import json
from collections.abc import Mapping
from pathlib import Path

from renderer.errors import RendererError
from renderer.packs.archive import open_archive, write_archive
from renderer.packs.opening import current_manifest, settle
from renderer.packs.pack import MANIFEST, Manifest
from streamer.errors import StreamerError
from streamer.locking import changing, is_taken
from streamer.output import lasting_progress
from streamer.signs.packs import KIND, ImportReport
from streamer.storage import locate, staged
from streamer.studio.places import MARKER
from streamer.studio.records import verdicts_on


def export_pack(folder: Path, output: Path) -> int:
    """Returns the number of takes. Only an earlier export is replaced."""
    if output.exists() and not _is_export(output):
        raise StreamerError(f"{output}: exists, and is no exported pack; choose another --output")
    _check_none_flagged(folder)
    with staged(output) as draft:
        return write_archive(folder, draft, lasting_progress())


def install_archive(
    path: Path, name: str | None, settings: Mapping[str, object]
) -> tuple[Path, ImportReport]:
    with open_archive(path) as archive:
        target = locate(KIND, name or archive.name)
        with changing(target):
            if is_taken(target):
                raise StreamerError(f"{target}: already exists; choose another with --name")
            with staged(target) as draft:
                archive.extract(draft, lasting_progress())
                if settings:
                    (draft / MANIFEST).write_bytes(_manifest_with(draft, settings))
    takes = archive.manifest.takes
    untracked = [take.imported_from for take in takes if take.phases is None]
    return target, ImportReport(len(takes), len(takes), untracked)


def change_settings(folder: Path, settings: Mapping[str, object]) -> Manifest:
    current_manifest(folder)  # what is no pack, or a newer one, is left alone
    if settings:
        with changing(folder):
            settle(folder)
            with staged(folder / MANIFEST) as draft:
                draft.write_bytes(_manifest_with(folder, settings))
    return current_manifest(folder)


def _check_none_flagged(folder: Path) -> None:
    """Flags stay behind, so whoever got a studio's pack would be shown its signer's rejects."""
    if (folder / MARKER).exists():
        manifest = current_manifest(folder)
        for take in filter(verdicts_on(manifest.language).hides, manifest.takes):
            advice = "in the studio, delete its recording or clear the flag"
            raise StreamerError(f"{folder}: {take.names[0]} is flagged; {advice}")


def _manifest_with(folder: Path, settings: Mapping[str, object]) -> bytes:
    """All else stays as it was written, the format's version too."""
    record = json.loads((folder / MANIFEST).read_bytes()) | dict(settings)
    return json.dumps(record, ensure_ascii=False, indent=1).encode()


def _is_export(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with open_archive(path):
            return True
    except RendererError:
        return False
