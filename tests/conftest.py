import json
import os
import signal
import subprocess
import sys

import pytest
from hypothesis import settings

import streamer  # noqa: F401  # before numba loads, so that tests and commands share their kernels
from tests.speech_models import TEMPLATES, model_folder

# Only `model_folder` may download, and a test that has a stand-in hub.
os.environ["HF_HUB_OFFLINE"] = "1"
for inherited in [name for name in os.environ if name.startswith("HANDCAST_")]:
    del os.environ[inherited]  # the developer's own settings
# A background job ignores SIGINT, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, so that no test touches the user's."""
    monkeypatch.setenv("HANDCAST_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def models(home):
    """`models("tiny", "facebook/wav2vec2-base-960h")` puts those models into the test's home."""

    (home / "models").mkdir(parents=True, exist_ok=True)
    TEMPLATES.mkdir(parents=True, exist_ok=True)
    (home / "cache").symlink_to(TEMPLATES, target_is_directory=True)

    def install(*names):
        for folder in map(model_folder, names):
            (home / "models" / folder.name).symlink_to(folder, target_is_directory=True)

    return install


class Handcast:
    """Runs the command as a user does."""

    def run(self, *arguments, **options):
        command = [sys.executable, "-m", "streamer", *map(str, arguments)]
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", timeout=300, check=False, **options
        )

    def json(self, *arguments, **options):
        result = self.run(*arguments, "--json", **options)
        assert result.returncode == 0, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    def refusal(self, *arguments, **options):
        """The single line with which the command fails."""
        result = self.run(*arguments, **options)
        assert result.returncode != 0
        assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr


@pytest.fixture(scope="session")
def handcast():
    return Handcast()
