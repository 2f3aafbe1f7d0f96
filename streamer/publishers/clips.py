"""The dictionary's videos, and the index by which they are imported."""

import csv
import re
from pathlib import Path
from urllib.parse import quote

from renderer.errors import RendererError
from renderer.video.clips import check_whole
from streamer.publishers.dictionary import Listing, held_entries
from streamer.publishers.download import Download, file_stem
from streamer.publishers.site import ReplyError, Site
from streamer.storage import staged

FOLDER = "clips"
MAX_CLIP_BYTES = 64 * 2**20
_PLAIN_ALIAS = re.compile(r"[\w ()?-]+")
_MEDIA_BOXES = {b"mdat", b"moov", b"moof"}


def fetch_clip(site: Site, download: Download, clip: str) -> None:
    target = _file(download, clip)

    def keep(body: bytes) -> None:
        with staged(target) as draft:
            draft.write_bytes(body)
            try:
                check_whole(draft)
            except RendererError as error:
                raise ReplyError(f"the clip: {str(error).removeprefix(f'{draft}: ')}") from error
            if _is_cut_short(body):
                raise ReplyError("the clip: cut short")

    if not target.exists():
        site.ask(f"{quote(clip)}.mp4", keep, MAX_CLIP_BYTES)


def write_index(download: Download, listing: Listing) -> int:
    """Name the clips of every run so far, and say how many there are."""
    rows = []
    for number, entry in held_entries(download):
        if entry.clip and (path := _file(download, entry.clip)).exists():
            aliases = [name for name in listing.get(number, ()) if name != entry.name]
            rows.append((path.name, entry.name, "|".join(filter(_PLAIN_ALIAS.fullmatch, aliases))))
            # In a list of aliases, 沒有(看、吃) would be parted into names for other signs.
            rows += ((path.name, name, "") for name in aliases if not _PLAIN_ALIAS.fullmatch(name))
    if rows:
        with (
            staged(download.folder / FOLDER / "index.csv") as draft,
            draft.open("w", encoding="utf-8", newline="") as file,
        ):
            csv.writer(file).writerows([("path", "gloss", "aliases"), *rows])
    return len({row[0] for row in rows})


def _file(download: Download, clip: str) -> Path:
    """By the clip and not by the entry, since some entries share one."""
    return download.folder / FOLDER / f"{file_stem(clip)}.mp4"


def _is_cut_short(mp4: bytes) -> bool:
    """By even a byte, which the clip's duration would not show. Each box states its own size."""
    start = 0
    while start < len(mp4):
        size, kind = int.from_bytes(mp4[start : start + 4]), mp4[start + 4 : start + 8]
        if size == 1:
            size = int.from_bytes(mp4[start + 8 : start + 16])
        if size < 8:  # it runs to the end of the file
            return False
        if (start := start + size) > len(mp4):
            return kind in _MEDIA_BOXES
    return False
