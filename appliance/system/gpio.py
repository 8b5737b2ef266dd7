"""Opens the machine's pins, real or simulated."""

import threading
from collections import deque
from contextlib import suppress
from typing import Any

from appliance.clock import clock
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Buttons, Wiring


class Gpio:
    """The pins of a box: mock ones when it is simulated, and otherwise the kernel's. It never switches quietly."""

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
            from hardware.inputs.mock import MockButtons

            return MockButtons(wiring, self.factory(), clock)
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

        states: Any

        def clear_states(self) -> None:
            super().clear_states()
            self.states = deque(self.states, maxlen=1)

    return ForgetfulPin
