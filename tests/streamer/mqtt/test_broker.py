"""URLs, credentials and TLS, against the shipped Mosquitto."""

import asyncio
import os
import signal
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from streamer.errors import StreamerError
from streamer.mqtt import publishing
from streamer.mqtt.address import parse_address
from streamer.mqtt.broker import probe
from streamer.web.certificate import own_certificate
from tests.streamer.mqtt.brokers import PASSWORD, Mosquitto
from tests.streamer.serving import PATIENCE


@pytest.fixture(scope="module")
def broker():
    with Mosquitto() as broker:
        yield broker


async def refusal(url):
    with pytest.raises(StreamerError) as refused:
        await probe(url)
    assert "\n" not in str(refused.value)
    return str(refused.value)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "user:hush@localhost",
        "http://user:hush@localhost",
        "mqtt://user:hush",
        "mqtt://user:hush@",
        "mqtt://user:hush/x@localhost",
        "mqtt://user:12/hush@localhost",
        "mqtt://user:12#hush@localhost",
        "mqtt://user:12?hush@localhost",
        "mqtt://user:[hush@localhost",
        "mqtt://user:hush%ff@localhost",
        "mqtt://:hush@localhost",
        "mqtt://user:hush@local host",
        "mqtt://user:hush@localhost:99999",
        "mqtt://user:hush@localhost/a/+",
        "mqtt://user:hush@localhost/%23",
        "mqtt://user:hush@localhost?password=hush",
        f"mqtt://user:hush@localhost?ca={__file__}",
        f"mqtts://user:hush@localhost?ca={__file__}",
        f"mqtts://user:hush@localhost?key={__file__}",
        "mqtts://user:hush@localhost?ca=missing.pem",
    ],
)
def test_a_malformed_url_is_refused_without_its_password(url):
    with pytest.raises(StreamerError, match="the MQTT URL cannot be used") as refused:
        parse_address(url)
    assert "hush" not in str(refused.value)


def test_a_url_has_usual_ports_and_a_prefix():
    plain, safe = parse_address("mqtt://localhost/"), parse_address("mqtts://u:hush@[::1]/a/b/")
    assert (str(plain), plain.prefix) == ("localhost:1883", "handcast")
    assert (str(safe), safe.prefix) == ("[::1]:8883", "a/b")
    assert "hush" not in repr(safe)


async def test_credentials_come_from_the_url_or_else_the_environment(broker, monkeypatch):
    bare = f"mqtt://127.0.0.1:{broker.port}"
    assert (await refusal(bare)).endswith("refuses this user or password")
    await probe(broker.url())
    monkeypatch.setenv("HANDCAST_MQTT_USERNAME", "relay")
    monkeypatch.setenv("HANDCAST_MQTT_PASSWORD", PASSWORD)
    await probe(bare)
    cause = await refusal(broker.url(password="hush"))
    assert cause == f"the MQTT broker at 127.0.0.1:{broker.port}: it refuses this user or password"


async def test_tls_is_verified_both_ways(home):
    public, private = own_certificate(["broker.test"])  # it also names 127.0.0.1
    other, _ = own_certificate(["other.test"])
    device = client_certificate(home)
    settings = f"certfile {public}\nkeyfile {private}\ncafile {device}\nrequire_certificate true"
    with Mosquitto(settings) as broker:
        url = broker.url(scheme="mqtts")
        await probe(f"{url}?ca={public}&cert={device}")
        assert "certificate is not trusted" in await refusal(f"{url}?cert={device}")
        assert "certificate is not trusted" in await refusal(f"{url}?ca={other}&cert={device}")
        by_name = url.replace("127.0.0.1", "localhost")
        assert "mismatch" in await refusal(f"{by_name}?ca={public}&cert={device}")
        assert "?cert=FILE" in await refusal(f"{url}?ca={public}")
        assert "mqtts://" in await refusal(broker.url())


def client_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=device")
    life = now - timedelta(days=1), now + timedelta(days=1)
    signed = x509.CertificateBuilder(name, name, key.public_key(), 1, *life).sign(key, SHA256())
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    (path := folder / "device.pem").write_bytes(signed.public_bytes(Encoding.PEM) + secret)
    return path


@asynccontextmanager
async def published(room, url):
    task = asyncio.create_task(publishing.publisher(url)(room))
    yield
    task.cancel()
    await asyncio.wait([task], timeout=PATIENCE)
    assert task.cancelled()


async def test_a_prefix_is_used_and_old_links_are_cleared(broker, room):
    url = f"{broker.url('anything')}/school/7"
    with broker.device("anything", "school/7/rooms/+/status") as device:
        old = f"{room.name}/status"
        async with published(room, url):
            await asyncio.to_thread(device.until, old, b"online")
        await asyncio.to_thread(device.until, old, b"offline")
        room.record = room.record.with_new_links()
        async with published(room, url):
            assert (await asyncio.to_thread(device.until, old)).payload == b""


async def test_a_user_whom_the_acl_silences_is_told(broker, room, monkeypatch, caplog):
    monkeypatch.setattr(publishing, "_ECHO_SECONDS", 0.1)
    async with published(room, broker.url("speaker")), asyncio.timeout(PATIENCE):
        while "ACL does not let" not in caplog.text:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_frozen_broker_holds_up_neither_the_room_nor_its_stopping(broker, room):
    with broker.device("relay", f"handcast/rooms/{room.name}/status") as device:
        try:
            async with published(room, broker.url()):
                await asyncio.to_thread(device.until, "status", b"online")
                os.kill(broker.process.pid, signal.SIGSTOP)
                for _ in range(40):  # more than the kernel's buffers and the outbox hold
                    room.audience.show(1, [bytes(2**19)], entry=True)
                    await asyncio.sleep(0)
                await room.say("學校")
        finally:
            os.kill(broker.process.pid, signal.SIGCONT)
        await asyncio.to_thread(device.until, "status", b"offline")
