"""Opens the box's two ports, and finds the address at which a phone can reach them."""

import errno
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

from engine.values import Refused

HTTPS_PORTS = range(8443, 8463)
"""A second box on one machine takes the next port that is free."""
HOTSPOT_ADDRESS = "10.42.0.1"
_ADDRESS_LIFE_SECONDS = 10
_RTMGRP_IPV4_IFADDR = 0x10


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
    """Opens the HTTPS port on the plain port's address. Unless a port is given, a box on loopback has none."""
    host = beside.getsockname()[0]
    if port is not None:
        return listen(host, port, "--https-port")
    if ip_address(host).is_loopback:
        return None
    for usual in HTTPS_PORTS:
        with suppress(PortTaken):
            return listen(host, usual)
    return listen(host, 0)


class Address:
    """Gives the URL at which a phone on the same network can reach this box, and remembers it for a few seconds."""

    def __init__(self, host: str, port: int) -> None:
        self._host, self._port = host, port
        self._known, self._until = "", 0.0

    def __call__(self) -> str:
        if time.monotonic() >= self._until:
            host = self._host if self._host not in ("0.0.0.0", "::") else own_address() or "localhost"
            self._known = f"http://{f'[{host}]' if ':' in host else host}:{self._port}"
            self._until = time.monotonic() + _ADDRESS_LIFE_SECONDS
        return self._known

    def forget(self) -> None:
        self._until = 0.0


def is_in_hotspot_range(address: str) -> bool:
    return address.rpartition(".")[0] == HOTSPOT_ADDRESS.rpartition(".")[0]


def own_address() -> str | None:
    """Returns the first IPv4 address that leads off this machine. It asks the system, and sends nothing."""
    # Wi-Fi first, since that is where the phones are; then cables; then bridges and tunnels.
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: {"w": 0, "e": 1}.get(adapter.name[:1], 2))
    addresses = (str(entry.ip) for adapter in adapters for entry in adapter.ips if entry.is_IPv4)
    return next((address for address in addresses if not address.startswith("127.")), None)


def address_changes() -> Iterator[None]:
    """Yields at once, and then whenever Linux says that an IPv4 address has come or gone."""
    with socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, socket.NETLINK_ROUTE) as kernel:
        kernel.bind((0, _RTMGRP_IPV4_IFADDR))
        while True:
            yield
            with suppress(OSError):  # too many changes to queue are a change too
                kernel.recv(1)
