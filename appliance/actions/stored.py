"""What several actions do with stored games: read one beside the table, or erase some."""

import sqlite3
from collections.abc import Callable

from appliance.actions.on_loop import OnLoop
from appliance.box.records import Records
from appliance.box.state_machine import StateMachine
from appliance.storage.games import load_game
from appliance.storage.rows import empty_set_aside
from appliance.storage.safekeeping import Safekeeping
from appliance.storage.store import Change, Store
from engine.game.base import Game
from engine.games import copy_of


def deleting(*statements: tuple[str, tuple[object, ...]]) -> Change:
    def change(database: sqlite3.Connection) -> None:
        for statement in statements:
            database.execute(*statement)
        empty_set_aside(database)

    return change


class StoredGames:
    def __init__(
        self, on_loop: OnLoop, states: StateMachine, store: Store, records: Records, safekeeping: Safekeeping
    ) -> None:
        self._on_loop, self._states, self._store, self._records = on_loop, states, store, records
        self._safekeeping = safekeeping

    def game(self, game_id: int) -> Game:
        """A copy, which this thread may keep. The one on the table is there even if the disk is full."""

        def copy() -> Game | None:
            running = self._states.running
            return copy_of(running.game) if running and running.id == game_id else None

        return self._on_loop.run(copy) or load_game(self._store, game_id)

    def erase(self, change: Change, first: Callable[[], object] = lambda: None, people: bool = False) -> None:
        """Makes a deletion in the database and in all of the box's copies of it. `first` runs on the loop before it."""

        def hand_over() -> None:
            first()
            self._store.edit(change)
            self._records.refresh()

        with self._safekeeping.erasing(change, people):
            self._on_loop.run(hand_over)
