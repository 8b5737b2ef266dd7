"""A lamp for each button, and a piezo, through gpiozero."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from gpiozero import LED, Buzzer
from gpiozero.pins import Factory

from engine.game.views import BoxView, Cue, Sound
from hardware.sound.tunes import CueWatch, rhythm

_BEEPS: dict[Sound, tuple[float, int]] = {
    "seat": (0.03, 1),
    "turn": (0.02, 1),
    "slap": (0.15, 1),
    "right": (0.04, 2),
    "wrong": (0.4, 1),
    "heat": (0.06, 3),
    "win": (0.1, 4),
}
_SLOWER, _GAP_SECONDS = 2, 0.1


def _blinking(look: int, seconds: float) -> tuple[bool, float | None]:
    """Whether the lamp is on this far into a call, and for how much longer. The eye needs it slower than the ear."""
    for note in rhythm(look):
        for is_on, lasts in ((True, note * _SLOWER), (False, _GAP_SECONDS)):
            if seconds < lasts:
                return is_on, lasts - seconds
            seconds -= lasts
    return True, None


class Lamps:
    """The lamp on `pins[n]` is lit while button n counts, has claimed, has won, or is seated in the lobby.

    When a player's call sounds, their lamp first blinks its rhythm.
    """

    def __init__(self, pins: Sequence[int], factory: Factory, seconds: Callable[[], float] = time.monotonic) -> None:
        self._seconds = seconds
        self._cue: Cue | None = None
        self._cued_at = 0.0
        with ExitStack() as opened:
            self._lamps = [opened.enter_context(LED(pin, pin_factory=factory)) for pin in pins]
            self._opened = opened.pop_all()

    def show(self, value: BoxView) -> float | None:
        if value.cue != self._cue:
            self._cue, self._cued_at = value.cue, self._seconds()
        seated = [seat.button for seat in value.lobby.seats if seat.seated] if value.lobby else []
        lit = value.game.lit if value.game else seated
        caller, look = value.caller or (None, 0)
        blinks = caller in lit and not (value.game and value.game.calm)
        is_on, changes_in = _blinking(look, self._seconds() - self._cued_at) if blinks else (True, None)
        for button, lamp in enumerate(self._lamps):
            lamp.value = button in lit and (is_on or button != caller)
        return changes_in

    def close(self) -> None:
        self._opened.close()


class Piezo:
    """An active buzzer, which makes its own tone: timing one in Python would take time from the game."""

    def __init__(self, pin: int, factory: Factory) -> None:
        self._buzzer = Buzzer(pin, pin_factory=factory)
        self._cues = CueWatch()

    def show(self, value: BoxView) -> None:
        sound = self._cues.fresh(value)
        if sound is not None and sound in _BEEPS:
            seconds, times = _BEEPS[sound]
            beeps = rhythm(value.caller[1]) if value.caller else [seconds] * times
            # Not gpiozero's `beep`, whose own thread would hide a failure.
            for beep in beeps:
                for on, lasts in ((True, beep), (False, 0.05)):
                    self._buzzer.value = on
                    time.sleep(lasts)

    def close(self) -> None:
        self._buzzer.close()
