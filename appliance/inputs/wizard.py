"""Finds out how buttons are wired, by listening on every free pin and asking for each button in turn."""

from msgspec.structs import replace

from appliance.config import SPI_PINS, Config, Pins
from engine.timing.signals import Press, Signal
from engine.values import WIRED_BUTTONS, Button, Nanos, NotNow
from engine.wording import say
from hardware.inputs.buttons import Wiring

_STEPS = (*["wizard.seat"] * WIRED_BUTTONS, "wizard.right", "wizard.wrong")


def free_pins(config: Config, held: set[int]) -> list[int]:
    """Lists the pins that could have a button. GPIO 0 and 1 belong to a HAT's ID chip."""
    taken = {*held, *config.pins.outputs(), *(SPI_PINS if config.matrix else ())}
    return [pin for pin in range(2, 28) if pin not in taken]


class Wizard:
    """One run of the wiring wizard, during which each pin is the button of the same number.

    A pin that is closed `at_rest` is taken to have a normally closed switch.
    """

    def __init__(self, at_rest: dict[int, bool]) -> None:
        self.wiring = Wiring({pin: pin for pin in at_rest}, frozenset(pin for pin, closed in at_rest.items() if closed))
        self.found: list[int | None] = []

    @property
    def prompt(self) -> str | None:
        return say(_STEPS[step], number=step + 1) if (step := len(self.found)) < len(_STEPS) else None

    def take(self, signal: Signal) -> None:
        if isinstance(signal, Press) and signal.button in self.wiring.buttons and signal.button not in self.found:
            self.found += [signal.button] if self.prompt else []

    def simulated_pin(self, button: Button) -> int:
        """Gives a simulated button, which has no wire, a free pin. The host's two get the last ones."""
        pins = list(self.wiring.buttons)
        return pins[button % len(pins)]

    def skip(self) -> None:
        """Says that there are no more seats, or that this host's button is not fitted."""
        if len(self.found) < 2:
            raise NotNow("a box needs at least two buttons")
        self.found += [None] * max(1, WIRED_BUTTONS - len(self.found))

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        """Does nothing, since the wizard waits for as long as it takes."""

    def due(self) -> None:
        return None

    def pins(self, before: Pins) -> Pins:
        right, wrong = self.found[WIRED_BUTTONS : len(_STEPS)]
        return replace(
            before,
            buttons=tuple(pin for pin in self.found[:WIRED_BUTTONS] if pin is not None),
            right=right or False,
            wrong=wrong or False,
            normally_closed=tuple(sorted(self.wiring.normally_closed.intersection(self.found))),
        )
