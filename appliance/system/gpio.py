"""The real machine's pins and network address."""

import socket
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from appliance.box.loop import clock
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Buttons, Wiring

_ADDRESS_LIFE_SECONDS = 10


class Gpio:
    """Mock pins when simulated; otherwise the kernel's, and never a quiet switch from one to the other."""

    def __init__(self, simulated: bool, chip: str | None) -> None:
        self._simulated, self._chip = simulated, chip
        self._factory: Any = None
        self._lock = threading.Lock()

    def factory(self) -> Any:
        with self._lock:
            if self._factory is None and self._simulated:
                from gpiozero.pins.mock import MockFactory

                self._factory = MockFactory(pin_class=_forgetful_pin())
            elif self._factory is None:
                self._check_chip()
                from hardware.output_pins import GpiodFactory

                self._factory = GpiodFactory(self._chip)
            return self._factory

    def buttons(self, wiring: Wiring) -> Buttons:
        if self._simulated:
            factory = self.factory()
            from hardware.inputs.mock import MockButtons

            return MockButtons(wiring, factory, clock)
        self._check_chip()
        from hardware.inputs.gpio import KernelButtons

        return KernelButtons(wiring, self._chip)

    def held_pins(self) -> set[int]:
        from hardware.chip import holders, open_chip

        if not self._simulated:
            with suppress(HardwareFault), open_chip(self._chip) as chip:
                return set(holders(chip, range(28)))
        return set()

    def _check_chip(self) -> None:
        """Turns a missing gpiod into a fault that says so, before anything imports it."""
        from hardware.chip import open_chip

        open_chip(self._chip).close()


def _forgetful_pin() -> Any:
    from gpiozero.pins.mock import MockPin

    class ForgetfulPin(MockPin):  # type: ignore[misc]
        """A mock pin keeps its whole history, which would grow for as long as the box runs."""

        def _change_state(self, value: bool) -> bool:
            del self.states[:-1]
            return bool(super()._change_state(value))

    return ForgetfulPin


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
    """The first interface with an IPv4 address. It asks the system, and sends nothing."""
    with suppress(OSError, ImportError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
        import fcntl

        # Wi-Fi first: that is where the phones are.
        for _, name in sorted(socket.if_nameindex(), key=lambda entry: (entry[1][:1] not in "we", entry[1][:1] != "w")):
            with suppress(OSError):
                address = socket.inet_ntoa(fcntl.ioctl(asker, 0x8915, name.encode().ljust(40, b"\0"))[20:24])
                if not address.startswith("127."):
                    return address
    with suppress(OSError):
        if sys.platform != "linux":
            return socket.gethostbyname(socket.gethostname())
    return None
