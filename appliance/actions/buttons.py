"""Sets up the box's buttons: what each USB device is used as, and the host's side of the wiring wizard."""

from contextlib import closing
from dataclasses import dataclass
from typing import Literal, TypedDict

from msgspec.structs import replace

from appliance.actions.base import Actions, route
from appliance.actions.on_loop import OnLoop
from appliance.box.loop import Platform
from appliance.box.states import Playing
from appliance.inputs.inputs import Inputs
from appliance.inputs.usb.devices import UsbEntry
from appliance.inputs.usb.register import Use
from appliance.inputs.wizard import Wizard, free_pins
from engine.values import SECOND, NotNow, Value
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Wiring
from hardware.inputs.usb.mock import MockBus

_HOST_HAS_GONE = 10 * 60 * SECOND


class UseForm(Value, frozen=True):
    use: Use


class WizardForm(Value, frozen=True):
    do: Literal["start", "skip", "save", "cancel"]


class UsbList(TypedDict):
    devices: list[UsbEntry]
    simulated: bool


@dataclass
class ButtonActions(Actions):
    platform: Platform
    inputs: Inputs

    @route("GET /api/usb", via=OnLoop.run)
    def usb_devices(self) -> UsbList:
        return UsbList(devices=self.inputs.usb.devices(), simulated=isinstance(self.platform.usb, MockBus))

    @route("PUT /api/usb/<id>", via=OnLoop.change)
    def set_usb_use(self, id: int, form: UseForm) -> None:
        self._reset_usb(id, form.use)

    @route("DELETE /api/usb/<id>", via=OnLoop.change)
    def forget_usb(self, id: int) -> None:
        self._reset_usb(id, None)

    def _reset_usb(self, device_id: int, use: Use | None) -> None:
        states, buttons = self.states, self.inputs.usb.buttons_of(device_id)
        if isinstance(states.state, Playing) and buttons & states.state.seating.present:
            raise NotNow("someone is playing with that device: end the game, or put it aside, first")
        self.inputs.usb.reset(device_id, use)
        for button in buttons:
            states.lobby.characters.names.pop(button, None)
            states.lobby.characters.looks.pop(button, None)
            states.unseat(button)

    @route("POST /api/wizard", via=OnLoop.change)
    def step_wizard(self, form: WizardForm) -> None:
        if form.do == "start":
            self._start_wizard()
        elif (wizard := self.states.wizard) is None:
            raise NotNow("the wizard is not running")
        elif form.do == "skip":
            wizard.skip()
        else:
            if form.do == "save":
                self._save_wiring(wizard)
            self._end_wizard()

    def _start_wizard(self) -> None:
        if self.states.running:
            raise NotNow("put the game aside before wiring buttons")
        self.inputs.close()
        pins = free_pins(self.settings.config, self.platform.held_pins())
        try:
            with closing(self.inputs.open_buttons(Wiring({pin: pin for pin in pins}))) as probe:
                self.states.begin_wizard(Wizard(probe.pressed()))
        except HardwareFault as fault:
            raise NotNow(str(fault)) from None
        finally:
            self._connect()

    def _save_wiring(self, wizard: Wizard) -> None:
        if wizard.prompt:
            raise NotNow("the wizard has not finished")
        settings, found = self.settings, wizard.pins(self.settings.config.pins)
        settings.prefer(replace(settings.preferences, pins=found, file_pins=settings.from_file.pins))

    def _end_wizard(self) -> None:
        if self.states.wizard:
            self.states.end_wizard()
            self._connect()

    def _connect(self) -> None:
        """Opens the buttons afresh. The wizard numbers them by their pins, so it must hear no other source."""
        wizard = self.states.wizard
        if wizard:  # nobody can play while it is open
            self.runtime.after(_HOST_HAS_GONE, "wizard", self._end_wizard)
        else:
            self.runtime.timers.cancel("wizard")
        self.inputs.connect(wizard.wiring if wizard else self.settings.config.pins.wiring(), wired_only=bool(wizard))
