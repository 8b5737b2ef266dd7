"""Reads rows so that a damaged one is never shown: it is set aside and named, and the rest carry on."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec

from appliance.storage.checksums import KEYS, Row, insert, is_intact, key_of, matching, unsealed
from appliance.storage.copies import name_of_snapshot
from appliance.storage.store import Change, Store
from appliance.storage.writer import new_id

T = TypeVar("T")
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, AssertionError, msgspec.MsgspecError)
"""What making a value of a damaged row can raise."""
_MENDED = ("classes", "word_lists")
"""Not notes, where an earlier one could bring back a phone that has been removed."""
_NOTES = {"preferences": "The saved settings", "room": "The list of phones", "table": "Which game was on the table"}


def read_rows(store: Store, table: str, rest: str, values: Sequence[object], make: Callable[..., T]) -> list[T]:
    """Gives `make` the columns of each row. `rest` is the query's WHERE, ORDER BY and LIMIT."""
    made = []
    for row in store.read(f"SELECT * FROM {table} {rest}", values):
        try:
            made.append(made_of(table, row, make))
        except UNREADABLE:
            if earlier := mend(store, table, row):
                with suppress(*UNREADABLE):
                    made.append(made_of(table, earlier, make))
    return made


def mend(store: Store, table: str, row: Row) -> Row | None:
    """Sets a damaged row aside. A class or a word list comes back from a snapshot, and that row is returned."""
    what, change, earlier = mending(store, table, row)
    store.tell(what, change)
    return earlier


def mending(store: Store, table: str, row: Row) -> tuple[str, Change, Row | None]:
    """Gives what to tell the host of a damaged row, the change that mends it, and the row that takes its place."""
    if table not in _MENDED or not (found := store.copies.earlier_row(table, row)):
        return *setting_aside(table, row), None
    earlier, snapshot = found
    what = f"{_name_of(table, earlier)} was damaged. It is back as it was in the box's {name_of_snapshot(snapshot)}."
    _, set_aside = setting_aside(table, row, what)

    def change(database: sqlite3.Connection) -> None:
        if database.execute(f"SELECT * FROM {table} WHERE id = ?", row[:1]).fetchone() == row:
            set_aside(database)
            insert(database, table, unsealed(table, earlier))

    return what, change, earlier


def made_of(table: str, row: Row, make: Callable[..., T]) -> T:
    if not is_intact(table, row):
        raise ValueError("a row of it is not as it was written")
    return make(*unsealed(table, row))


def setting_aside(table: str, row: Row, what: str = "") -> tuple[str, Change]:
    """What to tell the host, and the change that moves the row to the table `damage`. A game takes all its rows."""
    what = what or f"{_name_of(table, row)} was damaged, and has been set aside; a backup may have it."
    damage_id, key = new_id(), key_of(table, row)

    def change(database: sqlite3.Connection) -> None:
        kept = {table: database.execute(f"SELECT * FROM {table} WHERE {matching(KEYS[table])}", key).fetchall()}
        if not kept[table]:
            return
        for part in ("setups", "facts") if table == "games" else ():
            kept[part] = database.execute(f"SELECT * FROM {part} WHERE game = ?", (row[1],)).fetchall()
        insert(database, "damage", (damage_id, what, msgspec.msgpack.encode(kept)))
        database.execute(f"DELETE FROM {table} WHERE {matching(KEYS[table])}", key)

    return what, change


def has_set_aside(store: Store) -> bool:
    return bool(store.read("SELECT 1 FROM damage WHERE body IS NOT NULL"))


def empty_set_aside(database: sqlite3.Connection) -> None:
    """Deletes what has been set aside, and keeps the notices."""
    database.execute("UPDATE damage SET body = NULL WHERE body IS NOT NULL")


def _name_of(table: str, row: Row) -> str:
    """Never with a player's name, since a notice outlives a deleted pupil."""
    match table:
        case "classes":
            return f'The class "{str(row[1])[:80]}"'
        case "word_lists":
            return f'The word list "{str(row[1])[:80]}"'
        case "games":
            return f"Game number {row[0]}" + (f", of {str(row[4])[:16]}," if row[4] else "")
        case "notes":
            return _NOTES.get(row[0], "A saved setting")
        case _:
            return "A record"
