import pytest

from streamer.commands.translation import load_translator


@pytest.fixture(scope="session")
def zh():
    return load_translator("zh", None)


@pytest.fixture(scope="session")
def en():
    return load_translator("en", None)
