"""Backs up, restores and deletes all that the box has stored."""

from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from msgspec.structs import replace

from appliance.actions.base import Actions, route
from appliance.actions.erasing import Eraser
from appliance.box.league import League
from appliance.box.player_names import Pupils
from appliance.classroom.classes import screen_names_by_id
from appliance.clients.phones import Phones
from appliance.clients.room import Room
from appliance.settings import Preferences
from appliance.storage.backup import checked_backup, make_backup
from appliance.storage.classes import DELETE_LAST_LESSONS, load_classes
from appliance.storage.copies import UNUSABLE
from appliance.storage.key_values import read_value
from appliance.storage.store import NotStored, Unreadable
from engine.api_types import Download, Request
from engine.values import NotNow

LARGEST_BACKUP = 2 * 1024**3


@dataclass
class BackupActions(Actions):
    eraser: Eraser
    room: Room
    phones: Phones
    league: League
    pupils: Pupils

    @route("GET /api/backup", bulky=True)
    def backup(self) -> Download:
        with suppress(NotStored):
            self.loop.change(lambda: self.states.running and self.states.running.save(with_summary=True))
        day = self.runtime.calendar.label()[:10] or "backup"
        return Download(make_backup(self.store), "application/vnd.sqlite3", f"panicbox-{day}.db")

    @route("POST /api/restore", largest_body=LARGEST_BACKUP, bulky=True)
    def restore(self, request: Request, partly: int) -> None:
        self._restore(request.body, bool(partly))

    @route("POST /api/restore/undo")
    def undo_restore(self) -> None:
        """Restores what the last restore replaced, so it can be taken back in its turn."""
        try:
            before = self.store.copies.before_restore.open("rb")
        except OSError:
            raise NotNow("there is no restore to take back") from None
        with self.store.editing, before:
            self._restore(before, partly=True)

    @route("DELETE /api/damage")
    def dismiss_damage(self) -> None:
        self.store.wait(self.store.dismiss_notices())

    @route("DELETE /api/everything")
    def delete_everything(self) -> None:
        """Deletes all but the wiring and the sound settings, which describe the box and not people."""
        statements = ("DELETE FROM games", "DELETE FROM classes", "DELETE FROM word_lists", DELETE_LAST_LESSONS)
        with self.store.editing:
            self.store.copies.drop_before_restore()
            with self.store.with_receipt(None):
                self.store.dismiss_notices()
            self.eraser.erase(
                lambda database: [*map(database.execute, statements)], self._forget_people, depth="damaged"
            )

    def _restore(self, backup: IO[bytes], partly: bool) -> None:
        store = self.store
        with checked_backup(store, backup, partly) as source, store.editing:
            try:
                store.wait()
            except NotStored:
                raise Unreadable(f"nothing was restored. {store.why_not_stored}") from None
            with store.with_receipt(None):  # a repeat must still restore, if the power is cut before that is done
                self.loop.run(self._put_game_aside)
            store.wait()
            with store.copies.lock:
                try:
                    store.copies.keep_before_restore()
                except UNUSABLE as error:
                    raise Unreadable(f"nothing was restored, as what is here now could not be kept: {error}") from None
                store.replace_with(source)
            preferences = read_value(store, "preferences", Preferences())
            pupils = dict(item for whole in load_classes(store) for item in screen_names_by_id(whole).items())
            self.loop.change(lambda: self._follow_restore(preferences, pupils))

    def _put_game_aside(self) -> None:
        if self.is_game_on():
            raise NotNow("pause or end the game before restoring a backup")
        self.states.put_aside()

    def _follow_restore(self, preferences: Preferences, pupils: dict[int, str]) -> None:
        """Takes the backup's settings and game, but keeps this box's own phones, league and wiring."""
        own = self.settings.preferences
        self.pupils.follow_restore(pupils)
        self.room.save()
        self.league.save()
        self.settings.prefer(replace(preferences, pins=own.pins, file_pins=own.file_pins))
        self.states.recover()

    def _forget_people(self) -> None:
        self.states.put_aside()
        for button in list(self.room.register.members):
            self.phones.remove(button)
        self.league.clear()
        self.settings.usb.names.clear()
        self.settings.prefer(replace(self.settings.preferences, names=None))
