"""A gpiozero pin factory for outputs, over gpiod. lgpio would do, but its thread never sleeps."""

from contextlib import suppress

import gpiod
from gpiod.line import Direction, Value
from gpiozero.pins import PinInfo
from gpiozero.pins.pi import PiFactory, PiPin

from hardware.chip import CONSUMER, open_chip, request_fault

_ANY_40_PIN_BOARD = 0xA02082


class GpiodPin(PiPin):  # type: ignore[misc]
    def __init__(self, factory: "GpiodFactory", info: PinInfo) -> None:
        super().__init__(factory, info)
        self._request: gpiod.LineRequest | None = None
        self._on = False

    def output_with_state(self, state: bool) -> None:
        settings = gpiod.LineSettings(direction=Direction.OUTPUT, output_value=Value(int(state)))
        with open_chip(self.factory.label) as chip:
            try:
                self._request = chip.request_lines({self._number: settings}, CONSUMER)
            except OSError as error:
                raise request_fault(chip, [self._number], error) from None
        self._on = state

    def close(self) -> None:
        if self._request:
            # A Pi's kernel leaves a freed output as it was, which would keep a lamp lit or the piezo sounding.
            with suppress(OSError):
                self._set_state(False)
            self._request.release()
            self._request = None

    def _get_function(self) -> str:
        return "output" if self._request else "input"

    def _get_state(self) -> bool:
        return self._on

    def _set_state(self, value: float) -> None:
        if self._request:
            self._request.set_value(self._number, Value(int(bool(value))))
            self._on = bool(value)


class GpiodFactory(PiFactory):  # type: ignore[misc]
    def __init__(self, label: str | None = None) -> None:
        super().__init__()
        self.label = label
        self.pin_class = GpiodPin

    def _get_revision(self) -> int:
        # Every supported Pi has the same header, and the chip is found by its label.
        return _ANY_40_PIN_BOARD
