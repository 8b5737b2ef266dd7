"""The one connection that writes, and what it does on finding the database damaged or behind."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from appliance.storage.checksums import insert
from appliance.storage.commits import CommitsFile, Uncounted, commits_of, set_commits
from appliance.storage.copies import Copies
from appliance.storage.database import Change, apply, new_id, open_database, set_aside
from appliance.storage.salvage import salvage

log = logging.getLogger(__name__)


class Writer:
    """The connection that writes, opened when it is first needed.

    `notices` tell of damage until the host has read them. `resets` counts the times that it has started afresh, and
    `others_wrote` the times that it has found a write by another program.
    """

    def __init__(self, path: Path, copies: Copies) -> None:
        self.notices: list[str] = []
        self.resets = self.others_wrote = 0
        self._path, self._copies = path, copies
        self._commits_file = CommitsFile(path)
        self._database: sqlite3.Connection | None = None
        self._data_version: int | None = None

    @property
    def database(self) -> sqlite3.Connection:
        if self._database is None:
            self._open()
        assert self._database is not None
        return self._database

    def commit(self, changes: Sequence[Change]) -> None:
        database = self.database
        before = database.total_changes
        database.execute("BEGIN IMMEDIATE")
        self._look_for_others(database)
        apply(database, changes)
        if database.total_changes == before or all(isinstance(change, Uncounted) for change in changes):
            database.execute("COMMIT")
            return
        set_commits(database, count := commits_of(database) + 1)
        database.execute("COMMIT")
        self._commits_file.write(count)

    def checkpoint(self, patience_ms: int = 1000) -> bool:
        """Moves the log into the database, and empties it. Returns False if a reader was in the way for so long."""
        database = self.database
        (usual,) = database.execute("PRAGMA busy_timeout").fetchone()
        database.execute(f"PRAGMA busy_timeout = {patience_ms}")
        try:
            return not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            database.execute(f"PRAGMA busy_timeout = {usual}")

    def replace_with(self, source: sqlite3.Connection) -> None:
        (page_bytes,) = self.database.execute("PRAGMA page_size").fetchone()
        if source.execute("PRAGMA page_size").fetchone() != (page_bytes,):  # SQLite would refuse to copy it
            source.executescript(f"PRAGMA journal_mode = DELETE; PRAGMA page_size = {page_bytes}; VACUUM")
        set_commits(source, count := commits_of(self.database) + 1)
        source.backup(self.database)
        self.checkpoint()
        self._commits_file.write(count)
        self.disconnect()
        self.notices = []
        self._open()

    def start_afresh(self, cause: object) -> None:
        """Sets the damaged file aside, and starts another with what can be saved of it."""
        self.disconnect()
        aside = set_aside(self._path)
        log.warning("The database was damaged: %s", cause)
        self._salvage(aside, f"The database was damaged, and is kept as {aside.name}.")

    def disconnect(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.close()
        self._database = self._data_version = None

    def _open(self) -> None:
        expected = self._commits_file.read()
        self._database = database = open_database(self._path)
        found = commits_of(database)
        stored = [what for (what,) in database.execute("SELECT what FROM damage") if what and isinstance(what, str)]
        self.notices = list(dict.fromkeys([*stored, *self.notices]))
        if expected and not found and _has_no_rows(database):
            self._salvage(self._unfinished_salvage(), "The database was missing or empty.")
        elif 0 < found < expected:
            what = (
                f"The database's log was damaged, and the last {expected - found} writes were lost: the latest game, or"
                " the latest edit, may have gone back to an earlier point."
            )
            self._commit_notice(what, expected)

    def _unfinished_salvage(self) -> Path | None:
        """Returns the last file set aside, since a power cut or a full disk may have kept it from being salvaged."""
        asides = [path for path in self._copies.damaged() if path.name[-1].isdigit()]
        return max(asides, key=lambda path: int(path.name.rpartition("-")[2]), default=None)

    def _salvage(self, damaged: Path | None, cause: str) -> None:
        self._commits_file.write(expected := max(1, self._commits_file.read()))  # so that it is tried again if it fails
        self._database = database = self._database or open_database(self._path)
        snapshots = [(count, path) for count, path in self._copies.snapshots() if count >= 0]
        database.execute("PRAGMA foreign_keys = OFF")
        database.execute("BEGIN IMMEDIATE")
        account = salvage(database, damaged, [path for _, path in snapshots])
        self._commit_notice(f"{cause} {account}", max([expected, *(count for count, _ in snapshots)]))
        database.execute("PRAGMA foreign_keys = ON")
        self.resets += 1

    def _commit_notice(self, what: str, commits: int) -> None:
        """Commits a notice, with whatever transaction is open."""
        database = self.database
        if not database.in_transaction:
            database.execute("BEGIN IMMEDIATE")
        insert(database, "damage", (new_id(), what, None))
        set_commits(database, commits + 1)
        database.execute("COMMIT")
        self._commits_file.write(commits + 1)
        self.notices = [*self.notices, what]

    def _look_for_others(self, database: sqlite3.Connection) -> None:
        before, self._data_version = self._data_version, database.execute("PRAGMA data_version").fetchone()[0]
        self.others_wrote += before not in (None, self._data_version)


def _has_no_rows(database: sqlite3.Connection) -> bool:
    """Says whether a database is empty, unlike one of format 1, which also counts no commits."""
    tables = ("notes", "classes", "word_lists", "games")
    return not any(database.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() for table in tables)
