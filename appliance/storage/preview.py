"""The database as it will be once the writes that are waiting for the disk have reached it."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from appliance.storage.checksums import COLUMNS
from appliance.storage.database import in_memory, is_damage, make_writable, migrate

Change: TypeAlias = Callable[[sqlite3.Connection], object]
"""It runs inside a transaction, and may run again, also on a copy that has it already: it must come to the same."""
log = logging.getLogger(__name__)


def apply(database: sqlite3.Connection, changes: Iterable[Change]) -> None:
    """A change that fails for its own reasons must not block all that come after it."""
    for change in changes:
        database.execute("SAVEPOINT change")
        try:
            change(database)
        except Exception as error:
            if is_damage(error) or isinstance(error, sqlite3.OperationalError | OSError):
                raise
            # Such as the rest of a game that has been deleted.
            log.warning("A change could not be stored", exc_info=True)
            database.execute("ROLLBACK TO change")
        database.execute("RELEASE change")


class Preview:
    """It is in memory, and has every table but the journals, of which it has only the waiting part."""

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

    def catch_up(self, waiting: Sequence[Change]) -> None:
        apply(self._database, waiting[self._applied :])
        self._applied = len(waiting)

    def read(self, query: str, values: Sequence[object]) -> list[Any]:
        return self._database.execute(query, values).fetchall()
