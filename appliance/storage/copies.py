"""The box's own copies of its database: two snapshots, the one from before a restore, and damaged ones."""

import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from appliance.storage.commits import commits_of
from appliance.storage.database import check_whole, connect, make_writable
from appliance.storage.seals import KEYS, Row, is_intact, key_of, matching

UNUSABLE = (sqlite3.Error, OSError, UnicodeError)


class Copies:
    """Whoever makes or purges a copy holds `lock`."""

    def __init__(self, database_path: Path) -> None:
        self._path = database_path
        self._snapshots = [database_path.with_name(f"snapshot-{slot}.db") for slot in "ab"]
        self.before_restore = database_path.with_name("before-restore.db")
        self.can_undo_restore = os.path.exists(self.before_restore)
        self.lock = threading.RLock()

    def snapshots(self) -> list[tuple[int, Path]]:
        """Each with its count of commits, newest first. One that is missing or unreadable counts -1."""
        return sorted(((_commits_in(path), path) for path in self._snapshots), reverse=True)

    def earlier_row(self, table: str, damaged: Row) -> tuple[Row, Path] | None:
        """The newest sound copy of a row, with the snapshot that has it."""
        for snapshot in (path for commits, path in self.snapshots() if commits >= 0):
            with suppress(*UNUSABLE), closing(connect(snapshot, "immutable=1")) as database:
                query = f"SELECT * FROM {table} WHERE {matching(KEYS[table])}"
                row = database.execute(query, key_of(table, damaged)).fetchone()
                if row and row != damaged and is_intact(table, row):
                    return row, snapshot
        return None

    def take_snapshot(self) -> None:
        """Writes over the older one, so that a power cut meanwhile leaves the other. Raises if the copy is unsound."""
        _, older = self.snapshots()[-1]
        try:
            self._copy_to(older)
        except BaseException:
            _empty(older)
            raise

    def keep_before_restore(self) -> None:
        partial = self.before_restore.with_suffix(".partial")
        try:
            self._copy_to(partial)
            partial.replace(self.before_restore)
        finally:
            partial.unlink(missing_ok=True)
        self.can_undo_restore = True

    def purge(self, erase: Callable[[sqlite3.Connection], object], damaged_too: bool) -> None:
        """Leaves no copy with what `erase` deletes. A damaged file cannot be edited, so it can only go whole."""
        for snapshot in self._snapshots:
            _empty(snapshot)
        self.before_restore.with_suffix(".partial").unlink(missing_ok=True)
        if damaged_too:
            for path in self._path.parent.glob(f"{self._path.name}.damaged-*"):
                path.unlink()
        if self.can_undo_restore:
            try:
                with closing(connect(self.before_restore, "mode=rw")) as database:
                    make_writable(database)
                    database.execute("BEGIN")
                    erase(database)
                    database.execute("COMMIT")
            except UNUSABLE:
                self.drop_before_restore()

    def drop_before_restore(self) -> None:
        self.can_undo_restore = False
        for suffix in ("", "-journal"):
            Path(f"{self.before_restore}{suffix}").unlink(missing_ok=True)

    def _copy_to(self, target: Path) -> None:
        _empty(target)
        with closing(connect(self._path, "mode=ro")) as source:
            source.execute("PRAGMA cache_size = -128")
            source.execute("VACUUM INTO ?", (str(target),))
        with target.open("rb+") as file:
            os.fsync(file.fileno())
        with closing(connect(target, "immutable=1")) as copy:
            copy.execute("PRAGMA cache_size = -128")
            check_whole(copy)


def taken_at(snapshot: Path) -> str:
    return datetime.fromtimestamp(snapshot.stat().st_mtime).isoformat(" ", "minutes")


def _commits_in(path: Path) -> int:
    if not path.exists():
        return -1
    try:
        with closing(connect(path, "immutable=1")) as database:
            return commits_of(database)
    except UNUSABLE:
        return -1


def _empty(path: Path) -> None:
    with suppress(FileNotFoundError):
        os.truncate(path, 0)
