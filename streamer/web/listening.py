"""The server's socket, and the address by which others reach it."""

import errno
import os
import socket
from ipaddress import ip_address

import ifaddr

from streamer.errors import StreamerError


def listen(host: str, port: int, option: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
        )
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise StreamerError(f"port {port} is in use; choose another with {option}") from error
        cause = os.strerror(code) if code > 0 else "no such host"
        raise StreamerError(f"cannot listen on {host}, port {port}: {cause}") from error


def address(host: str, listener: socket.socket) -> str:
    """host:port for links. Listening everywhere gives this machine's address on its network."""
    bound, port = listener.getsockname()[:2]
    if ip_address(bound).is_unspecified:
        host = _network_address()
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _network_address() -> str:
    found = [
        each.ip
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
    # Container and virtual machine bridges, which no phone can reach, are mostly 172.x.
    return min(found, key=lambda ip: ip.startswith("172."), default="127.0.0.1")
