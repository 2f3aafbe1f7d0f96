"""Which of the installed packs is a studio's own."""

from pathlib import Path

from streamer.signs.packs import KIND
from streamer.storage import home
from streamer.studio.places import MARKER
from streamer.studio.records import Records


def own_folder(records: Records) -> Path | None:
    """Known by its marker, so that it may be renamed, and another school's is never taken."""
    markers = sorted((home() / KIND).glob(f"[!.]*/{MARKER}"))
    return next((each.parent for each in markers if each.read_bytes() == records.id.encode()), None)
