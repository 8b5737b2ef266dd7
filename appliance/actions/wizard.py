"""The host's side of the wiring wizard."""

from collections.abc import Callable
from contextlib import closing
from typing import Literal

from msgspec.structs import replace

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK, form
from appliance.box.state_machine import StateMachine
from appliance.inputs.inputs import Inputs
from appliance.inputs.wizard import Wizard, free_pins
from appliance.runtime import Runtime
from appliance.settings import Settings
from engine.api_types import Request
from engine.values import SECOND, NotNow, Value
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Wiring

_HOST_HAS_GONE = 10 * 60 * SECOND


class WizardForm(Value, frozen=True):
    do: Literal["start", "skip", "save", "cancel"]


class WizardActions:
    """`held_pins` gives the pins that other programs have."""

    def __init__(
        self,
        on_loop: OnLoop,
        runtime: Runtime,
        states: StateMachine,
        settings: Settings,
        inputs: Inputs,
        held_pins: Callable[[], set[int]],
    ) -> None:
        self._on_loop, self._states, self._settings = on_loop, states, settings
        self._runtime, self._inputs, self._held_pins = runtime, inputs, held_pins

    def step(self, request: Request) -> object:
        steps = {"start": self._start, "skip": self._skip, "save": self._save, "cancel": self._finish}
        self._on_loop.change(steps[form(request, WizardForm).do])
        return OK

    def _start(self) -> None:
        if self._states.running:
            raise NotNow("put the game aside before wiring buttons")
        self._inputs.close()
        pins = free_pins(self._settings.config, self._held_pins())
        try:
            with closing(self._inputs.open_buttons(Wiring({pin: pin for pin in pins}))) as probe:
                self._states.begin_wizard(Wizard(probe.pressed()))
        except HardwareFault as fault:
            raise NotNow(str(fault)) from None
        finally:
            self._connect()

    def _skip(self) -> None:
        self._running().skip()

    def _save(self) -> None:
        wizard, settings = self._running(), self._settings
        if wizard.prompt:
            raise NotNow("the wizard has not finished")
        found = wizard.pins(settings.config.pins)
        settings.prefer(replace(settings.preferences, pins=found, file_pins=settings.from_file.pins))
        self._finish()

    def _finish(self) -> None:
        self._running()
        self._states.end_wizard()
        self._connect()

    def _give_up(self) -> None:
        if self._states.wizard:
            self._finish()

    def _connect(self) -> None:
        """The wizard numbers buttons by their pins, so no other source may be heard meanwhile."""
        wizard = self._states.wizard
        if wizard:  # nobody can play while it is open
            self._runtime.after(_HOST_HAS_GONE, "wizard", self._give_up)
        else:
            self._runtime.timers.cancel("wizard")
        self._inputs.connect(wizard.wiring if wizard else self._settings.config.pins.wiring(), wired_only=bool(wizard))

    def _running(self) -> Wizard:
        if self._states.wizard is None:
            raise NotNow("the wizard is not running")
        return self._states.wizard
