"""Opens the box's two ports."""

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

from engine.values import Refused

HTTPS_PORTS = range(8443, 8463)
"""A second box on one machine takes the next that is free."""


class PortTaken(Refused):
    pass


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"stop the other program, or choose another {option}"
            raise PortTaken(f"port {port} is already in use: {advice}") from None
        raise Refused(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    except (UnicodeError, TypeError):
        raise Refused(f"--host: {host!r} is no address") from None
    # Connections inherit both. asyncio sets the first itself only on sockets that it made.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 30_000)
    return listener


def listen_for_https(beside: socket.socket, port: int | None) -> socket.socket | None:
    """On the same address as the plain port. Unless a port is given, a box that only it can reach has none."""
    host = beside.getsockname()[0]
    if port is not None:
        return listen(host, port, "--https-port")
    if ip_address(host).is_loopback:
        return None
    for usual in HTTPS_PORTS:
        with suppress(PortTaken):
            return listen(host, usual)
    return listen(host, 0)
