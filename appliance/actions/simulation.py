"""Presses a simulated box's buttons."""

from concurrent.futures import Future
from typing import Annotated

from msgspec import Meta

from appliance.actions.on_loop import OnLoop, result_of
from appliance.actions.requests import OK, form
from appliance.box.state_machine import StateMachine
from appliance.inputs.virtual import TAP, VirtualButtons
from appliance.settings import Settings
from engine.api_types import Request
from engine.values import HOST_WRONG, MILLISECOND, WIRED_BUTTONS, Button, NotNow, Refused, Value


class Tap(Value, frozen=True):
    seat: int | None = None
    button: Annotated[int, Meta(ge=HOST_WRONG, lt=WIRED_BUTTONS)] | None = None
    hold_ms: Annotated[int, Meta(ge=1, le=10_000)] = TAP // MILLISECOND
    key: Annotated[int, Meta(ge=0, le=4)] = 0


class SimulationActions:
    def __init__(
        self, on_loop: OnLoop, states: StateMachine, settings: Settings, buttons: VirtualButtons, simulated: bool
    ) -> None:
        self._on_loop, self._states, self._settings = on_loop, states, settings
        self._buttons, self._simulated = buttons, simulated

    def press(self, request: Request) -> object:
        tap = form(request, Tap)
        if not self._simulated:
            raise NotNow("these are real buttons: only a box started with --sim has simulated ones")
        done: Future[object] = Future()
        hold = tap.hold_ms * MILLISECOND
        self._on_loop.run(lambda: self._buttons.tap(self._button(tap), hold, lambda: done.set_result(OK), tap.key))
        return result_of(done)

    def _button(self, tap: Tap) -> Button:
        if tap.seat is None:
            if tap.button is None:
                raise Refused("seat: say which seat to press")
            return tap.button
        game = self._states.game
        wired: tuple[Button | None, ...] = tuple(self._settings.wired_buttons)
        buttons = game.buttons if game else wired
        if game and game.phase == "over":
            buttons += wired[len(buttons) :]
        if not 0 <= tap.seat < len(buttons):
            raise Refused(f"seat: unknown seat {tap.seat}; the seats are 0 to {len(buttons) - 1}")
        button = buttons[tap.seat]
        if button is None or button >= WIRED_BUTTONS:
            raise Refused(f"seat: seat {tap.seat} has no wired button")
        return wizard.simulated_pin(button) if (wizard := self._states.wizard) else button
