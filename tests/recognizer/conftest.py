import math

import pytest


@pytest.fixture(autouse=True)
def steady_glances(monkeypatch):
    """A busy machine gives fewer partial captions, and no test may depend on its speed."""
    monkeypatch.setattr("recognizer.utterances._GLANCE_SHARE", math.inf)
