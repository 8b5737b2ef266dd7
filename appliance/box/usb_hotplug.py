"""Looks after seats and games as USB buttons are pulled out and plugged in."""

from appliance.box.state_machine import StateMachine
from appliance.box.states import Playing
from appliance.inputs.inputs import Inputs
from appliance.runtime import Runtime
from appliance.settings import Settings
from engine.game.base import Game
from engine.game.protocols import gone_buttons
from engine.values import Button, is_usb
from engine.wording import say


def _unplugged(names: list[str]) -> str:
    if len(names) == 1:
        return say("usb.unplugged", name=names[0])
    return say("usb.several-unplugged", count=len(names), names=", ".join(dict.fromkeys(names)))


def buttons_in_play(states: StateMachine) -> set[Button]:
    """Returns the buttons that are in the running game, or wait for the next."""
    if not isinstance(state := states.state, Playing):
        return set()
    return {*state.seating.present, *state.seating.waiting}


class UsbHotplug:
    """Pauses a game that loses a player's button. In the lobby, the seat waits as a sleeping phone's does.

    `missing` has the running game's USB buttons that are not plugged in.
    """

    def __init__(self, runtime: Runtime, states: StateMachine, settings: Settings, inputs: Inputs) -> None:
        self._runtime, self._states, self._settings, self._inputs = runtime, states, settings, inputs
        self._plugged_in: frozenset[Button] = frozenset()
        self.missing: frozenset[Button] = frozenset()

    def report_missing(self, game: Game) -> None:
        """Has the screen name the devices that are missing, for as long as the game is paused."""
        if self.missing:
            self._report(self.missing - gone_buttons(game) if game.phase == "paused" else frozenset())

    def buttons_in_use(self) -> tuple[Button, ...] | None:
        """Returns the buttons that are known to exist, or None if the box has no USB buzzers.

        A box with those may have nothing on its pins, so only the pins that have been pressed count. A keyboard that
        nobody has slapped may be there for something else.
        """
        usb, settings = self._inputs.usb, self._settings
        if not (usb.buttons or usb.kinds - {"keyboard"} or self.missing or any(map(is_usb, self._states.lobby.asleep))):
            return None
        wired = settings.usb.wired | self._inputs.wired_in_use()
        return (*(button for button in settings.wired_buttons if button in wired), *usb.buttons)

    def remember_wired(self) -> None:
        if new := self._inputs.wired_in_use() - self._settings.usb.wired:
            self._settings.usb.wired |= new
            self._settings.save_usb()

    def follow(self) -> None:
        """Follows up a change of the devices, or of what is on."""
        states, runtime, game = self._states, self._runtime, self._states.game
        before, self._plugged_in = self._plugged_in, frozenset(self._inputs.usb.buttons)
        self.missing = frozenset(filter(is_usb, game.buttons)) - self._plugged_in if game else frozenset()
        playing = states.state.seating.present if isinstance(states.state, Playing) else set()
        if game and game.phase != "paused" and (before - self._plugged_in) & playing:
            game.pause("buttons", runtime.clock())
        if not self.missing:
            self._report(self.missing)
        for button in self._plugged_in - before:
            states.return_to_seat(button)
        for button in set(filter(is_usb, states.lobby.seated)) - self._plugged_in - states.lobby.asleep:
            states.keep_seat(button)
        # A box that is played on USB alone need have no GPIO at all.
        has_usb = bool(self._inputs.usb.kinds or self._settings.usb.devices)
        runtime.faults.keep_off_the_screen("buttons", has_usb and not self._inputs.wired.has_opened)

    def _report(self, buttons: frozenset[Button]) -> None:
        devices = self._inputs.usb.devices() if buttons else []
        names = [one["name"] for one in devices if any(entry["button"] in buttons for entry in one["buttons"])]
        self._runtime.faults.report("unplugged", _unplugged(names) if names else None)
