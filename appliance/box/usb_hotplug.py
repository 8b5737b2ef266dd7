"""What becomes of seats and games as USB buttons are pulled out and plugged in."""

from functools import partial

from appliance.box.state_machine import StateMachine
from appliance.box.states import Playing
from appliance.clients.phones import SEAT_WAITS
from appliance.inputs.inputs import Inputs
from appliance.runtime import Runtime
from appliance.settings import Settings
from engine.game.base import Game
from engine.game.protocols import gone_buttons
from engine.values import Button, is_usb
from engine.wording import say
from hardware.inputs.usb.bus import Bus


def _unplugged(names: list[str]) -> str:
    if len(names) == 1:
        return say("usb.unplugged", name=names[0])
    return say("usb.several-unplugged", count=len(names), names=", ".join(dict.fromkeys(names)))


def buttons_in_play(states: StateMachine) -> set[Button]:
    """Returns the buttons that are in the running game, or wait for the next."""
    if not isinstance(state := states.state, Playing):
        return set()
    return {*state.attendance.present, *state.attendance.waiting}


class Plugs:
    """A game that loses a player's button pauses. In the lobby, the seat waits as a sleeping phone's does."""

    def __init__(self, runtime: Runtime, states: StateMachine, settings: Settings, inputs: Inputs) -> None:
        self._runtime, self._states, self._settings, self._inputs = runtime, states, settings, inputs
        self._plugged_in: frozenset[Button] = frozenset()
        self._missing: frozenset[Button] = frozenset()

    def connect(self, bus: Bus | None) -> None:
        if bus:
            self._settings.in_use = self._in_use
            self._inputs.usb.on_change.append(self._follow)
            self._states.on_transition += [self._follow, self._remember_wired]
            self._inputs.usb.start()
        self._follow()

    def missing(self) -> tuple[Button, ...]:
        return tuple(sorted(self._missing))

    def missing_from(self, game: Game) -> frozenset[Button]:
        """The running game's USB buttons that are not plugged in. While it is paused, the screen names the devices."""
        if self._missing:
            self._report(self._missing - gone_buttons(game) if game.phase == "paused" else frozenset())
        return self._missing

    def _in_use(self) -> tuple[Button, ...] | None:
        """A box with USB buzzers may have nothing on its pins, so it offers only those that have been pressed.

        A keyboard that nobody has slapped may be there for something else.
        """
        usb, settings = self._inputs.usb, self._settings
        if not (
            usb.buttons or usb.kinds - {"keyboard"} or self._missing or any(map(is_usb, self._states.lobby.asleep))
        ):
            return None
        wired = settings.usb.wired | self._inputs.wired_in_use()
        return (*(button for button in settings.wired_buttons if button in wired), *usb.buttons)

    def _remember_wired(self) -> None:
        if new := self._inputs.wired_in_use() - self._settings.usb.wired:
            self._settings.usb.wired |= new
            self._settings.save_usb()

    def _follow(self) -> None:
        states, runtime, game = self._states, self._runtime, self._states.game
        before, self._plugged_in = self._plugged_in, frozenset(self._inputs.usb.buttons)
        self._missing = (
            frozenset(b for b in game.buttons if b and is_usb(b)) - self._plugged_in if game else frozenset()
        )
        playing = states.state.attendance.present if isinstance(states.state, Playing) else set()
        if game and game.phase != "paused" and (before - self._plugged_in) & playing:
            game.pause("buttons", runtime.clock())
        if not self._missing:
            self._report(self._missing)
        self._keep_seats()
        # A box that is played on USB alone need have no GPIO at all.
        has_usb = bool(self._inputs.usb.kinds or self._settings.usb.devices)
        runtime.faults.keep_off_the_screen("buttons", has_usb and not self._inputs.wired.has_opened)

    def _keep_seats(self) -> None:
        lobby, runtime = self._states.lobby, self._runtime
        for button in lobby.asleep & self._plugged_in:
            lobby.asleep.discard(button)
            runtime.timers.cancel(("seat", button))
        for button in set(filter(is_usb, lobby.seated)) - self._plugged_in - lobby.asleep:
            lobby.doze(button)
            runtime.after(SEAT_WAITS, ("seat", button), partial(self._give_up, button))

    def _report(self, buttons: frozenset[Button]) -> None:
        devices = self._inputs.usb.devices() if buttons else []
        names = [one["name"] for one in devices if any(entry["button"] in buttons for entry in one["buttons"])]
        self._runtime.faults.report("unplugged", _unplugged(names) if names else None)

    def _give_up(self, button: Button) -> None:
        """Its seat in a game waits for as long as the game lasts."""
        if button not in self._plugged_in:
            (self._states.lobby if self._states.game else self._states).unseat(button)
