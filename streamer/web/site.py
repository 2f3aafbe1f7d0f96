"""Where a server listens, by which addresses it is reached, and whom it lets in."""

import socket
import ssl
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from streamer.errors import StreamerError
from streamer.web.listening import address, listen

_TLS_PORT_OFFSET = 443  # 8000 gives 8443
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True, slots=True)
class Network:
    """The command line's options."""

    host: str | None = None
    port: int = 8000
    lan: bool = False
    tls_port: int | None = None
    certificate: Path | None = None
    key: Path | None = None
    public_url: str | None = None
    allowed_hosts: Sequence[str] = ()
    allowed_origins: Sequence[str] = ()
    relay_url: str | None = None

    @property
    def makes_certificate(self) -> bool:
        return self.lan and not (self.certificate or self.public_url)

    @property
    def presenters_port(self) -> int:
        usual = self.port and (self.port + _TLS_PORT_OFFSET) % 2**16
        return usual if self.tls_port is None else self.tls_port


@dataclass(frozen=True, slots=True)
class Door:
    listener: socket.socket
    tls: ssl.SSLContext | None

    @property
    def port(self) -> int:
        return int(self.listener.getsockname()[1])


@dataclass(frozen=True, slots=True)
class Site:
    doors: list[Door]
    public: str  # scheme://host:port, for viewers
    private: str  # for links that hold a secret
    is_local: bool  # no other device can reach it
    hosts: set[str]
    origins: set[str]
    own_certificate: Path | None
    relay: str | None  # where viewers are sent instead


@contextmanager
def open_site(network: Network, presents: bool = True) -> Iterator[Site]:
    """Take the ports. Only a site that `presents` has secrets, and so a use for a second one."""
    host = network.host or ("0.0.0.0" if network.lan else "127.0.0.1")
    proxy = network.public_url and _origin("--public-url", network.public_url)
    relay = network.relay_url and _origin("--relay-url", network.relay_url)
    origins = {_origin("--allow-origin", each) for each in network.allowed_origins}
    hosts = {host.lower(), *map(_host_name, network.allowed_hosts), *machine_names()}
    if proxy:
        origins.add(proxy)
        hosts.add(_host_name(proxy))
    if network.key and not network.certificate:
        raise StreamerError("--tls-key needs --tls-cert")
    makes_certificate = presents and network.makes_certificate
    if network.tls_port is not None and not makes_certificate:
        raise StreamerError("--tls-port is only for --lan, without --tls-cert or --public-url")
    with ExitStack() as stack:
        tls = _context(network.certificate, network.key) if network.certificate else None
        doors = [Door(stack.enter_context(listen(host, network.port, "--port")), tls)]
        reached = address(host, doors[0].listener)
        public = private = proxy or f"{'https' if tls else 'http'}://{reached}"
        own = None
        if makes_certificate:
            # Viewers stay on plain HTTP, where no phone warns of an unknown certificate.
            from streamer.web.certificate import own_certificate

            listener = stack.enter_context(listen(host, network.presenters_port, "--tls-port"))
            own, key = own_certificate([_host_name(reached), *sorted(hosts - {host})])
            doors.append(Door(listener, _context(key, None)))
            private = f"https://{address(host, listener)}"
        bound = ip_address(doors[0].listener.getsockname()[0])
        is_local, allowed = bound.is_loopback and not (proxy or relay), (hosts, origins)
        yield Site(doors, public, private, is_local, *allowed, own, relay)


def machine_names() -> set[str]:
    machine = socket.gethostname().lower()
    return {"localhost", machine, f"{machine.partition('.')[0]}.local"}


def _context(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    files = " and ".join(str(path) for path in (certificate, key) if path)
    try:
        context.load_cert_chain(certificate, key, password="")  # or OpenSSL would prompt for one
    except ssl.SSLError as error:
        wanted = "a PEM certificate and its own key, with no passphrase (--tls-cert, --tls-key)"
        raise StreamerError(f"{files}: expected {wanted}") from error
    except OSError as error:
        raise StreamerError(f"{files}: {error.strerror}") from error
    return context


def _origin(option: str, url: str) -> str:
    """As a browser writes it in the Origin header."""
    refusal = StreamerError(f"{option} {url}: expected an address such as https://sign.example.org")
    try:
        parts = urlsplit(url.strip().lower())
        usual, port = _USUAL_PORTS[parts.scheme], parts.port
    except (ValueError, KeyError) as error:
        raise refusal from error
    if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise refusal
    name = _host_name(parts.netloc)
    name = f"[{name}]" if ":" in name else name
    return f"{parts.scheme}://{name}" + (f":{port}" if port not in {None, usual} else "")


def _host_name(text: str) -> str:
    try:
        name = urlsplit(text if "//" in text else f"//{text.strip()}").hostname or ""
        name = name.encode("idna").decode()
    except ValueError:
        name = ""
    if not name or not all(each.isalnum() or each in "-._:" for each in name):
        raise StreamerError(f"{text!r} is not a host's name, such as sign.example.org")
    return name
