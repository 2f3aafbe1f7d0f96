"""Real speech models, fetched once for each machine and kept outside the checkout."""

import shutil
import zlib
from pathlib import Path
from unittest.mock import patch

from filelock import FileLock
from platformdirs import user_cache_path

CACHE = user_cache_path("handcast-tests", appauthor=False)
TEMPLATES = CACHE / "cache"  # a recogniser's `cache`; Mandarin's takes a minute for each model


def model_folder(name: str) -> Path:
    """The converted folder of a Whisper size or a Hugging Face name. Tests must not change it."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "fetching.lock"):  # two test runs share the cache
        return _model_folder(name)


def _model_folder(name: str) -> Path:
    from streamer.models.store import Store

    store, kind = Store(CACHE / "models"), "wav2vec2" if "wav2vec2" in name else "whisper"
    found = store.find(name, kind)
    if found and _stamp(found).exists():
        return found
    if found:
        shutil.rmtree(found)
    with online():
        folder = store.obtain(name, kind)
    for earlier in CACHE.glob(f"{folder.name}.by-*"):
        earlier.unlink()
    _stamp(folder).touch()
    return folder


def _stamp(folder: Path) -> Path:
    """Names the converter's code, so that a change to it is never tested on an older result."""
    package = Path(__file__).parents[1] / "recognizer" / "models"
    files = [package / "conversion.py", package / "padding.py", *sorted(package.glob("*graph*.py"))]
    return CACHE / f"{folder.name}.by-{zlib.crc32(b''.join(map(Path.read_bytes, files))):08x}"


def online():
    """Lifts, in this process only, the ban on downloads that conftest.py lays on the tests."""
    return patch("huggingface_hub.constants.HF_HUB_OFFLINE", False)


def source_folder(name: str) -> Path:
    """A repository's files as Hugging Face holds them, for the tests of fetching and converting."""
    from recognizer.models.conversion import SOURCE_FILES
    from streamer.models.hub import hub

    folder = CACHE / "sources" / name
    if not (whole := folder / ".whole").exists():
        with online():
            hub.snapshot_download(
                name, local_dir=folder, allow_patterns=list(SOURCE_FILES), token=False
            )
        whole.touch()
    return folder
