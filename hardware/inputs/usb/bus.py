"""Hears of devices as they come and go, and opens them. All that is slow is done on threads that otherwise sleep."""

import re
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from engine.values import Nanos
from hardware.fault import HardwareFault
from hardware.inputs.usb.keys import Keys, open_keys
from hardware.inputs.usb.mock import MockBus
from hardware.inputs.usb.survey import Device, survey

_NETLINK_KOBJECT_UEVENT, _FROM_THE_KERNEL, _FROM_UDEV = 15, 1, 2
_OF_INTEREST = re.compile(b"SUBSYSTEM=(input|usb)")


class Bus(Protocol):
    """The place where USB devices come and go. It may call either callback on any thread.

    If it `spares_keyboards`, a keyboard is no buzzer unless the host says so.
    """

    spares_keyboards: bool

    def watch(self, found: Callable[[list[Device]], None]) -> None:
        """Tells what is plugged in, now and whenever that or its permissions may have changed."""

    def open(self, device: Device, opened: Callable[[Keys | HardwareFault], None]) -> None: ...


class KernelBus:
    def __init__(self, spares_keyboards: bool) -> None:
        self.spares_keyboards = spares_keyboards
        self._opener = ThreadPoolExecutor(1, "usb-open")

    def watch(self, found: Callable[[list[Device]], None]) -> None:
        try:
            news = socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_KOBJECT_UEVENT)
            news.bind((0, _FROM_THE_KERNEL | _FROM_UDEV))
        except OSError as error:
            raise HardwareFault(f"USB buzzers cannot be looked for on this system ({error}).") from None
        threading.Thread(target=_listen, args=(news, found), name="usb-watch", daemon=True).start()

    def open(self, device: Device, opened: Callable[[Keys | HardwareFault], None]) -> None:
        def work() -> None:
            try:
                opened(open_keys(device, self._opener.submit))
            except HardwareFault as fault:
                opened(fault)

        self._opener.submit(work)


def usb_bus(wanted: bool | None, simulated: bool, clock: Callable[[], Nanos]) -> Bus | None:
    """Chooses the bus. A simulated box leaves a laptop's devices alone, and no box takes its terminal's keyboard."""
    if simulated and wanted is None:
        return MockBus(clock)
    if sys.platform == "linux" and wanted is not False:
        return KernelBus(spares_keyboards=simulated or sys.stdout.isatty())
    return None


def _listen(news: socket.socket, found: Callable[[list[Device]], None]) -> None:
    """Surveys the devices again after each message from the kernel or udev.

    A USB device's own message comes once its endpoints are listed, and udev's once it has set the permissions.
    """
    while True:
        found(survey())
        with suppress(OSError):  # the socket has overflowed
            while not _OF_INTEREST.search(news.recv(8192)):
                pass
            while True:  # one look serves for all that have come
                news.recv(1, socket.MSG_DONTWAIT)
