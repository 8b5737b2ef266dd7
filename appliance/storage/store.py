"""Writes to the database on a thread of its own. While the disk will not take them, writes wait in memory."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from appliance.storage.copies import UNUSABLE, Copies
from appliance.storage.database import FILE, connect, format_of, is_damage
from appliance.storage.preview import Change as Change
from appliance.storage.preview import Preview
from appliance.storage.writer import Writer, new_id
from engine.values import Refused

RETRY_SECONDS = 2.0
MOST_WAITING = 100_000
_READ_PATIENCE_SECONDS = 0.5
_START_PATIENCE_MS = 50
T = TypeVar("T")


class NotStored(Refused):
    """The request was carried out in memory only."""

    status = 507


class Unreadable(Refused):
    status = 503


class _Writing(threading.local):
    """What one thread's writes go to the disk with. While `held` is a list, they gather there."""

    receipt: Change | None = None
    held: list[tuple[Change, Future[bool]]] | None = None


class Store:
    """`fault` says why writes are failing, and `notice` tells of damage. `revision` changes with each edit.

    `changed` is called on any of them. An edit that reads before it writes holds `editing` meanwhile.
    """

    def __init__(self, data: Path) -> None:
        self.path = data / FILE
        self.copies = Copies(self.path)
        self.editing = threading.RLock()
        self.fault: str | None = None
        self.changed: Callable[[], None] = lambda: None
        self.on_edit: Callable[[], None] = lambda: None
        self.before_close: Callable[[], None] = lambda: None
        self._edits = new_id()
        self._writer = Writer(self.path, self.copies)
        self._writer_lock = threading.Lock()
        self._waiting: list[tuple[Change, Future[bool]]] = []
        self._wake = threading.Condition()
        self._closing = self._urgent = False
        self._preview: Preview | None = None
        self._preview_lock = threading.Lock()
        self._held, self._writing = threading.local(), _Writing()
        if self._attempt([]):
            with suppress(Refused):
                self._alone(lambda writer: writer.checkpoint(_START_PATIENCE_MS))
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
        """The future says whether the first try reached the disk. Changes are stored in the order given."""
        stored: Future[bool] = Future()
        writes = [(change, stored), *([(self.receipt, Future[bool]())] if self.receipt else [])]
        if self._writing.held is None:
            self._hand_over(writes)
        else:
            self._writing.held += writes
        return stored

    @property
    def receipt(self) -> Change | None:
        return self._writing.receipt

    @contextmanager
    def signed(self, receipt: Change | None) -> Iterator[None]:
        """Stores the receipt along with whatever this thread writes in the block, and not if it writes nothing."""
        before, self._writing.receipt = self._writing.receipt, receipt
        try:
            yield
        finally:
            self._writing.receipt = before

    @contextmanager
    def together(self) -> Iterator[None]:
        """Makes one transaction of this thread's writes in the block. A read in it sends off those before it."""
        before, edits = self._writing.held, self._edits
        self._writing.held = [] if before is None else before
        try:
            yield
        finally:
            if before is None:
                self._release()
                self._writing.held = None
                if self._edits != edits:  # a snapshot that the edit woke came too soon to have it
                    self.on_edit()

    def edit(self, change: Change) -> Future[bool]:
        """A write that open pages should learn of, and that is worth a snapshot."""
        stored = self.write(change)
        self._edited()
        return stored

    def wait(self, stored: Future[bool] | None = None, seconds: float = 4) -> None:
        """Returns once that write, or else every write so far, is on disk."""
        self._release()
        if stored is None:
            self._hand_over([(lambda database: None, stored := Future())])
        with suppress(TimeoutError):
            if stored.result(seconds):
                return
        raise NotStored(f"done, but not stored. {self.why_not_stored}")

    def alone(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Runs something that cannot be inside a transaction, between writes."""
        self.wait()
        self._alone(lambda writer: work(writer.database))

    def checkpoint(self, patience_ms: int = 1000) -> bool:
        """Empties the write-ahead log into the database. False if a reader was in the way; writes wait meanwhile."""
        self.wait()
        return self._alone(lambda writer: writer.checkpoint(patience_ms))

    def replace_with(self, source: sqlite3.Connection) -> None:
        self.wait()
        if self.receipt:
            self.receipt(source)
        self._alone(lambda writer: writer.replace_with(source))
        self._edited()

    def close(self) -> None:
        self.before_close()
        with self._wake:
            self._closing = True
            self._wake.notify()
        self._thread.join(5)
        with self._writer_lock:
            self._writer.disconnect()

    # Damage

    def tell(self, what: str, change: Change) -> None:
        """Adds a notice of damage, with the change that stores it and sets the damage aside."""
        self.write(change)
        if what not in self._writer.notices:
            self._writer.notices = [*self._writer.notices, what]
            self._edited()

    def dismiss_notices(self) -> Future[bool]:
        """What they set aside stays."""

        def change(database: sqlite3.Connection) -> None:
            database.execute("DELETE FROM damage WHERE body IS NULL")
            database.execute("UPDATE damage SET what = ''")

        self._writer.notices = []
        return self.edit(change)

    def found_damage(self, error: Exception, resets: int) -> None:
        """`resets` is from before the read that found it: another reader may have had the file replaced since."""
        with self._writer_lock:
            if resets == self.resets:
                try:
                    self._writer.start_afresh(error)
                except UNUSABLE:
                    self._writer.disconnect()
        self._preview = None
        self._edited()

    # Reading

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        """It sees every write so far, also those that still wait. Of journals it may see only the waiting part."""
        self._release()
        if not self._is_behind():
            return self.read_disk(query, values)
        with self._preview_lock:
            waiting = self.waiting()  # first: a change that is stored meanwhile does no harm twice
            self._preview = preview = self._preview or Preview(self.read_disk)
            preview.catch_up(waiting)
            return preview.read(query, values)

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

    @contextmanager
    def one_connection(self) -> Iterator[None]:
        """For several reads on this thread. Opening the file takes longer than a short query does."""
        held = self._held.connections = dict[int, sqlite3.Connection]()  # by `resets`, as damage replaces the file
        try:
            yield
        finally:
            self._held.connections = None
            for database in held.values():
                database.close()

    def on_disk(self, read: Callable[[sqlite3.Connection], T]) -> T:
        try:
            if (held := getattr(self._held, "connections", None)) is not None:
                if self.resets not in held:
                    held[self.resets] = connect(self.path, "mode=ro")
                return read(held[self.resets])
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

    def _release(self) -> None:
        if held := self._writing.held:
            self._hand_over(held)
            held.clear()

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
                stored = self._attempt([change for change, _ in batch])
            except Refused as error:
                stored, self.fault = False, str(error)
            if stored:
                with self._preview_lock, self._wake:
                    del self._waiting[: len(batch)]
                    self._preview = None
            if before != (self.fault, self.notice, self._writer.others_wrote):
                self.changed()
            for _, future in batch:
                if not future.done():
                    future.set_result(stored)
            if last:
                return

    def _attempt(self, changes: list[Change]) -> bool:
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

    def _alone(self, work: Callable[[Writer], T]) -> T:
        with self._writer_lock:
            try:
                return work(self._writer)
            except UNUSABLE as error:
                raise Unreadable(f"the disk refused: {error}") from None

    def _edited(self) -> None:
        with self._wake:
            self._edits += 1
        self.on_edit()
        self.changed()


def _cause(error: Exception) -> str:
    text = str(error).lower()
    if "full" in text or "no space" in text:
        return "the disk is full"
    if "readonly" in text or "read-only" in text:
        return "the disk is read-only"
    return f"the disk is full, read-only or failing ({error})"
