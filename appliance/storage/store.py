"""Writes to the database on a thread of its own. While the disk will not take them, writes wait in memory."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from appliance.storage.checksums import COLUMNS
from appliance.storage.copies import UNUSABLE, Copies
from appliance.storage.database import (
    FILE,
    Change,
    apply,
    connect,
    format_of,
    in_memory,
    is_damage,
    make_writable,
    migrate,
    new_id,
)
from appliance.storage.writer import Writer
from engine.values import Refused

RETRY_SECONDS = 2.0
MOST_WAITING = 100_000
_READ_PATIENCE_SECONDS = 0.5
_START_PATIENCE_MS = 50
T = TypeVar("T")


class NotStored(Refused):
    """The reply to a request that was carried out in memory only."""

    status = 507


class Unreadable(Refused):
    status = 503


class _PerThread(threading.local):
    """What the store keeps apart for each thread that uses it."""

    receipt: Change | None = None
    """The change that goes to the disk with each of the thread's writes."""
    gathered: list[tuple[Change, Future[bool]]] | None = None
    """The writes so far of a `transaction` block, which have not been handed over."""


class _MemoryCopy:
    """The database as it will be once the waiting writes have reached it. Of journals it has only the waiting part."""

    def __init__(self, read_disk: Callable[[str], list[Any]]) -> None:
        self._database = database = in_memory()
        self._applied = 0
        migrate(database, 0)
        on_disk = {name for (name,) in read_disk("SELECT name FROM sqlite_master")}
        for table in (table for table in COLUMNS if table in on_disk and table != "facts"):
            width = len(COLUMNS[table]) + 1
            rows = ((*row, None)[:width] for row in read_disk(f"SELECT * FROM {table}"))
            database.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * width)})", rows)
        make_writable(database)

    def read(self, waiting: Sequence[Change], query: str, values: Sequence[object]) -> list[Any]:
        apply(self._database, waiting[self._applied :])
        self._applied = len(waiting)
        return self._database.execute(query, values).fetchall()


class Store:
    """The database, for any thread to read and write. An edit that reads before it writes holds `editing` meanwhile.

    `fault` says why writes are failing, `notice` tells of damage, and `revision` moves with each edit. `changed` is
    called when any of them changes, and `edited` is set when a snapshot is wanted.
    """

    def __init__(self, data: Path, changed: Callable[[], None] = lambda: None) -> None:
        self.path = data / FILE
        self.copies = Copies(self.path)
        self.editing = threading.RLock()
        self.fault: str | None = None
        self._changed = changed
        self.edited = threading.Event()
        self._edits = new_id()
        self._writer = Writer(self.path, self.copies)
        self._writer_lock = threading.Lock()
        self._waiting: list[tuple[Change, Future[bool]]] = []
        self._wake = threading.Condition()
        self._closing = self._urgent = False
        self._memory_copy: _MemoryCopy | None = None
        self._memory_copy_lock = threading.Lock()
        self._mine = _PerThread()
        if self._try_commit([]):
            with suppress(Refused):
                self._with_writer(lambda writer: writer.checkpoint(_START_PATIENCE_MS))
        self._thread = threading.Thread(target=self._run, name="store", daemon=True)
        self._thread.start()

    @property
    def notice(self) -> str | None:
        return " ".join(self._writer.notices) or None

    @property
    def why_not_stored(self) -> str:
        return self.fault or "The disk is not answering."

    @property
    def resets(self) -> int:
        return self._writer.resets

    @property
    def revision(self) -> int:
        return self._edits + self._writer.others_wrote + self._writer.resets

    @property
    def overflowing(self) -> bool:
        return len(self._waiting) >= MOST_WAITING

    # Writing

    def write(self, change: Change) -> Future[bool]:
        """Queues a change, to be stored in its turn. The future says whether the first try reached the disk."""
        stored: Future[bool] = Future()
        writes = [(change, stored), *([(self.receipt, Future[bool]())] if self.receipt else [])]
        if self._mine.gathered is None:
            self._hand_over(writes)
        else:
            self._mine.gathered += writes
        return stored

    @property
    def receipt(self) -> Change | None:
        return self._mine.receipt

    @contextmanager
    def with_receipt(self, receipt: Change | None) -> Iterator[None]:
        """Stores the receipt along with whatever this thread writes in the block, and not if it writes nothing."""
        before, self._mine.receipt = self._mine.receipt, receipt
        try:
            yield
        finally:
            self._mine.receipt = before

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Makes one transaction of this thread's writes in the block. A read in it sends off those before it."""
        before, edits = self._mine.gathered, self._edits
        self._mine.gathered = [] if before is None else before
        try:
            yield
        finally:
            if before is None:
                self._send_gathered()
                self._mine.gathered = None
                if self._edits != edits:  # a snapshot that the edit woke came too soon to have it
                    self.edited.set()

    def edit(self, change: Change) -> Future[bool]:
        """Queues a change that open pages should learn of, and that is worth a snapshot."""
        stored = self.write(change)
        self._count_edit()
        return stored

    def wait(self, stored: Future[bool] | None = None, seconds: float = 4) -> None:
        """Returns once that write, or else every write so far, is on disk."""
        self._send_gathered()
        if stored is None:
            self._hand_over([(lambda database: None, stored := Future())])
        with suppress(TimeoutError):
            if stored.result(seconds):
                return
        raise NotStored(f"done, but not stored. {self.why_not_stored}")

    def between_writes(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Runs something that cannot be inside a transaction, between writes."""
        self.wait()
        self._with_writer(lambda writer: work(writer.database))

    def checkpoint(self, patience_ms: int = 1000) -> bool:
        """Empties the log into the database. Returns False if a reader was in the way. Writes wait."""
        self.wait()
        return self._with_writer(lambda writer: writer.checkpoint(patience_ms))

    def replace_with(self, source: sqlite3.Connection) -> None:
        self.wait()
        if self.receipt:
            self.receipt(source)
        self._with_writer(lambda writer: writer.replace_with(source))
        self._count_edit()

    def close(self) -> None:
        with self._wake:
            self._closing = True
            self._wake.notify()
        self._thread.join(5)
        with self._writer_lock:
            self._writer.disconnect()

    # Damage

    def report_damage(self, what: str, change: Change) -> None:
        """Adds a notice of damage, with the change that stores it and sets the damage aside."""
        self.write(change)
        if what not in self._writer.notices:
            self._writer.notices = [*self._writer.notices, what]
            self._count_edit()

    def dismiss_notices(self) -> Future[bool]:
        """Clears the notices of damage. The data that was set aside stays."""

        def change(database: sqlite3.Connection) -> None:
            database.execute("DELETE FROM damage WHERE body IS NULL")
            database.execute("UPDATE damage SET what = ''")

        self._writer.notices = []
        return self.edit(change)

    def found_damage(self, error: Exception, resets: int) -> None:
        """Starts the database afresh, unless that has been done since the failed read, which began at `resets`."""
        with self._writer_lock:
            if resets == self.resets:
                try:
                    self._writer.start_afresh(error)
                except UNUSABLE:
                    self._writer.disconnect()
        self._memory_copy = None
        self._count_edit()

    # Reading

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        """Runs a query that sees every write so far, also those that wait. Of a journal it may see only what waits."""
        self._send_gathered()
        if not self._is_behind():
            return self.read_disk(query, values)
        with self._memory_copy_lock:
            waiting = self.waiting()  # first: a change that is stored meanwhile does no harm twice
            self._memory_copy = copy = self._memory_copy or _MemoryCopy(self.read_disk)
            return copy.read(waiting, query, values)

    def read_disk(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        def rows(database: sqlite3.Connection) -> list[Any]:
            return database.execute(query, values).fetchall() if format_of(database, str(self.path)) else []

        resets = self.resets
        try:
            return self.on_disk(rows) if self.path.exists() else []
        except (sqlite3.Error, UnicodeError) as error:
            if is_damage(error):
                self.found_damage(error, resets)
            raise Unreadable(f"the stored games cannot be read: {error}") from None

    def on_disk(self, read: Callable[[sqlite3.Connection], T]) -> T:
        """Calls `read` with a connection of its own to the file, which lacks the writes that wait."""
        try:
            with closing(connect(self.path, "mode=ro")) as database:
                return read(database)
        except sqlite3.Error:
            if not self.fault:
                raise
        # On a read-only disk SQLite cannot make its index of the WAL, and reads only what it is told is immutable.
        with closing(connect(self.path, "immutable=1")) as database:
            return read(database)

    def waiting(self) -> list[Change]:
        with self._wake:
            return [change for change, _ in self._waiting]

    def _is_behind(self) -> bool:
        if threading.current_thread() is self._thread:
            return False
        with self._wake:
            last = self._waiting[-1][1] if self._waiting else None
        if self.fault or last is None:
            return bool(self.fault)
        with suppress(TimeoutError):
            return not last.result(_READ_PATIENCE_SECONDS)
        return True

    # The thread

    def _send_gathered(self) -> None:
        if gathered := self._mine.gathered:
            self._hand_over(gathered)
            gathered.clear()

    def _hand_over(self, writes: Sequence[tuple[Change, Future[bool]]]) -> None:
        with self._wake:
            self._waiting += writes
            self._urgent = True
            self._wake.notify()

    def _run(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._urgent or self._closing, RETRY_SECONDS if self.fault else None)
                self._urgent, last, batch = False, self._closing, self._waiting[:]
            before = self.fault, self.notice, self._writer.others_wrote
            try:
                stored = self._try_commit([change for change, _ in batch])
            except Refused as error:
                stored, self.fault = False, str(error)
            if stored:
                with self._memory_copy_lock, self._wake:
                    del self._waiting[: len(batch)]
                    self._memory_copy = None
            if before != (self.fault, self.notice, self._writer.others_wrote):
                self._changed()
            for _, future in batch:
                if not future.done():
                    future.set_result(stored)
            if last:
                return

    def _try_commit(self, changes: list[Change]) -> bool:
        with self._writer_lock:
            try:
                try:
                    self._writer.commit(changes)
                except (sqlite3.Error, UnicodeError) as error:
                    if not is_damage(error):
                        raise
                    self._writer.start_afresh(error)
                    self._writer.commit(changes)
            except UNUSABLE as error:
                self._writer.disconnect()
                self.fault = (
                    f"Games are not being saved: {_cause(error)}. Play goes on, and is saved once the disk allows."
                )
                return False
        self.fault = None
        return True

    def _with_writer(self, work: Callable[[Writer], T]) -> T:
        with self._writer_lock:
            try:
                return work(self._writer)
            except UNUSABLE as error:
                raise Unreadable(f"the disk refused: {error}") from None

    def _count_edit(self) -> None:
        with self._wake:
            self._edits += 1
        self.edited.set()
        self._changed()


def _cause(error: Exception) -> str:
    text = str(error).lower()
    if "full" in text or "no space" in text:
        return "the disk is full"
    if "readonly" in text or "read-only" in text:
        return "the disk is read-only"
    return f"the disk is full, read-only or failing ({error})"
