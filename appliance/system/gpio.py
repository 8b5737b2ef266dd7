"""Opens the machine's pins, real or simulated."""

import threading
from collections import deque
from contextlib import suppress
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from appliance.clock import clock
from hardware.chip import holders, open_chip
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Buttons, Wiring
from hardware.inputs.mock import MockButtons


class _ForgetfulPin(MockPin):  # type: ignore[misc]
    """A mock pin that keeps only its last state. A whole history would grow for as long as the box runs."""

    states: Any

    def clear_states(self) -> None:
        super().clear_states()
        self.states = deque(self.states, maxlen=1)


class Gpio:
    """The pins of a box: mock ones when it is simulated, and otherwise the kernel's. It never switches quietly."""

    def __init__(self, simulated: bool, chip: str | None) -> None:
        self._simulated, self._chip = simulated, chip
        self._factory: Any = None
        self._lock = threading.Lock()

    def factory(self) -> Any:
        with self._lock:
            if self._factory is None and self._simulated:
                self._factory = MockFactory(pin_class=_ForgetfulPin)
            elif self._factory is None:
                self._check_chip()
                from hardware.output_pins import GpiodFactory

                self._factory = GpiodFactory(self._chip)
            return self._factory

    def buttons(self, wiring: Wiring) -> Buttons:
        if self._simulated:
            return MockButtons(wiring, self.factory(), clock)
        self._check_chip()
        from hardware.inputs.gpio import KernelButtons

        return KernelButtons(wiring, self._chip)

    def held_pins(self) -> set[int]:
        if not self._simulated:
            with suppress(HardwareFault), open_chip(self._chip) as chip:
                return set(holders(chip, range(28)))
        return set()

    def _check_chip(self) -> None:
        """Turns a missing gpiod into a fault that says so, before anything imports it."""
        open_chip(self._chip).close()
