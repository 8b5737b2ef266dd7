"""Passes presses and the passing of time to whatever is on."""

from collections.abc import Callable, Container

from appliance.box.confirmation import Confirmation
from appliance.box.same_players import QUIET, asks_at, clears_at
from appliance.box.seating import waits_for_host
from appliance.box.state_machine import StateMachine
from appliance.box.states import Attract, InCheckup, InLobby, InWizard, Playing, Podium
from appliance.runtime import Runtime
from engine.game.race import RaceGame
from engine.timing.hold import Holds
from engine.timing.signals import Edge, Press, Release, Signal
from engine.values import SECOND, Button, Nanos, earliest, is_hosts, is_phone

SHUTDOWN_HOLD = 5 * SECOND
"""Holding both of the host's buttons for this long switches the box off."""


def _has_come(due: Nanos | None, now: Nanos) -> bool:
    return due is not None and due <= now


class Dispatcher:
    """Takes signals and settled time from the arbiter, and hands them to the state. `phones` are those in the room."""

    def __init__(
        self,
        runtime: Runtime,
        states: StateMachine,
        confirmation: Confirmation,
        phones: Container[Button],
        is_kiosk: bool,
        power_off: Callable[[], None] | None,
    ) -> None:
        self._runtime, self._states, self._confirmation = runtime, states, confirmation
        self._phones, self._is_kiosk, self._power_off = phones, is_kiosk, power_off
        self._hosts_holds = Holds()
        self._last_due: Nanos | None = None

    # Signals

    def take(self, signal: Signal) -> None:
        states, from_host = self._states, is_hosts(signal.button)
        if is_phone(signal.button) and signal.button not in self._phones:
            return  # removed, with a press on its way
        if self._confirmation.takes(signal):
            return
        if from_host:
            states.note_activity(signal.at)
            self._hosts_holds.take(signal)
        elif question := states.ask_about_league(signal.at):
            question.came[signal.button] = None
            return
        else:
            states.stay_awake(signal.at)
        match states.state:
            case _ if states.question:
                states.question.take(signal)
                if states.game and isinstance(signal, Release):  # or the game would take the button to be held
                    states.game.take(signal)
            case Playing() as playing:
                self._play(playing, signal, from_host)
            case Attract() | InLobby():
                if not from_host:
                    states.lobby.take(signal)
            case Podium() as podium:
                if from_host:
                    podium.holds.take(signal)
                elif podium.ends_slap(signal) and states.offers_rematch:
                    states.play_again(podium, signal.button)
            case InWizard(wizard):
                wizard.take(signal)
            case InCheckup(checkup):
                checkup.take(signal)
        states.follow()

    def _play(self, playing: Playing, signal: Signal, from_host: bool) -> None:
        game, seating, button = playing.running.game, playing.seating, signal.button
        if not from_host and seating.take(signal):
            self._states.admit(button)
        if isinstance(signal, Press) and not signal.words and seating.has_left(button):
            return  # the slap that brings a player back must not claim the card too
        game.take(signal)
        if signal.at < playing.heeds_holds and isinstance(signal, Press):
            game.take(Release(button, signal.at))

    # What the buttons do beyond their signals

    def trace(self, edge: Edge) -> None:
        if isinstance(game := self._states.game, RaceGame):
            game.trace(edge)

    def lost_events(self) -> None:
        if isinstance(game := self._states.game, RaceGame):
            game.lost_events(self._runtime.clock())
            self._runtime.redraw()

    def lost_buttons(self, buttons: frozenset[Button]) -> None:
        game = self._states.game
        if game and game.phase != "paused" and not buttons.isdisjoint(game.buttons):
            game.pause("buttons", self._runtime.clock())
            self._runtime.redraw()

    # Time

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        states = self._states
        # Asking again costs a tenth of a verdict's delay, so a deadline that is known to have come is taken on trust.
        if not self._runtime.stale and (_has_come(self._last_due, now) or _has_come(self.due(), now)):
            self._runtime.redraw()
        self._last_due, states.now = None, now
        if _has_come(self._shutdown_due(), now):
            self._hosts_holds.down.clear()
            if self._power_off:
                self._power_off()
        match states.state:
            case Attract() | InWizard():
                pass
            case InLobby():
                states.lobby.advance(now, tie_window)
            case Playing(running, seating) as playing:
                running.game.advance(now, tie_window)
                for button in seating.holds.completed(now):
                    states.follow()
                    if states.state is playing and button in seating.present:
                        states.unseat(button)
                    elif states.state is playing and not waits_for_host(running):
                        states.ask()
            case Podium(running, holds=holds):
                running.game.advance(now, tie_window)
                if held := holds.completed(now):
                    states.back_to_lobby(button for button in held if not is_hosts(button))
            case InCheckup(checkup):
                checkup.advance(now)
        if states.question and states.question.holds.completed(now):
            states.answer(states.question, now)
        elif states.last_seen + QUIET <= now:
            if self._is_kiosk and _has_come(clears_at(states.state, states.last_seen), now):
                states.start_afresh(())
            elif not states.question and _has_come(asks_at(states.state, states.last_seen), now):
                states.ask()
        states.follow()

    def due(self) -> Nanos | None:
        states = self._states
        match states.state:
            case Attract() | InWizard():
                own = None
            case InLobby():
                own = states.lobby.due()
            case Playing(running, seating):
                own = earliest(running.game.due(), seating.due(states.now))
            case Podium(running, opens, holds):
                own = earliest(running.game.due(), holds.due(), opens if opens > states.now else None)
            case InCheckup(checkup):
                own = checkup.due()
        asking = states.question.holds.due() if states.question else asks_at(states.state, states.last_seen)
        clearing = clears_at(states.state, states.last_seen) if self._is_kiosk else None
        self._last_due = earliest(own, asking, clearing, self._shutdown_due())
        return self._last_due

    def _shutdown_due(self) -> Nanos | None:
        down = self._hosts_holds.down
        return max(down.values()) + SHUTDOWN_HOLD if len(down) == 2 else None
