"""The server's socket, and the address by which others reach it."""

import errno
import socket
from ipaddress import ip_address

import psutil

from streamer.errors import StreamerError


def listen(host: str, port: int, option: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
        )
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        fault = error.__context__ or error  # `create_server` rewords it, and loses its class
        cause = "no such host"
        if isinstance(fault, OSError) and not isinstance(fault, socket.gaierror):
            cause = str(fault.strerror)
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise StreamerError(f"port {port} is in use; choose another with {option}") from error
        raise StreamerError(f"cannot listen on {host}, port {port}: {cause}") from error
    # asyncio turns off Nagle's delay, 40 ms a reply, only on a socket that names its protocol.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())


def address(host: str, listener: socket.socket) -> str:
    """host:port for links. Listening everywhere gives this machine's address on its network."""
    bound, port = listener.getsockname()[:2]
    if ip_address(bound).is_unspecified:
        host = _network_address()
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _network_address() -> str:
    # Windows also lists the adapters that are not connected, with the addresses that they had.
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found: list[str] = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET
        and name not in down
        and not each.address.startswith(("127.", "169.254."))
    ]
    # Container and virtual machine bridges, which no phone can reach, are mostly 172.x.
    return min(found, key=lambda ip: ip.startswith("172."), default="127.0.0.1")
