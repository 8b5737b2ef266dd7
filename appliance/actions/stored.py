"""What several actions do with stored games: read one beside the table, or erase some."""

from appliance.actions.on_loop import OnLoop
from appliance.box.records import Records
from appliance.box.state_machine import StateMachine
from appliance.storage.games import load_game
from appliance.storage.store import Store
from engine.game.base import Game
from engine.games import copy_of


class StoredGames:
    def __init__(self, on_loop: OnLoop, states: StateMachine, store: Store, records: Records) -> None:
        self._on_loop, self._states, self._store, self._records = on_loop, states, store, records

    def game(self, game_id: int) -> Game:
        """A copy, which this thread may keep. The one on the table is there even if the disk is full."""

        def copy() -> Game | None:
            running = self._states.running
            return copy_of(running.game) if running and running.id == game_id else None

        return self._on_loop.run(copy) or load_game(self._store, game_id)

    def erase(self, *statements: tuple[str, tuple[object, ...]]) -> None:
        """Deletes rows, and leaves no copy of them in the write-ahead log."""
        store = self._store
        store.wait(store.write(lambda database: [database.execute(*statement) for statement in statements]))
        store.alone(lambda database: database.execute("PRAGMA wal_checkpoint(TRUNCATE)"))
        self._on_loop.run(self._records.refresh)
