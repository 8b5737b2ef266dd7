"""Holds what the screen shows of past races: today's records, and a photo finish that the host has put up."""

from contextlib import suppress

from appliance.runtime import Runtime
from appliance.storage.games import best_records
from appliance.storage.store import Store
from engine.game.views import BestOfDay, PhotoFinish
from engine.values import SECOND, Refused

RECORDS_KEEP = 600 * SECOND
"""The records are read again this often, so that yesterday's leave the screen soon after midnight."""


class Records:
    def __init__(self, runtime: Runtime, store: Store) -> None:
        self.today: tuple[BestOfDay, ...] = ()
        self._runtime, self._store = runtime, store

    def refresh(self) -> None:
        """Reads the records on the store's thread, once all that is waiting has been written."""

        def read(_: object) -> None:
            with suppress(Refused):
                today = best_records(self._store, self._runtime.calendar.day())
                self._runtime.post(lambda: self._show(today))

        if self._store.fault:
            self._show(())  # they may name someone who has just been deleted
        else:
            self._store.write(lambda database: None).add_done_callback(read)

    def _show(self, today: tuple[BestOfDay, ...]) -> None:
        self.today = today
        if today:
            self._runtime.after(RECORDS_KEEP, "records", self.refresh)
        self._runtime.redraw()


SPOTLIGHT = 15 * SECOND


class Spotlight:
    def __init__(self, runtime: Runtime) -> None:
        self.finish: PhotoFinish | None = None
        self.has_pupils = False
        self._runtime = runtime

    def show(self, finish: PhotoFinish, has_pupils: bool) -> None:
        self.finish, self.has_pupils = finish, has_pupils
        self._runtime.after(SPOTLIGHT, "spotlight", self.clear)
        self._runtime.redraw()

    def clear(self) -> None:
        self.finish, self.has_pupils = None, False
        self._runtime.timers.cancel("spotlight")
        self._runtime.redraw()
