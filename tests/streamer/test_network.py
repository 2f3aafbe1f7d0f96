"""Opening the server to others: TLS, names and origins."""

import asyncio
import socket
import ssl
import stat
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock
from urllib.parse import urlsplit

import httpx2
import pytest

from streamer.errors import StreamerError
from streamer.web.certificate import own_certificate
from streamer.web.listening import address, listen
from streamer.web.site import Network, open_site
from tests.streamer.mqtt.brokers import Mosquitto
from tests.streamer.serving import Served, client


def test_by_default_only_this_machine_is_let_in_and_lan_lets_in_all():
    for network, bound in (Network(port=0), "127.0.0.1"), (Network(port=0, lan=True), "0.0.0.0"):
        with open_site(network) as site:
            assert {door.listener.getsockname()[0] for door in site.doors} == {bound}
            assert site.is_local is not network.lan


async def test_replies_do_not_wait_for_an_acknowledgement():
    accepted, listener = asyncio.Future(), listen("127.0.0.1", 0, "--port")
    async with await asyncio.start_server(lambda _, end: accepted.set_result(end), sock=listener):
        with socket.create_connection(listener.getsockname()), closing(await accepted) as end:
            assert end.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_links_name_no_adapter_that_is_disconnected(monkeypatch):
    addresses = {"Ethernet": "192.0.2.1", "Wi-Fi": "192.0.2.2"}
    found = {name: [Mock(family=socket.AF_INET, address=ip)] for name, ip in addresses.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {"Ethernet": Mock(isup=False)})
    assert address("", Mock(getsockname=lambda: ("0.0.0.0", 8000))) == "192.0.2.2:8000"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (socket.gaierror(8, "nodename nor servname provided"), "no such host"),  # macOS
        (OSError(10013, "by its access permissions"), "its access permissions"),  # Windows
    ],
)
def test_other_systems_causes_for_not_listening_are_told(monkeypatch, fault, cause):
    monkeypatch.setattr(socket.socket, "bind", Mock(side_effect=fault))
    with pytest.raises(StreamerError, match=f"{cause}$"):
        listen("localhost", 8000, "--port")


def test_on_a_lan_secrets_go_over_tls_and_viewers_need_none():
    with Served("--lan", "--host", "127.0.0.1") as served:
        urls = served.ready().urls
        schemes = {name: urlsplit(url).scheme for name, url in urls.items()}
        assert (schemes["page_url"], schemes["viewer_url"]) == ("https", "http")
        trust = ssl.create_default_context(cafile=urls["certificate"])
        trust.verify_flags |= ssl.VERIFY_X509_STRICT
        with served.speak(ssl=trust) as speaker, served.watch() as viewer:
            speaker.send("text", text="好")
            assert viewer.until("sign")["gloss"] == "好"
        with pytest.raises(ssl.SSLCertVerificationError), served.speak():
            pass
        with socket.create_connection(("127.0.0.1", served.port)) as plain:
            plain.sendall(b"GET / HTTP/1.1\r\n\r\n")
            assert b"HTTP" not in plain.recv(100)
        assert served.log() == ""
    assert "PRIVATE" not in Path(urls["certificate"]).read_text()


def test_the_certificate_is_kept_for_its_names_and_its_key_is_private():
    public, private = own_certificate(["192.0.2.7", "laptop"])
    made = public.read_bytes()
    assert own_certificate(["192.0.2.8", "laptop"])[0].read_bytes() != made
    assert own_certificate(["192.0.2.7", "laptop"])[0].read_bytes() == made
    assert stat.S_IMODE(private.stat().st_mode) == 0o600
    private.write_text("damaged")
    assert own_certificate(["192.0.2.7", "laptop"])[0].read_bytes() != made


def test_ones_own_certificate_names_and_origins():
    certificate, key = own_certificate(["127.0.0.1"])
    trust, host = ssl.create_default_context(cafile=certificate), "https://host.example"
    options = ("--tls-cert", certificate, "--tls-key", key, "--allow-host", "Sign.School.example")
    with Served(*options, "--allow-origin", "HTTPS://Host.example:443/") as served:
        assert served.ready().urls["watch_url"].startswith("wss:")

        def get(path, method="GET", **headers):
            return served.call(method, path, headers=headers, verify=trust)

        assert get("about", Host="sign.school.example:1").is_success
        assert get("about", Host="school.example").status_code == 403
        assert get("about", Origin=host).headers["Access-Control-Allow-Origin"] == host
        assert get("about", Origin=f"{host}.org").status_code == 403
        asking = {"Access-Control-Request-Method": "PATCH"}
        asking["Access-Control-Request-Headers"] = "authorization,content-type"
        assert get("settings", "OPTIONS", Origin=host, **asking).is_success
        with client(served.urls["watch_url"], ssl=trust, origin=host) as viewer:
            assert isinstance(viewer.next(), bytes)
        assert get("present").headers["Content-Security-Policy"].endswith(f"'self' {host}")
        assert "frame-ancestors" not in get("embed").headers["Content-Security-Policy"]
        with pytest.raises(httpx2.TransportError):
            httpx2.get(f"http://127.0.0.1:{served.port}/", trust_env=False)


def test_viewers_can_be_sent_to_a_relay(handcast):
    relay = "--relay-url", "https://watch.example.org/"
    assert "needs --mqtt" in handcast.refusal("serve", *relay)
    with Mosquitto() as broker, Served(*relay, "--mqtt", broker.url("server")) as served:
        settings = served.ready().call("GET", "settings").json()
    assert settings["viewer_url"] == f"https://watch.example.org{served.room}"
    assert settings["learn_url"] == f"http://127.0.0.1:{served.port}{served.room}/learn"
    assert not settings["is_local"]


def test_a_proxys_address_is_used_in_links_and_let_in():
    with open_site(Network(port=0, public_url="https://Sign.example.org/")) as site:
        assert site.public == site.private == "https://sign.example.org"
        assert ("sign.example.org" in site.hosts, site.origins) == (True, {site.public})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"public_url": "sign.example.org"}, "expected an address"),
        ({"public_url": "https://example.org/sign"}, "expected an address"),
        ({"allowed_origins": ["*"]}, "expected an address"),
        ({"allowed_origins": ["https://a.example; script-src *"]}, "not a host"),
        ({"allowed_hosts": ["*"]}, "not a host"),
        ({"key": Path("key.pem")}, "needs --tls-cert"),
        ({"certificate": Path("none.pem")}, "none.pem: No such file"),
        ({"certificate": Path(__file__)}, "expected a PEM certificate"),
        ({"tls_port": 1}, "only for --lan"),
    ],
)
def test_a_bad_option_is_refused_by_its_cause(options, cause):
    with pytest.raises(StreamerError, match=cause), open_site(Network(port=0, **options)):
        pass
