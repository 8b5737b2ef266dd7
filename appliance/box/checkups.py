"""Decides when the first-run check runs, and who sees the PIN at its end."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, TypedDict

from appliance.box.checkup import STEPS, Checkup
from appliance.box.state_machine import StateMachine
from appliance.box.states import Playing
from appliance.clients.clients import Clients
from appliance.clients.notices import send
from appliance.runtime import Runtime
from appliance.settings import Settings
from appliance.system.passcode import has_owner, note_owner
from engine.game.views import CheckupStep, Display
from engine.timing.signals import Press
from engine.values import NotNow


class OwnersPin(TypedDict):
    """The admin PIN, which is sent only to a screen on this machine, and only while the first-run check shows it."""

    type: Literal["pin"]
    pin: str


class Checkups:
    """Runs the check at each start until the box has an owner: its PIN has been shown, or a host has opened /admin.

    `led_pin` is empty except while the LED display is to show the PIN.
    """

    def __init__(
        self,
        runtime: Runtime,
        states: StateMachine,
        settings: Settings,
        clients: Clients,
        data: Path,
        is_on_box: Callable[[Press], bool],
        read_pin: Callable[[], str],
    ) -> None:
        self.led_pin = ""
        self._runtime, self._states, self._settings, self._clients = runtime, states, settings, clients
        self._data, self._is_on_box, self._read_pin = data, is_on_box, read_pin
        self._has_owner, self._awaits_display = True, False
        self._first_run: Checkup | None = None
        self._pin_on_show = ""

    def welcome(self) -> None:
        """Looks for an owner at the start. A box with none plays as usual until it has a display of its own."""
        self._has_owner = has_owner(self._data)
        self._awaits_display = not self._has_owner
        self._runtime.redraw()

    def run_again(self) -> None:
        if isinstance(self._states.state, Playing) or self._states.wizard:
            raise NotNow("put the game aside, or finish the wiring wizard, before the check")
        self._states.put_aside()
        self._awaits_display = False
        self._begin()

    def stop(self) -> None:
        if self._states.checkup:
            self._states.recover()

    def review(self) -> None:
        """Begins, follows or ends the check. The box calls this before it builds each view."""
        if (self._first_run or not self._has_owner) and self._clients.has_host:
            self._gain_owner()
            if self._first_run is self._states.checkup:
                self.stop()
        if self._awaits_display and self._own_display():
            self._awaits_display = False
            if not self._states.buttons_are_in_use():  # or else at the next start: those playing may be guests
                self._first_run = self._begin()
        if checkup := self._states.checkup:
            checkup.steps = tuple(step for step in STEPS if self._can_show(checkup, step))
        if self._first_run:
            self._follow(self._first_run)

    def _begin(self) -> Checkup:
        checkup = Checkup(self._states.lobby, self._is_on_box, self._own_display, self._runtime.clock())
        self._states.begin_checkup(checkup)
        return checkup

    def _follow(self, first_run: Checkup) -> None:
        if first_run is not self._states.checkup:
            self._first_run, self._pin_on_show, self.led_pin = None, "", ""
            if first_run.ending == "done":
                self._gain_owner()
        elif first_run.shows_pin:
            if not self._pin_on_show:
                self._gain_owner()  # before it is seen: whoever switches the box on next may be a guest
                self._pin_on_show = self._read_pin()
            self.led_pin = self._pin_on_show if self._own_display() == "leds" else ""
            for screen in self._clients.own_screens:
                send(screen, OwnersPin(type="pin", pin=self._pin_on_show))

    def _gain_owner(self) -> None:
        self._has_owner, self._awaits_display = True, False
        note_owner(self._data)

    def _own_display(self) -> Display | None:
        if self._clients.own_screens:
            return "screen"
        return "leds" if self._settings.config.matrix and "matrix" not in self._runtime.faults.all else None

    def _can_show(self, checkup: Checkup, step: CheckupStep) -> bool:
        if step == "pin":  # one that was chosen in the settings file is known, and may guard other things too
            return checkup is self._first_run and not self._settings.config.box.admin_pin
        return step in ("buttons", "sound", checkup.step) or self._clients.has_screen
