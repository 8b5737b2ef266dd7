"""Simulates USB devices, for a laptop and for tests."""

import itertools
from collections.abc import Callable, Mapping
from pathlib import Path

from engine.values import MILLISECOND, Nanos
from hardware.fault import HardwareFault
from hardware.inputs.usb.keys import GONE, Keys, Stroke
from hardware.inputs.usb.survey import Device, Kind

_MODELS: dict[Kind, tuple[str, range, Nanos]] = {
    "buzz": ("Buzz controllers", range(0x2C0, 0x2D4), 8 * MILLISECOND),
    "encoder": ("Arcade encoder", range(0x120, 0x12C), 8 * MILLISECOND),
    "gamepad": ("Gamepad", range(0x130, 0x13C), 4 * MILLISECOND),
    "keyboard": ("Keyboard", range(2, 113), 1 * MILLISECOND),
}
"""The name, key codes and polling interval of each kind of device."""


class MockKeys:
    """The keys of a simulated device. Like an event node, it keeps strokes only while it is open."""

    def __init__(self, device: Device, clock: Callable[[], Nanos]) -> None:
        self.device, self._clock = device, clock
        self.is_open = self.is_pulled = self.has_overflowed = False
        self._held: set[int] = set()
        self._strokes: list[Stroke] = []

    def report(self, levels: Mapping[int, bool]) -> None:
        """Sets whether each of these keys is down. All that change get the same stamp."""
        at = self._clock()
        for code, down in sorted(levels.items()):
            if self.is_open and down != (code in self._held):
                self._strokes.append(Stroke(code, at, down))
            (self._held.add if down else self._held.discard)(code)

    def fileno(self) -> None:
        return None

    def read(self) -> list[Stroke] | None:
        if self.is_pulled:
            raise HardwareFault(GONE)
        strokes = None if self.has_overflowed else self._strokes
        self._strokes, self.has_overflowed = [], False
        return strokes

    def held(self) -> set[int]:
        return set(self._held)

    def close(self) -> None:
        self.is_open, self._strokes = False, []


class MockBus:
    """Simulated USB `ports`. The lamps of what is plugged into them are looked for under `sysfs`."""

    spares_keyboards = False

    def __init__(self, clock: Callable[[], Nanos], sysfs: Path = Path("/sys/devices/simulated")) -> None:
        self.ports: dict[int, MockKeys] = {}
        self._clock, self._sysfs, self._plugged = clock, sysfs, itertools.count()
        self._watchers: list[Callable[[list[Device]], None]] = []

    def plug(self, port: int, kind: Kind) -> None:
        """Plugs a device in, in place of whatever is in that port."""
        self.pull(port)
        name, codes, interval = _MODELS[kind]
        device = Device(
            folder=str(self._sysfs / f"port{port}/input/input{next(self._plugged)}"),
            node="",
            name=name,
            model=f"simulated {kind}",
            serial="",
            port=f"simulated-{port}",
            kind=kind,
            keys=tuple(codes),
            points=False,
            interval=interval,
        )
        self.ports[port] = MockKeys(device, self._clock)
        self._tell()

    def pull(self, port: int) -> None:
        if keys := self.ports.pop(port, None):
            keys.is_pulled = True
            self._tell()

    def watch(self, found: Callable[[list[Device]], None]) -> None:
        self._watchers.append(found)
        self._tell()

    def open(self, device: Device, opened: Callable[[Keys | HardwareFault], None]) -> None:
        keys = next((keys for keys in self.ports.values() if keys.device == device), None)
        if keys:
            keys.is_open = True
        opened(keys or HardwareFault(GONE))

    def _tell(self) -> None:
        for found in self._watchers:
            found([keys.device for keys in self.ports.values()])
