"""Runs the first-run check: slap each button, hear the sound, scan the code, note the PIN. A hold goes on a step."""

from collections.abc import Callable, Mapping
from typing import Literal, get_args

from engine.game.events import Sound
from engine.game.lobby import LONGEST_TAP, Lobby
from engine.game.views import CheckupStep, CheckupView, ClockView, Display
from engine.timing.hold import Holds
from engine.timing.signals import Press, Signal
from engine.values import HOST_RIGHT, HOST_WRONG, SECOND, Button, Nanos, earliest, is_hosts, is_phone

STEPS: tuple[CheckupStep, ...] = get_args(CheckupStep)
PATIENCE = 5 * 60 * SECOND
"""After this long with no press, the box is left to its guests."""
PIN_OFFER = 45 * SECOND
PIN_SHOW = 60 * SECOND
"""The PIN is shown for this long after the last slap, so that it is soon gone if its owner walks away."""
PIN_REST = 3 * SECOND
"""No hold counts at first, so that someone who holds again and again neither shows the PIN nor misses it unawares."""
_HOSTS_SOUNDS: dict[Button, Sound] = {HOST_RIGHT: "right", HOST_WRONG: "wrong"}
_FAULTS_OF: dict[CheckupStep, tuple[str, ...]] = {
    "buttons": ("switch", "usb", "lamps", "buzz-lamps"),
    "sound": ("speaker", "piezo"),
}


class Checkup:
    """One run of the check, which borrows the lobby's penguins and seats nobody. `steps` are those that can be shown.

    `display` says where a PIN could be seen. The last step first offers it, and a hold on the box then `shows_pin`.
    """

    def __init__(
        self, lobby: Lobby, is_on_box: Callable[[Press], bool], display: Callable[[], Display | None], now: Nanos
    ) -> None:
        self.step = STEPS[0]
        self.steps = STEPS[:1]
        self.shows_pin = False
        self.ending: Literal["done", "left"] | None = None
        self._lobby, self._is_on_box, self._display = lobby, is_on_box, display
        self._found: list[Button] = []
        self._holds = Holds()
        self._sounds = 0
        self._now = self._opens = self._waits_since = now

    def take(self, signal: Signal) -> None:
        if not isinstance(signal, Press):
            self._holds.take(signal)
            return
        button, had_buttons = signal.button, bool(self._players_buttons())
        if is_phone(button) and (had_buttons or self.step == "pin"):
            return  # any phone may be a guest's: none shows or hides the PIN, or turns the pages for who has buttons
        if self._is_on_box(signal):
            self._find(button)
        if self.step == "sound":
            self._play("win")
        elif button not in self._found:
            self._play("play")
        if self.step != "pin" or self.shows_pin:
            self._waits_since = signal.at
        leans_on_first = self.step == "buttons" and not had_buttons and button in self._found
        if signal.at >= self._opens and not is_hosts(button) and not leans_on_first:
            self._holds.take(signal)

    def advance(self, now: Nanos) -> None:
        self._now = now
        if self._holds.completed(now):
            self._go_on()
        elif self._gives_up() <= now and not self._holds.down:
            self.ending = "left"

    def due(self) -> Nanos | None:
        changes = (self._opens, *(since + LONGEST_TAP for since in self._holds.down.values()))
        return earliest(self._holds.due() or self._gives_up(), *(moment for moment in changes if moment > self._now))

    def view(self, faults: Mapping[str, str], now: Nanos) -> CheckupView:
        return CheckupView(
            step=self.step,
            steps=self.steps,
            found=tuple(self._found),
            held=any(since + LONGEST_TAP <= self._now for since in self._holds.down.values()),
            can_go_on=self._opens <= self._now,
            faults=tuple(faults[part] for part in _FAULTS_OF.get(self.step, ()) if part in faults),
            pin_on=self._display() if self.shows_pin else None,
            sounds=self._sounds,
            clock=ClockView.between(self._waits_since, self._gives_up(), now) if self.step == "pin" else None,
        )

    def _players_buttons(self) -> list[Button]:
        return [button for button in self._found if not is_hosts(button)]

    def _find(self, button: Button) -> None:
        if is_hosts(button):
            self._play(_HOSTS_SOUNDS[button])
        else:
            if button not in self._found:
                self._lobby.characters.make_distinct(button, self._players_buttons())
            self._play("seat", button)
        if button not in self._found:
            self._found.append(button)

    def _go_on(self) -> None:
        self._holds.down.clear()
        following = next((step for step in STEPS[STEPS.index(self.step) + 1 :] if step in self.steps), None)
        if following:
            self.step = following
        elif self.step == "pin" and not self.shows_pin:
            if not self._display():  # the screen's browser is restarting, and the PIN is shown only once
                return
            self.shows_pin = True
        else:
            self.ending = "done"
        self._play("win" if self.ending or self.step == "sound" else "right")
        self._waits_since = self._now
        if self.step == "pin":
            self._opens = self._now + PIN_REST

    def _gives_up(self) -> Nanos:
        return self._waits_since + (PATIENCE if self.step != "pin" else PIN_SHOW if self.shows_pin else PIN_OFFER)

    def _play(self, sound: Sound, caller: Button | None = None) -> None:
        self._sounds += 1
        self._lobby.newest = caller
        self._lobby.events.post("check", caller, sound=sound)
