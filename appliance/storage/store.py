"""Writes to the database on a thread of its own. While the disk will not take them, writes wait in memory."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeAlias

from appliance.storage.database import FILE, connect, format_of, is_damage, open_database, set_aside
from engine.values import Refused

RETRY_SECONDS = 2.0
MOST_WAITING = 100_000
Change: TypeAlias = Callable[[sqlite3.Connection], object]
"""It runs inside a transaction, and again if that transaction fails."""
log = logging.getLogger(__name__)


class NotStored(Refused):
    """The request was carried out in memory only."""

    status = 507


class Unreadable(Refused):
    status = 503


class Store:
    """`fault` says why writes are failing, and `notice` tells of a damaged file. `changed` is called on either."""

    def __init__(self, data: Path) -> None:
        self.path = data / FILE
        self.fault: str | None = None
        self.notice: str | None = None
        self.resets = 0
        self.changed: Callable[[], None] = lambda: None
        self._waiting: list[tuple[Change, Future[bool]]] = []
        self._wake = threading.Condition()
        self._closing = self._urgent = False
        self._connection_lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        self._attempt([])
        self._thread = threading.Thread(target=self._run, name="store", daemon=True)
        self._thread.start()

    @property
    def overflowing(self) -> bool:
        return len(self._waiting) >= MOST_WAITING

    def write(self, change: Change) -> Future[bool]:
        """The future says whether the first try reached the disk. Changes are stored in the order given."""
        stored: Future[bool] = Future()
        with self._wake:
            self._waiting.append((change, stored))
            self._urgent = True
            self._wake.notify()
        return stored

    def wait(self, stored: Future[bool] | None = None, seconds: float = 4) -> None:
        """Returns once that write, or else every write so far, is on disk."""
        with suppress(TimeoutError):
            if (stored or self.write(lambda database: None)).result(seconds):
                return
        raise NotStored(f"done, but not stored. {self.fault or 'The disk is not answering.'}")

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        if not self.path.exists():
            return []
        problem: sqlite3.Error | None = None
        # On a read-only disk SQLite cannot make its index of the WAL, and reads only what it is told is immutable.
        for options in ("mode=ro", "immutable=1") if self.fault else ("mode=ro",):
            try:
                with closing(connect(self.path, options)) as database:
                    return database.execute(query, values).fetchall() if format_of(database, str(self.path)) else []
            except sqlite3.Error as error:
                problem = error
        if problem and is_damage(problem):
            with self._connection_lock, suppress(OSError):
                self._start_afresh(problem)
            self.changed()
        raise Unreadable(f"the stored games cannot be read: {problem}")

    def alone(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Runs something that cannot be inside a transaction, between writes."""
        self.wait()
        with self._connection_lock:
            try:
                self._database = self._database or open_database(self.path)
                work(self._database)
            except (sqlite3.Error, OSError) as error:
                raise Unreadable(f"the disk refused: {error}") from None

    def close(self) -> None:
        with self._wake:
            self._closing = True
            self._wake.notify()
        self._thread.join(5)
        with self._connection_lock:
            self._disconnect()

    def _run(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._urgent or self._closing, RETRY_SECONDS if self.fault else None)
                self._urgent, last, batch = False, self._closing, self._waiting[:]
            before = self.fault, self.resets
            try:
                stored = self._attempt([change for change, _ in batch])
            except Refused as error:
                stored, self.fault = False, str(error)
            if stored:
                with self._wake:
                    del self._waiting[: len(batch)]
            if before != (self.fault, self.resets):
                self.changed()
            for _, future in batch:
                if not future.done():
                    future.set_result(stored)
            if last:
                return

    def _attempt(self, changes: list[Change]) -> bool:
        with self._connection_lock:
            try:
                try:
                    self._commit(changes)
                except sqlite3.Error as error:
                    if not is_damage(error):
                        raise
                    self._start_afresh(error)
                    self._commit(changes)
            except (sqlite3.Error, OSError) as error:
                self._disconnect()
                self.fault = (
                    f"Games are not being saved: {_cause(error)}. Play goes on, and is saved once the disk allows."
                )
                return False
        self.fault = None
        return True

    def _commit(self, changes: list[Change]) -> None:
        self._database = database = self._database or open_database(self.path)
        database.execute("BEGIN IMMEDIATE")
        for change in changes:
            database.execute("SAVEPOINT change")
            try:
                change(database)
            except (sqlite3.IntegrityError, ValueError, Refused):
                # Such as the rest of a game that has been deleted. It must not block all that comes after it.
                log.warning("A change could not be stored", exc_info=True)
                database.execute("ROLLBACK TO change")
            database.execute("RELEASE change")
        database.execute("COMMIT")

    def _start_afresh(self, error: Exception) -> None:
        self._disconnect()
        aside = set_aside(self.path)
        self.notice = f"The database was damaged ({error}). It is kept as {aside.name}, and a new one has been started."
        self.resets += 1

    def _disconnect(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.close()
        self._database = None


def _cause(error: Exception) -> str:
    text = str(error).lower()
    if "full" in text or "no space" in text:
        return "the disk is full"
    if "readonly" in text or "read-only" in text:
        return "the disk is read-only"
    return f"the disk is full, read-only or failing ({error})"
