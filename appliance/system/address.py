"""Where a phone can reach this box."""

import time

_ADDRESS_LIFE_SECONDS = 10


class Address:
    """Where a phone on the same network can reach this box."""

    def __init__(self, host: str, port: int) -> None:
        self._host, self._port = host, port
        self._known, self._until = "", 0.0

    def __call__(self) -> str:
        if time.monotonic() >= self._until:
            host = self._host if self._host not in ("0.0.0.0", "::") else own_address() or "localhost"
            self._known = f"http://{f'[{host}]' if ':' in host else host}:{self._port}"
            self._until = time.monotonic() + _ADDRESS_LIFE_SECONDS
        return self._known


def own_address() -> str | None:
    """The first IPv4 address that leads off this machine. It asks the system, and sends nothing."""
    import ifaddr  # slow to import, and a box that is given its address never needs it

    # Wi-Fi first, since that is where the phones are; then cables; then bridges and tunnels.
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: {"w": 0, "e": 1}.get(adapter.name[:1], 2))
    addresses = (str(entry.ip) for adapter in adapters for entry in adapter.ips if entry.is_IPv4)
    return next((address for address in addresses if not address.startswith("127.")), None)
