import pytest

from streamer.publishers.download import Download
from streamer.publishers.site import Access, Site, parse_address
from tests.streamer.publishers.stand_in import StandIn, all_entries

FILMED = ("/big", "/have", "/bus_a", "/accessory", "/affix_a_chop", "/name_chop", "/mutual")


@pytest.fixture(autouse=True)
def publishers(monkeypatch):
    """Seven signs with their clips. No test here can reach the default addresses."""
    entries = [entry for entry in all_entries() if entry["clip"].endswith(FILMED)]
    with StandIn(entries, pairs=200, examples=14) as stand_in:
        monkeypatch.setenv("HANDCAST_DICTIONARY_URL", stand_in.address)
        monkeypatch.setenv("HANDCAST_CORPUS_URL", f"{stand_in.address}/api")
        yield stand_in


@pytest.fixture
def site_at(publishers):
    def site(path="", pause=0, timeout=10):
        return Site(Access(parse_address(publishers.address + path, ""), pause, timeout))

    return site


@pytest.fixture
def download(tmp_path):
    return Download(tmp_path / "download")
