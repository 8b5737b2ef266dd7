"""All that the box has stored: backing it up, restoring it, and deleting it."""

from contextlib import suppress
from typing import IO

from msgspec.structs import replace

from appliance.actions.erasing import Eraser, deleting
from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK, number
from appliance.box.league import League
from appliance.box.pupils import Pupils
from appliance.box.state_machine import StateMachine
from appliance.classroom.classes import screen_names_by_id
from appliance.clients.phones import Phones
from appliance.clients.room import Room
from appliance.settings import Preferences, Settings
from appliance.storage import lessons
from appliance.storage.classes import load_classes
from appliance.storage.copies import UNUSABLE
from appliance.storage.key_values import read_value
from appliance.storage.store import NotStored, Store, Unreadable
from engine.api_types import Download, Request
from engine.values import NotNow

LARGEST_BACKUP = 2 * 1024**3


class BackupActions:
    def __init__(
        self,
        on_loop: OnLoop,
        states: StateMachine,
        store: Store,
        eraser: Eraser,
        settings: Settings,
        room: Room,
        phones: Phones,
        league: League,
        pupils: Pupils,
    ) -> None:
        self._on_loop, self._states, self._store, self._eraser = on_loop, states, store, eraser
        self._settings, self._room, self._phones, self._league = settings, room, phones, league
        self._pupils = pupils

    def backup(self, request: Request) -> Download:
        from appliance.storage.backup import make_backup

        states = self._states
        with suppress(NotStored):
            self._on_loop.change(lambda: states.running and states.running.save(with_summary=True))
        day = self._on_loop.calendar.label()[:10] or "backup"
        return Download(make_backup(self._store), "application/vnd.sqlite3", f"panicbox-{day}.db")

    def restore(self, request: Request) -> object:
        self._restore(request.body, partly=bool(number(request, "partly")))
        return OK

    def undo_restore(self, request: Request) -> object:
        """It is a restore too, so it can be taken back in its turn."""
        try:
            before = self._store.copies.before_restore.open("rb")
        except OSError:
            raise NotNow("there is no restore to take back") from None
        with self._store.editing, before:
            self._restore(before, partly=True)
        return OK

    def dismiss_damage(self, request: Request) -> object:
        self._store.wait(self._store.dismiss_notices())
        return OK

    def delete_everything(self, request: Request) -> object:
        """The wiring and the sound stay: they describe the box, not people."""
        tables = ("games", "classes", "word_lists")
        with self._store.editing:
            self._store.copies.drop_before_restore()
            with self._store.signed(None):
                self._store.dismiss_notices()
            change = deleting(*((f"DELETE FROM {table}", ()) for table in tables), lessons.DELETE_ALL)
            self._eraser.erase(change, self._forget_people, depth="damaged")
        return OK

    def _restore(self, backup: IO[bytes], partly: bool) -> None:
        from appliance.storage.backup import checked_backup

        store = self._store
        with checked_backup(store, backup, partly) as source, store.editing:
            try:
                store.wait()
            except NotStored:
                raise Unreadable(f"nothing was restored. {store.why_not_stored}") from None
            with store.signed(None):  # a repeat must still restore, if the power is cut before that is done
                self._on_loop.run(self._clear_table)
            store.wait()
            with store.copies.lock:
                try:
                    store.copies.keep_before_restore()
                except UNUSABLE as error:
                    raise Unreadable(f"nothing was restored, as what is here now could not be kept: {error}") from None
                store.replace_with(source)
            preferences = read_value(store, "preferences", Preferences())
            pupils = dict(item for whole in load_classes(store) for item in screen_names_by_id(whole).items())
            self._on_loop.change(lambda: self._take_in(preferences, pupils))

    def _clear_table(self) -> None:
        game = self._states.game
        if game and game.phase not in ("over", "paused"):
            raise NotNow("pause or end the game before restoring a backup")
        self._states.put_aside()

    def _take_in(self, preferences: Preferences, pupils: dict[int, str]) -> None:
        """The phones in the room, tonight's league and the wiring are this box's, whatever the backup had."""
        own = self._settings.preferences
        self._pupils.follow_restore(pupils)
        self._room.save()
        self._league.save()
        self._settings.prefer(replace(preferences, pins=own.pins, file_pins=own.file_pins))
        self._states.recover()

    def _forget_people(self) -> None:
        self._states.put_aside()
        for button in list(self._room.register.members):
            self._phones.remove(button)
        self._league.clear()
        self._settings.usb.names.clear()
        self._settings.prefer(replace(self._settings.preferences, names=None))
