"""A broker's URL. No message quotes it, since a mistyped one may have the password anywhere."""

import os
import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from streamer.errors import StreamerError

_PORTS = {"mqtt": 1883, "mqtts": 8883}
_FILES = {"ca", "cert", "key"}
_PREFIX = re.compile(r"[\w.-]{1,64}(/[\w.-]{1,64}){0,7}")
_FORM = (
    "expected mqtt://[USER:PASSWORD@]HOST[:PORT][/PREFIX] or mqtts://...; in a password,"
    " write / as %2F, ? as %3F, # as %23, [ as %5B and % as %25"
)


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    prefix: str
    username: str | None
    password: str | None = field(repr=False)
    tls: ssl.SSLContext | None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(url: str) -> Address:
    """Credentials that the URL lacks come from the environment. Raises StreamerError."""
    try:
        parts = urlsplit(url.strip())
        usual, port = _PORTS[parts.scheme], parts.port
        host = (parts.hostname or "").encode("idna").decode()
        username = _credential(parts.username, "HANDCAST_MQTT_USERNAME")
        password = _credential(parts.password, "HANDCAST_MQTT_PASSWORD")
    except (ValueError, KeyError):
        raise _refusal(_FORM) from None
    if not re.fullmatch(r"[\w.:%-]+", host) or port == 0 or "#" in url or "@" in parts.path:
        raise _refusal(_FORM)
    prefix = unquote(parts.path).strip("/") or "handcast"
    if not _PREFIX.fullmatch(prefix):
        raise _refusal("its path is the topics' prefix: letters, digits and . _ - between slashes")
    if password and not username:
        raise _refusal("a password needs a user, in the URL or in HANDCAST_MQTT_USERNAME")
    pairs = (each.partition("=") for each in parts.query.split("&") if each)
    files = {name: unquote(path) for name, _, path in pairs}
    if files.keys() - _FILES or not all(files.values()):
        raise _refusal(f"its query takes ca=FILE, cert=FILE and key=FILE; {_FORM}")
    if files and parts.scheme != "mqtts":
        raise _refusal("ca, cert and key are for mqtts://")
    tls = _context(files) if parts.scheme == "mqtts" else None
    return Address(host, port or usual, prefix, username, password, tls)


def _credential(written: str | None, variable: str) -> str | None:
    text = unquote(written, errors="strict") if written else os.environ.get(variable, "")
    if len(text.encode()) >= 2**16:
        raise ValueError("longer than MQTT can carry")
    return text or None


def _context(files: dict[str, str]) -> ssl.SSLContext:
    paths = {name: Path(os.path.expanduser(path)) for name, path in files.items()}  # noqa: PTH111
    for name, path in paths.items():
        if not path.is_file():
            raise _refusal(f"{name}={path}: there is no such file")
    if "key" in paths and "cert" not in paths:
        raise _refusal("key=FILE needs cert=FILE")
    wanted = "ca=FILE must be a readable PEM certificate"
    try:
        context = ssl.create_default_context(cafile=paths.get("ca"))
        if "cert" in paths:
            wanted = "cert=FILE and key=FILE must be a PEM certificate and its key, no passphrase"
            context.load_cert_chain(paths["cert"], paths.get("key"), password="")  # no prompt
    except OSError:
        raise _refusal(wanted) from None
    return context


def _refusal(cause: str) -> StreamerError:
    return StreamerError(f"the MQTT URL cannot be used: {cause}")
