"""Finds the Pi's GPIO chip by its label, since its number changes between models and kernels."""

import errno
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from hardware.fault import HardwareFault

if TYPE_CHECKING:
    import gpiod

LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEVICES = Path("/dev")
CONSUMER = "panicbox"


def open_chip(label: str | None) -> "gpiod.Chip":
    try:
        import gpiod
    except ImportError:
        raise HardwareFault("GPIO needs Linux and the gpiod package. On a laptop, start with --sim.") from None
    seen, forbidden = [], []
    for path in sorted(path for path in DEVICES.glob("gpiochip*") if re.fullmatch(r"gpiochip\d+", path.name)):
        try:
            chip = gpiod.Chip(str(path))
            found = chip.get_info().label
        except PermissionError:
            forbidden.append(str(path))
            continue
        except OSError:
            continue
        if found in ((label,) if label else LABELS):
            return chip
        chip.close()
        seen.append(found)
    if forbidden:
        raise HardwareFault(
            f"No permission to open {forbidden[0]}. Add this user to the gpio group"
            " (sudo usermod -aG gpio USER) and log in again, or run sudo panicbox install."
        )
    others = f" Found only: {', '.join(seen)}; to use one, set pins.chip to its label." if seen else ""
    raise HardwareFault(
        f"No Raspberry Pi GPIO chip was found.{others} USB buzzers still work. On a laptop, start with --sim."
    )


def holders(chip: "gpiod.Chip", pins: Iterable[int]) -> dict[int, str]:
    """Names the program or driver that holds each of these pins, for those that are held."""
    lines = (chip.get_line_info(pin) for pin in pins if pin < chip.get_info().num_lines)
    return {line.offset: line.consumer or "the kernel" for line in lines if line.used}


def request_fault(chip: "gpiod.Chip", pins: Iterable[int], error: Exception) -> HardwareFault:
    if getattr(error, "errno", None) == errno.EBUSY and (held := holders(chip, pins)):
        which = ", ".join(f'GPIO {pin} is held by "{holder}"' for pin, holder in held.items())
        return HardwareFault(f"{which}. Stop that program, or choose another pin.")
    return HardwareFault(f"The GPIO lines could not be opened ({error}). Check the pins in the settings file.")
