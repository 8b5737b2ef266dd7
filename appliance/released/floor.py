"""The released `Floor` and `Lifecycle`, which are now the state machine."""

from collections.abc import Callable
from typing import cast

from appliance.box.box import Box
from appliance.box.shutdown import ShutdownHold
from appliance.box.state_machine import StateMachine
from appliance.box.states import PODIUM_REST, WALKED_AWAY, IdleWatch, Podium
from appliance.inputs.wizard import Wizard
from appliance.released.engine import Lobby
from appliance.released.parts import kept_by
from appliance.runtime import Runtime
from appliance.storage.games import RunningGame
from appliance.storage.notes import write_note
from engine.game import lobby
from engine.game.base import Game
from engine.timing.arbiter import Timed
from engine.timing.signals import Signal
from engine.values import HOST_RIGHT, HOST_WRONG, Button, Nanos, earliest


class Floor:
    """Alone, it passes signals to its wizard, game or lobby. A box's own shows that box's state machine."""

    def __init__(self, name_of: Callable[[Button], str], length: int) -> None:
        self.lobby: lobby.Lobby = Lobby(name_of, length)
        self.sitting: RunningGame | None = None
        self.wizard: Wizard | None = None
        self.changed = True
        self._shutdown = ShutdownHold()
        self._podium: Podium | None = None
        self._clear()

    @staticmethod
    def over(states: StateMachine, runtime: Runtime) -> "Floor":
        return _BoxFloor(states, runtime)

    def _clear(self) -> None:
        self.wishes: list[str] = []
        self.last_activity: Nanos | None = None
        self.watches_for_leavers = False

    def _on(self) -> Timed:
        return self.wizard or (self.sitting.game if self.sitting else self.lobby)

    def podium(self, showing: bool, now: Nanos) -> None:
        if not showing:
            self._podium = None
        elif self._podium is None:
            self._podium = Podium(cast(RunningGame, self.sitting), IdleWatch(False, now), now + PODIUM_REST)

    def take(self, signal: Signal) -> None:
        self.changed, self.last_activity = True, signal.at
        if signal.button in (HOST_RIGHT, HOST_WRONG):
            self._shutdown.take(signal)
            if self.sitting:
                self._on().take(signal)
        elif self._podium is None:
            self._on().take(signal)
        elif self._podium.ends_slap(signal):
            self.wishes.append("again")

    def advance(self, now: Nanos, reach: Nanos) -> None:
        self.changed |= (due := self.due()) is not None and due <= now
        self._on().advance(now, reach)
        if self._podium and self._podium.holds.completed(now):
            self.wishes.append("lobby")
        if self._shutdown.completed(now):
            self.wishes.append("shutdown")
        if (left := self._left_at()) is not None and left <= now:
            self.last_activity = None
            self.wishes.append("walked-away")

    def due(self) -> Nanos | None:
        podium = self._podium.holds.due() if self._podium else None
        return earliest(self._on().due(), podium, self._shutdown.due(), self._left_at())

    def _left_at(self) -> Nanos | None:
        return self.last_activity + WALKED_AWAY if self.watches_for_leavers and self.last_activity is not None else None


class _BoxFloor(Floor):
    def __init__(self, states: StateMachine, runtime: Runtime) -> None:
        self._states, self._runtime = states, runtime
        self._clear()

    lobby, changed = kept_by("_states.lobby"), kept_by("_runtime.stale")

    @property
    def sitting(self) -> RunningGame | None:
        return self._states.running

    @sitting.setter
    def sitting(self, running: RunningGame | None) -> None:
        self._states.play(running) if running else self._states.put_aside()

    @property
    def wizard(self) -> Wizard | None:
        return self._states.wizard

    @wizard.setter
    def wizard(self, wizard: Wizard | None) -> None:
        if wizard:
            self._states.begin_wizard(wizard)
        elif self._states.wizard:
            self._states.end_wizard()

    def podium(self, showing: bool, now: Nanos) -> None:
        """The state machine finds its own way to the podium."""

    def take(self, signal: Signal) -> None:
        self.last_activity = signal.at
        self._states.take(signal)

    def advance(self, now: Nanos, reach: Nanos) -> None:
        self._states.advance(now, reach)

    def due(self) -> Nanos | None:
        return self._states.due()


class Lifecycle:
    def __init__(self, box: Box) -> None:
        self._states, self._store = box.states, box.store

    def recover(self) -> None:
        self._states.recover()

    def seat(self, game: Game, stored_id: int | None = None) -> RunningGame:
        return self._states.start(game, stored_id)

    def put_aside(self, remember: bool = True) -> None:
        running = self._states.running
        self._states.put_aside()
        if running and not remember:
            write_note(self._store, "table", running.id)

    def rename(self, button: Button, name: str) -> None:
        self._states.rename(button, name)

    def grant_wishes(self) -> None:
        """The state machine makes each transition as it is asked for."""
