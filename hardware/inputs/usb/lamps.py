"""The lamps of Sony's Buzz handsets, which the kernel's hid-sony offers as LEDs."""

import errno
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from engine.game.events import EventView
from engine.game.views import BoxView
from engine.values import Button
from hardware.fault import HardwareFault
from hardware.inputs.usb.survey import Device
from hardware.lighting import Lighting


def lamp_of(device: Device, handset: int) -> Path:
    hid = Path(device.folder).parents[1]
    return hid / "leds" / f"{hid.name}::buzz{handset + 1}" / "brightness"


class BuzzLamps:
    """The lamps of all Buzz handsets. `lamps` gives the file of each button that has a lamp just now."""

    def __init__(
        self, lamps: Callable[[], Mapping[Button, Path]], seconds: Callable[[], float] = time.monotonic
    ) -> None:
        self._lamps, self._lighting = lamps, Lighting(seconds)
        self._shown: dict[Path, bool] = {}

    def show(self, value: BoxView, event: EventView | None) -> float | None:
        lit, changes_in = self._lighting.lit(value, event)
        self._switch({lamp: button in lit for button, lamp in self._lamps().items()})
        return changes_in

    def close(self) -> None:
        self._switch({})

    def _switch(self, wanted: dict[Path, bool]) -> None:
        """Writes only what has changed, because each write is a USB transfer."""
        for lamp, is_on in (dict.fromkeys(self._shown, False) | wanted).items():
            try:
                if self._shown.get(lamp) != is_on:
                    lamp.write_text(str(int(is_on)))
            except OSError as error:
                if error.errno not in (errno.ENOENT, errno.ENODEV):  # it has been pulled out
                    cause = f"The Buzz lamps cannot be lit ({error.strerror})."
                    raise HardwareFault(f"{cause} Run sudo panicbox install, and plug them in again.") from None
        self._shown = wanted
