"""All that the box has stored: backing it up, restoring it, and deleting it."""

import sqlite3
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK
from appliance.actions.stored import StoredGames
from appliance.box.state_machine import StateMachine
from appliance.clients.phones import Phones
from appliance.clients.room import Room
from appliance.preferences import Preferences
from appliance.settings import Settings
from appliance.storage.backup import checked_backup, make_backup
from appliance.storage.notes import read_note
from appliance.storage.store import NotStored, Store
from engine.ports import Download, Request
from engine.values import NotNow

LARGEST_BACKUP = 2 * 1024**3


class BackupActions:
    def __init__(
        self,
        on_loop: OnLoop,
        states: StateMachine,
        store: Store,
        stored: StoredGames,
        settings: Settings,
        room: Room,
        phones: Phones,
    ) -> None:
        self._on_loop, self._states, self._store, self._stored = on_loop, states, store, stored
        self._settings, self._room, self._phones = settings, room, phones

    def backup(self, request: Request) -> Download:
        states = self._states
        with suppress(NotStored):
            self._on_loop.change(lambda: states.running and states.running.save(with_summary=True))
        return Download(make_backup(self._store), "application/vnd.sqlite3", f"panicbox-{date.today()}.db")

    def restore(self, request: Request) -> object:
        def copy_in(database: sqlite3.Connection) -> None:
            source.backup(database)
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        with checked_backup(self._store, request.body) as source:
            self._on_loop.run(self._clear_table)
            self._store.alone(copy_in)
        preferences = read_note(self._store, "preferences", Preferences())
        self._on_loop.change(lambda: self._take_in(preferences))
        return OK

    def delete_everything(self, request: Request) -> object:
        """The wiring and the sound stay: they describe the box, not people."""
        self._on_loop.run(self._forget_people)
        self._stored.erase(*((f"DELETE FROM {table}", ()) for table in ("games", "classes", "word_lists")))
        return OK

    def _clear_table(self) -> None:
        game = self._states.game
        if game and game.phase not in ("over", "paused"):
            raise NotNow("pause or end the game before restoring a backup")
        self._states.put_aside()

    def _take_in(self, preferences: Preferences) -> None:
        """The phones in the room and the wiring are this box's, whatever the backup had."""
        own = self._settings.preferences
        self._room.save()
        self._settings.prefer(replace(preferences, pins=own.pins, file_pins=own.file_pins))
        self._states.recover()

    def _forget_people(self) -> None:
        self._states.put_aside()
        for button in list(self._room.register.members):
            self._phones.remove(button)
        self._settings.prefer(replace(self._settings.preferences, names=None))
