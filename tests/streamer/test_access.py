"""Who may watch and who may speak."""

import json
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from fontTools.ttLib import TTFont
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from streamer.web.speaking import MAX_SPEAKERS
from tests.streamer.serving import Served, client, serve_with, wait_for


def get(served, path, **headers):
    with closing(HTTPConnection("127.0.0.1", served.port)) as connection:
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def refusal(url):
    with client(url) as refused:
        message = refused.next()["message"]
        with pytest.raises(ConnectionClosedError):
            refused.next()
    return message


def test_the_secret_cannot_be_learnt_by_a_viewer(typing_server):
    urls = typing_server.urls
    secret = urls["speak_url"].partition("secret=")[2]
    room = urlsplit(urls["viewer_url"]).path
    assert urlsplit(urls["page_url"]).hostname == "127.0.0.1"
    assert len(secret) >= 32
    pages = [get(typing_server, path) for path in (room, f"{room}/about")]
    assert [status for status, _ in pages] == [200, 200]
    assert secret not in f"{pages} {urls['watch_url']} {urls['viewer_url']}"
    assert room not in get(typing_server, "/")[1]
    with typing_server.speak(), typing_server.watch() as viewer:
        viewer.send("text", text="好")
        assert "only watches" in viewer.until("error")["message"]
        assert "Sec-WebSocket-Extensions" not in viewer.socket.response.headers
    assert secret not in typing_server.log()


@pytest.mark.parametrize("query", ["", "?secret=", "?secret=wrong", "?secret=%E5%AF%86"])
def test_speaking_needs_the_secret(typing_server, query):
    assert "secret" in refusal(typing_server.urls["speak_url"].partition("?")[0] + query)


def test_watching_needs_the_link(typing_server):
    assert "not valid" in refusal(f"ws://127.0.0.1:{typing_server.port}/rooms/guess/watch")
    assert get(typing_server, "/rooms/guess/about")[0] == 404


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_is_refused(typing_server, origin):
    for url in typing_server.urls["speak_url"], typing_server.urls["watch_url"]:
        with pytest.raises(InvalidStatus, match="403"), client(url, origin=origin):
            pass


@pytest.mark.parametrize(
    ("host", "status"),
    [("other.example", 403), ("127.0.0.1.example:80", 403), ("[", 403), ("LOCALHOST:80", 200)],
)
def test_a_foreign_host_is_refused(typing_server, host, status):
    assert get(typing_server, "/", Host=host)[0] == status


def test_speakers_are_limited_and_a_closed_socket_frees_its_place():
    def answer(served):
        with served.speak() as speaker:
            speaker.socket.send("{}")
            return json.loads(speaker.socket.recv())["message"]

    with Served() as served:
        served.ready()
        with ExitStack() as speakers:
            for _ in range(MAX_SPEAKERS):
                speakers.enter_context(served.speak())
            assert "full" in refusal(served.urls["speak_url"])
        wait_for(lambda: "JSON object" in answer(served))


def test_viewers_are_limited_and_a_closed_socket_frees_its_place():
    def is_admitted():
        with served.watch() as viewer:
            return isinstance(viewer.next(), bytes)

    with Served(program=serve_with("streamer.web.watching", MAX_VIEWERS=2)) as served:
        with served.ready().watch(), served.watch():
            assert "full: 2 viewers" in refusal(served.urls["watch_url"])
        wait_for(is_admitted)


def test_pages_are_refused_past_the_limit_on_connections():
    with Served(program=serve_with("streamer.web.server", MAX_CONNECTIONS=3)) as served:
        with served.ready().watch(), served.watch(), served.watch():
            assert get(served, "/")[0] == 503
        wait_for(lambda: get(served, "/")[0] == 200)


def test_the_spare_font_is_one_face_and_taiwans(typing_server):
    font = TTFont(BytesIO(typing_server.call("GET", "/font", "").content))
    assert font["name"].getBestFamilyName() == "Noto Sans CJK TC"
