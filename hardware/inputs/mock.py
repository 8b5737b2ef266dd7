"""Simulates buttons on gpiozero's mock pins."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.timing.signals import WIRED_WINDOW, Edge
from engine.values import Button, Nanos
from hardware.inputs.buttons import Batch, Buttons, Wiring

if TYPE_CHECKING:
    from gpiozero.pins.mock import MockFactory


class MockButtons(Buttons):
    """Buttons that `drive` can push. Each pin's edge then comes out of `read` like a real one."""

    def __init__(self, wiring: Wiring, factory: "MockFactory", clock: Callable[[], Nanos]) -> None:
        self._clock = clock
        self._edges: list[Edge] = []
        self._muted: frozenset[Button] = frozenset()
        self._pins = {button: factory.pin(number) for number, button in wiring.buttons.items()}
        self._pressed_level = {button: number in wiring.normally_closed for number, button in wiring.buttons.items()}
        self._window, self._key = WIRED_WINDOW, 0
        # gpiozero keeps only weak references to these.
        self._watchers = {button: partial(self._changed, button) for button in self._pins}
        for button, pin in self._pins.items():
            pin.function, pin.edges = "input", "both"
            self.drive(button, pressed=False)
            pin.when_changed = self._watchers[button]

    def drive(self, button: Button, pressed: bool, window: Nanos = WIRED_WINDOW, key: int = 0) -> None:
        pin, self._window, self._key = self._pins[button], window, key
        (pin.drive_high if pressed == self._pressed_level[button] else pin.drive_low)()

    def read(self, now: Nanos) -> Batch:
        edges, self._edges = self._edges, []
        return Batch(edges)

    def pressed(self) -> dict[Button, bool]:
        return {button: bool(pin.state) == self._pressed_level[button] for button, pin in self._pins.items()}

    def mute(self, buttons: frozenset[Button]) -> None:
        self._muted = buttons

    def close(self) -> None:
        for pin in self._pins.values():
            pin.when_changed = None

    def _changed(self, button: Button, ticks: float, state: bool) -> None:
        if button not in self._muted:
            is_pressed = bool(state) == self._pressed_level[button]
            self._edges.append(Edge(button, self._clock(), is_pressed, self._window, self._key))
