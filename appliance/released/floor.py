"""The released `Floor` and `Lifecycle`, which are now the state machine."""

from collections.abc import Callable

from appliance.box.box import Box
from appliance.box.state_machine import StateMachine
from appliance.inputs.wizard import Wizard
from appliance.released.engine import Lobby
from appliance.released.parts import kept_by
from appliance.runtime import Runtime
from appliance.storage.games import RunningGame
from engine.game import lobby
from engine.game.base import Game
from engine.timing.arbiter import Timed
from engine.timing.signals import Signal
from engine.values import Button, Nanos


class Floor:
    """Alone, it passes signals to its wizard, game or lobby. A box's own shows that box's state machine."""

    def __init__(self, name_of: Callable[[Button], str], length: int) -> None:
        self.lobby: lobby.Lobby = Lobby(name_of, length)
        self.sitting: RunningGame | None = None
        self.wizard: Wizard | None = None
        self.changed = True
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
        """The state machine finds its own way to the podium."""

    def take(self, signal: Signal) -> None:
        self.changed, self.last_activity = True, signal.at
        self._on().take(signal)

    def advance(self, now: Nanos, reach: Nanos) -> None:
        self._on().advance(now, reach)

    def due(self) -> Nanos | None:
        return self._on().due()


class _BoxFloor(Floor):
    def __init__(self, states: StateMachine, runtime: Runtime) -> None:
        self._states, self._runtime = states, runtime
        self._clear()

    lobby, changed = kept_by("_states.lobby"), kept_by("_runtime.stale")
    sitting, wizard = kept_by("_states.running"), kept_by("_states.wizard")

    def _on(self) -> Timed:
        return self._states


class Lifecycle:
    def __init__(self, box: Box) -> None:
        self._states = box.states

    def recover(self) -> None:
        self._states.recover()

    def seat(self, game: Game, stored_id: int | None = None) -> RunningGame:
        return self._states.start(game, stored_id)

    def put_aside(self, remember: bool = True) -> None:
        self._states.put_aside()

    def rename(self, button: Button, name: str) -> None:
        self._states.rename(button, name)

    def grant_wishes(self) -> None:
        """The state machine makes each transition as it is asked for."""
