"""Real speech models, fetched once for each machine and kept outside the checkout."""

from pathlib import Path
from unittest.mock import patch

from platformdirs import user_cache_path

CACHE = user_cache_path("handcast-tests", appauthor=False)


def model_folder(name: str) -> Path:
    """The converted folder of a Whisper size or a Hugging Face name. Tests must not change it."""
    from streamer.models.store import Store

    store, kind = Store(CACHE / "models"), "wav2vec2" if "wav2vec2" in name else "whisper"
    if found := store.find(name, kind):
        return found
    with online():
        return store.obtain(name, kind)


def online():
    """Lifts, in this process only, the ban on downloads that conftest.py lays on the tests."""
    return patch("huggingface_hub.constants.HF_HUB_OFFLINE", False)
