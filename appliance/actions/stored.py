"""Reads a game, whether it is on the table or in history."""

from appliance.actions.on_loop import OnLoop
from appliance.box.state_machine import StateMachine
from appliance.storage.games import load_game
from appliance.storage.store import Store
from engine.game.base import Game
from engine.games import copy_of


class StoredGames:
    def __init__(self, on_loop: OnLoop, states: StateMachine, store: Store) -> None:
        self._on_loop, self._states, self._store = on_loop, states, store

    def game(self, game_id: int) -> Game:
        """A copy, which this thread may keep. The one on the table is there even if the disk is full."""

        def copy() -> Game | None:
            running = self._states.running
            return copy_of(running.game) if running and running.id == game_id else None

        return self._on_loop.run(copy) or load_game(self._store, game_id)
