"""A room's links in a file, for a service whose standard output is a log."""

import json
from collections.abc import Mapping
from pathlib import Path

from streamer.errors import StreamerError
from streamer.storage import staged


def write_links(path: Path, urls: Mapping[str, str]) -> None:
    """One JSON object, which only this user can read, and never half of it."""
    if path.exists() and not path.is_file():  # a device or a pipe would be replaced
        raise StreamerError(f"--links-file {path}: not an ordinary file")
    with staged(path) as draft:
        draft.touch(0o600)
        draft.write_text(json.dumps(dict(urls), indent=1) + "\n", encoding="utf-8")
