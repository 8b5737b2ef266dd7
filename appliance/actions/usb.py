"""What each USB device is used as."""

from typing import TypedDict

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK, form, number
from appliance.box.state_machine import StateMachine
from appliance.box.states import Playing
from appliance.inputs.usb.devices import UsbDevices, UsbEntry
from appliance.inputs.usb.register import Use
from engine.api_types import Request
from engine.values import NotNow, Value
from hardware.inputs.usb.bus import Bus
from hardware.inputs.usb.mock import MockBus


class UseForm(Value, frozen=True):
    use: Use


class UsbList(TypedDict):
    devices: list[UsbEntry]
    simulated: bool


class UsbActions:
    def __init__(self, on_loop: OnLoop, states: StateMachine, usb: UsbDevices, bus: Bus | None) -> None:
        self._on_loop, self._states, self._usb, self._bus = on_loop, states, usb, bus

    def all(self, request: Request) -> UsbList:
        return UsbList(devices=self._on_loop.run(self._usb.devices), simulated=isinstance(self._bus, MockBus))

    def set_use(self, request: Request) -> object:
        return self._reset(number(request, "id"), form(request, UseForm).use)

    def forget(self, request: Request) -> object:
        return self._reset(number(request, "id"), None)

    def _reset(self, device_id: int, use: Use | None) -> object:
        def apply() -> None:
            states, buttons = self._states, self._usb.buttons_of(device_id)
            if isinstance(states.state, Playing) and buttons & states.state.attendance.present:
                raise NotNow("someone is playing with that device: end the game, or put it aside, first")
            self._usb.reset(device_id, use)
            for button in buttons:
                states.lobby.characters.names.pop(button, None)
                states.lobby.characters.looks.pop(button, None)
                states.unseat(button)

        self._on_loop.change(apply)
        return OK
