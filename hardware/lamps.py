"""Drives a lamp for each button, and a piezo, through gpiozero."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from gpiozero import LED, Buzzer
from gpiozero.pins import Factory

from engine.game.events import EventView, Sound
from engine.game.views import BoxView
from hardware.lighting import Lighting
from hardware.sound.tunes import rhythm

_BEEPS: dict[Sound, tuple[float, int]] = {
    "seat": (0.03, 1),
    "turn": (0.02, 1),
    "slap": (0.15, 1),
    "right": (0.04, 2),
    "wrong": (0.4, 1),
    "heat": (0.06, 3),
    "win": (0.1, 4),
}


class Lamps:
    """The lamps in the buttons. The one on `pins[n]` is that of button n."""

    def __init__(self, pins: Sequence[int], factory: Factory, seconds: Callable[[], float] = time.monotonic) -> None:
        self._lighting = Lighting(seconds)
        with ExitStack() as opened:
            self._lamps = [opened.enter_context(LED(pin, pin_factory=factory)) for pin in pins]
            self._opened = opened.pop_all()

    def show(self, value: BoxView, event: EventView | None) -> float | None:
        lit, changes_in = self._lighting.lit(value, event)
        for button, lamp in enumerate(self._lamps):
            lamp.value = button in lit
        return changes_in

    def close(self) -> None:
        self._opened.close()


class Piezo:
    """An active buzzer, which makes its own tone: timing one in Python would take time from the game."""

    def __init__(self, pin: int, factory: Factory) -> None:
        self._buzzer = Buzzer(pin, pin_factory=factory)

    def show(self, value: BoxView, event: EventView | None) -> None:
        if event and event.sound and event.sound in _BEEPS and value.volume:
            seconds, times = _BEEPS[event.sound]
            beeps = [seconds] * times if event.call is None else rhythm(event.call)
            # gpiozero's `beep` is not used, because its own thread would hide a failure.
            for beep in beeps:
                for on, lasts in ((True, beep), (False, 0.05)):
                    self._buzzer.value = on
                    time.sleep(lasts)

    def close(self) -> None:
        self._buzzer.close()
