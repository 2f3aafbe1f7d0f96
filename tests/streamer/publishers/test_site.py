import gzip
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from streamer.errors import StreamerError
from streamer.publishers.site import DownError, ReplyError, parse_address, pause_for
from streamer.publishers.terms import CORPUS, DICTIONARY
from tests.streamer.publishers.stand_in import Reply, StandIn

GOOD = Reply(b"good")


def ask(site):
    return site.ask("page", bytes, 2**20)


def gaps(publishers):
    return [later.time - earlier.time for earlier, later in pairwise(publishers.requests)]


def test_only_this_machine_may_be_hurried():
    for address in DICTIONARY.address, CORPUS.address, "https://127.0.0.1.example":
        assert pause_for(parse_address(address, ""), 0) == 0.12
        assert pause_for(parse_address(address, ""), 2) == 2
    assert pause_for(parse_address("http://[::1]:80", ""), 0) == 0


@pytest.mark.parametrize("address", ["", "host/api", "ftp://host", "http://a:b@host", "http://h:x"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(StreamerError, match="--corpus-url: not a web address"):
        parse_address(address, "--corpus-url")


def test_it_names_itself_pauses_and_backs_off(publishers, site_at):
    publishers.fail("unknown", GOOD, Reply(status=500), Reply(b"good", cut=1), GOOD)
    with site_at(pause=0.01) as site:
        assert ask(site) == ask(site) == b"good"
    assert all(
        gap >= least for gap, least in zip(gaps(publishers), [0.01, 0.08, 0.16], strict=True)
    )
    assert publishers.requests[0].agent.startswith("Handcast/")


def test_retry_after_is_honoured_even_after_the_last_attempt(publishers, site_at):
    publishers.fail("unknown", *[Reply(status=429, headers=[("Retry-After", "0.1")])] * 3, GOOD)
    with site_at() as site:
        with pytest.raises(ReplyError, match="429"):
            ask(site)
        assert ask(site) == b"good"
    assert min(gaps(publishers)) >= 0.1


@pytest.mark.parametrize("wait", ["3600", formatdate(time.time() + 7200, usegmt=True)], ids=len)
def test_a_long_retry_after_ends_the_visit(publishers, site_at, wait):
    publishers.fail("unknown", Reply(status=503, headers=[("Retry-After", wait)]))
    with site_at() as site:
        for _ in range(2):
            with pytest.raises(DownError, match="left alone"):
                ask(site)
    assert len(publishers.requests) == 1


def test_a_site_that_stays_busy_is_left_alone(publishers, site_at):
    publishers.fail("unknown", always=Reply(status=503))
    with site_at() as site:
        for error in ReplyError, ReplyError, DownError, DownError:
            with pytest.raises(error):
                ask(site)
    assert len(publishers.requests) == 9


@pytest.mark.parametrize("in_headers", [False, True])
def test_a_reply_that_trickles_times_out(publishers, site_at, in_headers):
    publishers.fail("unknown", always=Reply(b"x" * 1000, drip=0.01, drips_headers=in_headers))
    with site_at(timeout=0.08) as site, pytest.raises(ReplyError, match="took too long"):
        ask(site)


def test_the_size_limit_counts_unpacked_bytes(publishers, site_at):
    packed = Reply(gzip.compress(bytes(2**21)), headers=[("Content-Encoding", "gzip")])
    publishers.fail("unknown", packed)
    with site_at() as site, pytest.raises(ReplyError, match="limit of 1 MB"):
        ask(site)
    assert len(publishers.requests) == 1


def test_redirects_stay_on_the_site_and_come_to_an_end(publishers, site_at):
    def moved(location):
        return Reply(status=302, headers=[("Location", location)])

    with StandIn([], 0, 0) as other, site_at() as site:
        publishers.fail("unknown", moved("/new"), GOOD, moved(other.address), always=moved("/new"))
        assert ask(site) == b"good"
        with pytest.raises(ReplyError, match="another site"):
            ask(site)
        with pytest.raises(ReplyError, match="too often"):
            ask(site)
        publishers.fail("unknown", always=moved("http://127.0.0.1:port/"))
        with pytest.raises(ReplyError):
            ask(site)
    assert not other.requests
