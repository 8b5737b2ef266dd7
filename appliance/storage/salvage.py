"""Fills a new database with what can be read of a damaged one, and with the latest snapshot where that fails."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from appliance.storage.checksums import COLUMNS, KEYS, Row, insert, is_intact
from appliance.storage.copies import UNUSABLE, name_of_snapshot
from appliance.storage.database import SCRATCH, connect

_PARTS = {
    "notes": "settings",
    "classes": "classes",
    "word_lists": "word lists",
    "games": "games",
    "setups": "games",
    "facts": "games",
    "records": "records",
    "damage": "notices",
}
_COUNTED = {"classes": "class", "word_lists": "word list", "games": "game"}


def salvage(fresh: sqlite3.Connection, damaged: Path | None, snapshots: Sequence[Path]) -> str:
    """Fills `fresh`, and returns what to tell the host. A table that is read whole takes nothing from a snapshot."""
    with _opened_copy(damaged) as source:
        unread = [table for table in COLUMNS if not (source and _copy_table(source, fresh, table))]
    used = None
    for snapshot in snapshots if unread else ():
        with suppress(*UNUSABLE), closing(connect(snapshot, "immutable=1")) as source:
            whole = [_copy_table(source, fresh, table) for table in unread]
            used = used or (snapshot if any(whole) else None)
            if all(whole):
                break
    for table in ("setups", "facts", "records"):
        fresh.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
    return _account(fresh, unread, used)


@contextmanager
def _opened_copy(damaged: Path | None) -> Iterator[sqlite3.Connection | None]:
    """Opens a copy, since opening replays the log. SQLite is told to read on past what is wrong in the header."""
    if damaged is None:
        yield None
        return
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=damaged.parent) as folder:
        for suffix in ("", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{damaged}{suffix}", Path(folder, f"copy{suffix}"))
        with closing(connect(Path(folder, "copy"))) as source:
            with suppress(*UNUSABLE):
                source.execute("PRAGMA writable_schema = ON")
            yield source


def _copy_table(source: sqlite3.Connection, fresh: sqlite3.Connection, table: str) -> bool:
    """Copies a table, and says whether all of it could be read. If not, it is read from both ends."""
    whole = True
    for direction in ("ASC", "DESC"):
        order = ", ".join(f"{column} {direction}" for column in KEYS[table])
        try:
            for row in source.execute(f"SELECT * FROM {table} NOT INDEXED ORDER BY {order}"):
                whole &= _keep(fresh, table, row)
            return whole and direction == "ASC" and _is_sound(source, table)
        except UNUSABLE:
            continue
    return False


def _keep(fresh: sqlite3.Connection, table: str, row: Row) -> bool:
    if len(row) < len(COLUMNS[table]) or not is_intact(table, row):
        return False
    insert(fresh, table, row[: len(COLUMNS[table])], conflict="IGNORE")
    return True


def _is_sound(source: sqlite3.Connection, table: str) -> bool:
    """Checks a table's pages, because a scan can pass over rows that a damaged page no longer lists."""
    return bool(source.execute(f"PRAGMA quick_check({table})").fetchone()[0] == "ok")


def _counted(fresh: sqlite3.Connection, table: str) -> str:
    (count,) = fresh.execute(f"SELECT count(*) FROM {table}").fetchone()
    return f"{count} {_COUNTED[table] if count == 1 else _PARTS[table]}"


def _account(fresh: sqlite3.Connection, unread: list[str], snapshot: Path | None) -> str:
    if not unread:
        return "Everything in it could be read, and nothing was lost."
    parts = ", ".join(dict.fromkeys(_PARTS[table] for table in unread if table != "damage")) or "notices"
    left = "The box now has {}, {} and {}.".format(*(_counted(fresh, table) for table in _COUNTED))
    if snapshot is None:
        return f"Some or all of its {parts} could not be read, and are lost unless you restore a backup. {left}"
    return (
        f"Some or all of its {parts} could not be read. Those come from the box's own {name_of_snapshot(snapshot)},"
        f" so later changes to them are lost. {left}"
    )
