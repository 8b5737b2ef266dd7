"""Reads the keys of one device, with the stamps that the kernel took as each report came in."""

import struct
import time
from array import array
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, NamedTuple, Protocol

from engine.values import MICROSECOND, SECOND, Nanos
from hardware.fault import HardwareFault
from hardware.inputs.usb.survey import Device

if TYPE_CHECKING:
    from evdev import InputDevice

_EV_SYN, _EV_KEY, _SYN_DROPPED, _REPEAT = 0, 1, 3, 2
_EVIOCSCLOCKID, _EVIOCSMASK = 0x400445A0, 0x40104593
"""python-evdev has no call for either of these two ioctls."""
_LONGEST_WAIT_FOR_KEYS = 2 * SECOND
GONE = "It has been unplugged."


class Stroke(NamedTuple):
    code: int
    at: Nanos
    down: bool


class Keys(Protocol):
    """The keys of one open device. `read` and `held` raise `HardwareFault` once it has gone."""

    def fileno(self) -> int | None: ...

    def read(self) -> list[Stroke] | None:
        """Returns every stroke since the last call, or None if the kernel has dropped some and only `held` can tell."""

    def held(self) -> set[int]: ...

    def close(self) -> None: ...


class KernelKeys:
    """The keys of an event node. `dispose` is given the work of closing, which can take tens of milliseconds."""

    def __init__(self, events: "InputDevice[str]", dispose: Callable[[Callable[[], None]], object]) -> None:
        self._events, self._dispose = events, dispose

    def fileno(self) -> int:
        return self._events.fd

    def close(self) -> None:
        self._dispose(self._events.close)

    def read(self) -> list[Stroke] | None:
        strokes, is_whole = [], True
        try:
            while True:
                for event in self._events.read():
                    if event.type == _EV_KEY and event.value != _REPEAT:
                        strokes.append(
                            Stroke(event.code, event.sec * SECOND + event.usec * MICROSECOND, event.value == 1)
                        )
                    elif event.type == _EV_SYN and event.code == _SYN_DROPPED:
                        is_whole = False
        except BlockingIOError:
            return strokes if is_whole else None
        except OSError:
            raise HardwareFault(GONE) from None

    def held(self) -> set[int]:
        try:
            return set(self._events.active_keys())
        except (OSError, SystemError):  # python-evdev fails there without naming an error
            raise HardwareFault(GONE) from None


def open_keys(device: Device, dispose: Callable[[Callable[[], None]], object]) -> Keys:
    """Takes the device from the browser and the console, so that no key counts twice. It is slow: usbhid sleeps."""
    try:
        import evdev
    except ImportError:
        raise HardwareFault("USB buzzers need the evdev package. Install panicbox again.") from None
    try:
        with ExitStack() as opened:
            events = evdev.InputDevice(device.node)
            opened.callback(events.close)
            keys = KernelKeys(events, dispose)
            _ask_for_stamped_keys(events.fd)
            if device.kind == "keyboard":
                _wait_until_let_go(keys)
            events.grab()
            keys.read()  # those have been to the browser
            opened.pop_all()
    except PermissionError:
        raise HardwareFault(
            f"No permission to open {device.node}, which is {device.name}. Add this user to the input group"
            " (sudo usermod -aG input USER) and log in again, or run sudo panicbox install."
        ) from None
    except (OSError, UnicodeError) as error:
        raise HardwareFault(f"{device.name} could not be opened ({error}). Stop any program that has it.") from None
    return keys


def _ask_for_stamped_keys(descriptor: int) -> None:
    """Asks for stamps on the box's clock, and for keys alone: a trembling joystick would wake it at every poll."""
    import fcntl  # not on Windows

    fcntl.ioctl(descriptor, _EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
    kinds = array("L", [1 << _EV_KEY])
    fcntl.ioctl(descriptor, _EVIOCSMASK, struct.pack("IIQ", 0, kinds.itemsize, kinds.buffer_info()[0]))


def _wait_until_let_go(keys: Keys) -> None:
    """Waits until no key is down, since a browser that has seen one go down would hold it for ever."""
    give_up = time.monotonic_ns() + _LONGEST_WAIT_FOR_KEYS
    while keys.held() and time.monotonic_ns() < give_up:
        time.sleep(0.02)
