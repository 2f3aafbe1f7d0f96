"""Real recordings and corpora, which may not be redistributed and so lie beside the checkout."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2] / "shared" / "data"


def shared(relative):
    """The path of a data set. Without it a test is skipped, or fails in CI."""
    path = ROOT / relative
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs ../shared/data/{relative}")
    return path
