"""The box's own copies of its database: two snapshots, the one from before a restore, and damaged ones."""

import os
import sqlite3
import threading
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, TypeAlias

from appliance.storage.checksums import KEYS, Row, is_intact, key_of, matching
from appliance.storage.commits import commits_of
from appliance.storage.database import (
    Change,
    Damaged,
    check_whole,
    connect,
    drop_temporary_rows,
    format_of,
    is_damage,
    make_writable,
    migrate,
    scrub,
)
from engine.values import Refused

UNUSABLE = (sqlite3.Error, OSError, UnicodeError)
Depth: TypeAlias = Literal["rows", "scraps", "damaged"]
"""How far a deletion goes: the rows; also their scraps, which needs each file written afresh; or also damaged data."""


class Copies:
    """The copies in a data folder. Whoever makes or purges one holds `lock`."""

    def __init__(self, database_path: Path) -> None:
        self._path = database_path
        self._snapshots = [database_path.with_name(f"snapshot-{slot}.db") for slot in "ab"]
        self.before_restore = database_path.with_name("before-restore.db")
        self._partial = database_path.with_name("copy.partial")
        self.can_undo_restore = os.path.exists(self.before_restore)
        self.lock = threading.RLock()

    def snapshots(self) -> list[tuple[int, Path]]:
        """Returns both snapshots, newest first, each with its count of commits, or -1 if it cannot be read."""
        return sorted(((_commits_in(path), path) for path in self._snapshots), reverse=True)

    def earlier_row(self, table: str, damaged: Row) -> tuple[Row, Path] | None:
        """Returns the newest sound copy of a row, with the snapshot that has it."""
        for snapshot in (path for commits, path in self.snapshots() if commits >= 0):
            with suppress(*UNUSABLE), closing(connect(snapshot, "immutable=1")) as database:
                query = f"SELECT * FROM {table} WHERE {matching(KEYS[table])}"
                row = database.execute(query, key_of(table, damaged)).fetchone()
                if row and row != damaged and is_intact(table, row):
                    return row, snapshot
        return None

    def damaged(self) -> list[Path]:
        """Returns the damaged files that were set aside. They cannot be edited, so they can only go whole."""
        return sorted(self._path.parent.glob(f"{self._path.name}.damaged-*"))

    def take_snapshot(self, now: datetime | None) -> None:
        """Replaces the older snapshot, so that a power cut meanwhile leaves the other. Raises if it is unsound."""
        _, older = self.snapshots()[-1]
        _delete(older)
        self._copy_to(older)
        # With its zone dropped, the time reads back the same in the machine's zone.
        taken = now.replace(tzinfo=None).timestamp() if now else 0
        os.utime(older, (taken, taken))

    def keep_before_restore(self) -> None:
        self._copy_to(self.before_restore)
        _edit(self.before_restore, lambda database: None, "rows")
        self.can_undo_restore = True

    def purge(self, erase: Change, depth: Depth) -> None:
        """Leaves no copy with what `erase` deletes. The older snapshot goes, which makes room on a full disk."""
        (commits, newer), (_, older) = self.snapshots()
        for path in (older, *self._path.parent.glob("*.partial")):
            _delete(path)
        try:
            if commits < 0:
                raise Damaged("it cannot be read")
            _edit(newer, erase, depth)
        except (*UNUSABLE, Refused):
            _delete(newer)
        try:
            if self.can_undo_restore:
                _edit(self.before_restore, erase, depth)
        except UNUSABLE as error:
            if not is_damage(error):
                raise
            self.drop_before_restore()  # no restore would take it
        for path in self.damaged() if depth == "damaged" else ():
            path.unlink()

    def drop_before_restore(self) -> None:
        self.can_undo_restore = False
        _delete(self.before_restore)

    def _copy_to(self, target: Path) -> None:
        """Copies the database. The copy gets its name only once it is whole and on the disk."""
        partial = self._partial
        try:
            _delete(partial)
            with closing(connect(self._path, "mode=ro")) as source:
                source.execute("PRAGMA cache_size = -128")
                source.execute("VACUUM INTO ?", (str(partial),))
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            with closing(connect(partial, "immutable=1")) as copy:
                copy.execute("PRAGMA cache_size = -128")
                check_whole(copy)
            Path(f"{target}-journal").unlink(missing_ok=True)
            partial.replace(target)
        finally:
            _delete(partial)


def _edit(path: Path, change: Change, depth: Depth) -> None:
    before = path.stat()
    with closing(connect(path, "mode=rw")) as database:
        migrate(database, format_of(database, path.name))
        make_writable(database)
        database.execute("BEGIN")
        change(database)
        drop_temporary_rows(database)
        database.execute("COMMIT")
        if depth != "rows":
            scrub(database)
    os.utime(path, (before.st_atime, before.st_mtime))


def name_of_snapshot(snapshot: Path) -> str:
    taken = snapshot.stat().st_mtime
    return f"snapshot of {datetime.fromtimestamp(taken):%Y-%m-%d %H:%M}" if taken else "latest snapshot"


def _commits_in(path: Path) -> int:
    if path.exists():
        with suppress(*UNUSABLE), closing(connect(path, "immutable=1")) as database:
            return commits_of(database)
    return -1


def _delete(path: Path) -> None:
    for suffix in ("-journal", ""):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
