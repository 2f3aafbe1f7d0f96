import pytest

from streamer.translators import BUILT_IN, load_translator


@pytest.fixture(scope="session")
def zh():
    return load_translator("zh", BUILT_IN)


@pytest.fixture(scope="session")
def en():
    return load_translator("en", BUILT_IN)
