"""The files of a pack are named by their content."""

import hashlib
import re
from pathlib import Path

from renderer.errors import RendererError
from renderer.packs.pack import Part

_DIGEST_DIGITS = 20
_ORIGINAL = re.compile(r"(?:\d+_)?([0-9a-f]{10,})")  # version 1 numbered them


def digest_of(path: Path) -> str:
    """Named by this, no clip can stand in for another under a running server."""
    if not path.is_file():
        raise RendererError(f"{path}: no such file")
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST_DIGITS]
    except OSError as error:
        raise RendererError(f"{path}: {error.strerror}") from error


def digest_in(original: str) -> str:
    """As much of its digest as the name of a pack's original holds."""
    named = _ORIGINAL.fullmatch(Path(original).stem)
    return named[1] if named else ""


def clip_stem(digest: str, part: Part | None) -> str:
    seconds = part.model_dump_json() if part else ""
    return f"{digest}_{hashlib.sha256(seconds.encode()).hexdigest()[:10]}"
