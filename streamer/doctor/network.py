"""Checks of the ports, the certificate and the broker."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from streamer.doctor import remedies
from streamer.doctor.findings import Asked, Finding
from streamer.errors import StreamerError
from streamer.web.listening import listen
from streamer.web.site import Network, open_site

_RENEW_WITHIN = timedelta(days=14)
_OTHER_PORTS = range(8001, 8100)


def ports(asked: Asked) -> Iterator[Finding]:
    network = asked.network
    plain = replace(network, port=0, tls_port=None, certificate=None, key=None)
    with open_site(plain, presents=False) as site:  # which checks the host, and the allowed names
        host = site.doors[0].listener.getsockname()[0]
    yield _port(host, network.port, "--port")
    if network.makes_certificate:
        yield _port(host, network.presenters_port, "--tls-port")
    elif network.tls_port is not None:
        yield Finding("--tls-port is only for --lan with its own certificate", "leave it out")


def certificate(asked: Asked) -> Iterator[Finding]:
    network = asked.network
    with open_site(Network(port=0, certificate=network.certificate, key=network.key)):
        pass
    if network.certificate is None:
        yield Finding("--lan makes its own" if network.makes_certificate else "not configured")
        return
    from cryptography import x509

    end = x509.load_pem_x509_certificate(network.certificate.read_bytes()).not_valid_after_utc
    left = end - datetime.now(UTC)
    has_expired = left < timedelta()
    detail = f"{network.certificate} {'expired' if has_expired else 'expires'} on {end:%Y-%m-%d}"
    fix = "renew it; if it is from Let's Encrypt: sudo certbot renew"
    yield Finding(detail, fix if left < _RENEW_WITHIN else None, has_expired)


def broker(asked: Asked) -> Iterator[Finding]:
    if asked.mqtt is None:
        yield Finding("not configured; one process needs none")
        return
    from streamer.mqtt.address import parse_address
    from streamer.mqtt.broker import probe

    address = parse_address(asked.mqtt)
    try:
        asyncio.run(probe(asked.mqtt))
    except StreamerError as error:
        yield Finding(str(error), _broker_fix(address.host, address.port, str(error)))
    else:
        yield Finding(f"{address} lets {address.username or 'anyone'} in")


def _broker_fix(host: str, port: int, cause: str) -> str:
    if "password" in cause:
        return "set HANDCAST_MQTT_USERNAME and HANDCAST_MQTT_PASSWORD, or correct those in the URL"
    if "certificate" in cause.lower():
        return "end the URL with ?ca=FILE, and use the name that the broker's certificate has"
    if host in {"localhost", "127.0.0.1", "::1"} and _is_free("127.0.0.1", port):
        return remedies.start_broker(port)
    return "check the URL's host and port, mqtt:// against mqtts://, and the broker's firewall"


def _port(host: str, port: int, option: str) -> Finding:
    try:
        listen(host, port, option).close()
    except StreamerError as error:
        free = next((each for each in _OTHER_PORTS if _is_free(host, each)), 0)
        return Finding(str(error), f"use {option} {free}, unless it is Handcast that has the port")
    return Finding(f"{port} is free on {host}" if port else f"any free one on {host}")


def _is_free(host: str, port: int) -> bool:
    with suppress(StreamerError), listen(host, port, ""):
        return True
    return False
