"""Empties the log into the database and takes a snapshot, after each game and edit. Checks rows at the start."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from appliance.clock import Calendar
from appliance.storage.backup import all_unreadable
from appliance.storage.commits import commits_of
from appliance.storage.copies import UNUSABLE, Depth
from appliance.storage.database import Change, check_whole, connect, is_damage, scrub
from appliance.storage.rows import mend
from appliance.storage.store import RETRY_SECONDS, NotStored, Store, Unreadable
from engine.values import Refused

SMALL = 1024 * 1024
"""A database up to this size has every row checked at the start, and a snapshot after every game or edit."""
SNAPSHOT_BYTES_A_SECOND = 10_000
"""A larger database waits between snapshots, so that they wear the card no faster than this, up to the next limit."""
LONGEST_REST_SECONDS = 15 * 60
_AFTER_START_SECONDS = 2
"""A large database's first snapshot waits this long, so as not to slow the start."""
_PATIENCE_MS = 20
"""A checkpoint waits only this long for a reader in its way, since the next game's first score may be waiting."""
log = logging.getLogger(__name__)


class Snapshots:
    """Takes snapshots on a thread of its own, so that none holds up a score. Stop it before closing the store."""

    def __init__(self, store: Store, calendar: Calendar) -> None:
        self._store, self._calendar = store, calendar
        self._wanted, self._stopping = store.edited, False
        self._next_snapshot = 0.0
        self._has_data = not store.fault and store.read_disk("SELECT 1 FROM notes UNION SELECT 1 FROM classes") != []
        self._thread = threading.Thread(target=self._run, name="snapshots", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._wanted.set()
        self._thread.join(5)

    @contextmanager
    def erasing(self, erase: Change, depth: Depth) -> Iterator[None]:
        """Makes a deletion in every copy. The block hands the same one to the store, whose file is then scrubbed."""
        store = self._store
        with store.copies.lock:
            try:
                try:
                    store.copies.purge(erase, depth)
                except UNUSABLE as error:
                    raise Unreadable(f"nothing was deleted, since the box's own copies cannot be: {error}") from None
                yield
                with suppress(NotStored):  # only this first try may show that the disk is full
                    store.wait()
                # With the lock still held, or a snapshot could take the room that was made for these.
                with suppress(Unreadable):  # there may be no room for the log's pages until the file has shrunk
                    store.checkpoint()
                if depth != "rows":
                    store.between_writes(scrub)
                store.checkpoint()
            finally:
                self._next_snapshot = 0
                self._wanted.set()

    def take_if_due(self) -> float | None:
        """Takes a snapshot if one is due, and returns in how many seconds to come again, if anything is left."""
        store, resets = self._store, self._store.resets
        try:
            with store.copies.lock:
                if not store.checkpoint(_PATIENCE_MS):
                    return RETRY_SECONDS
                with closing(connect(store.path, "mode=ro")) as database:
                    if commits_of(database) in (0, store.copies.snapshots()[0][0]):
                        return None
                if (wait := self._next_snapshot - time.monotonic()) > 0:
                    return wait
                store.copies.take_snapshot(self._calendar.now())
                size = store.path.stat().st_size
                rest = min(size / SNAPSHOT_BYTES_A_SECOND, LONGEST_REST_SECONDS) if size > SMALL else 0
                self._next_snapshot = time.monotonic() + rest
        except Refused:
            return RETRY_SECONDS
        except UNUSABLE as error:
            self._failed(error, resets)
        return None

    def _check_rows(self) -> None:
        store, resets = self._store, self._store.resets
        try:
            with closing(connect(store.path, "mode=ro")) as database:
                database.execute("BEGIN")
                found = all_unreadable(database)
        except UNUSABLE as error:
            self._failed(error, resets)
            return
        for table, row in found:
            mend(store, table, row)

    def _failed(self, error: Exception, resets: int) -> None:
        if is_damage(error) and self._is_damaged():
            self._store.found_damage(error, resets)
        else:
            log.warning("No snapshot could be taken: %s", error)

    def _is_damaged(self) -> bool:
        """Checks the database itself, since it may have been only the copy that went wrong."""
        try:
            with closing(connect(self._store.path, "mode=ro")) as database:
                check_whole(database)
        except UNUSABLE as error:
            return is_damage(error)
        return False

    def _run(self) -> None:
        again: float | None = None
        # Every start renews a snapshot that is behind, since the box may never be on for as long as a rest.
        if self._has_data:
            if is_small := self._store.path.stat().st_size <= SMALL:
                self._check_rows()
            again = 0 if is_small else _AFTER_START_SECONDS
        while True:
            self._wanted.wait(again)
            self._wanted.clear()
            if self._stopping:
                return
            again = self.take_if_due()
