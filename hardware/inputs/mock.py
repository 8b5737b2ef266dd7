"""Simulated buttons on gpiozero's mock pins."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from engine.timing.signals import WIRED_WINDOW, Edge
from engine.values import Button, Nanos
from hardware.inputs.buttons import Batch, Wiring

if TYPE_CHECKING:
    from gpiozero.pins.mock import MockFactory


class MockButtons:
    """Push a button with `drive`, and its pin's edge comes out of `read` like a real one."""

    def __init__(self, wiring: Wiring, factory: "MockFactory", clock: Callable[[], Nanos]) -> None:
        self._wiring = wiring
        self._clock = clock
        self._edges: list[Edge] = []
        self._window, self._key = WIRED_WINDOW, 0
        self._muted: frozenset[Button] = frozenset()
        self._pins: dict[Button, tuple[int, Any]] = {}
        for number, button in wiring.buttons.items():
            pin = factory.pin(number)
            pin.function, pin.edges = "input", "both"
            self._pins[button] = number, pin
            self.drive(button, pressed=False)
        # gpiozero keeps only weak references, and only to bound methods or plain functions.
        self._watchers = {button: _Watcher(partial(self._changed, button)) for button in self._pins}
        for button, (_, pin) in self._pins.items():
            pin.when_changed = self._watchers[button].changed

    def drive(self, button: Button, pressed: bool, window: Nanos = WIRED_WINDOW, key: int = 0) -> None:
        number, pin = self._pins[button]
        self._window, self._key = window, key
        (pin.drive_high if pressed == (number in self._wiring.normally_closed) else pin.drive_low)()

    def fileno(self) -> None:
        return None

    def read(self, now: Nanos) -> Batch:
        edges, self._edges = self._edges, []
        return Batch(edges)

    def pressed(self) -> dict[Button, bool]:
        return {button: self._is_pressed(button) for button in self._pins}

    def mute(self, buttons: frozenset[Button]) -> None:
        self._muted = buttons

    def close(self) -> None:
        for _, pin in self._pins.values():
            pin.when_changed = None

    def _is_pressed(self, button: Button) -> bool:
        number, pin = self._pins[button]
        return bool(pin.state) == (number in self._wiring.normally_closed)

    def _changed(self, button: Button) -> None:
        if button not in self._muted:
            self._edges.append(Edge(button, self._clock(), self._is_pressed(button), self._window, self._key))


class _Watcher:
    def __init__(self, tell: Callable[[], None]) -> None:
        self._tell = tell

    def changed(self, ticks: float, state: bool) -> None:
        self._tell()
