"""Reads rows so that a damaged one is never shown: it is set aside and named, and the rest carry on."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec

from appliance.storage.checksums import KEYS, Row, checked, insert, key_of, matching
from appliance.storage.copies import name_of_snapshot
from appliance.storage.database import Change, new_id
from appliance.storage.store import Store

T = TypeVar("T")
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, AssertionError, msgspec.MsgspecError)
"""The errors that decoding a damaged row can raise."""
_MENDED = ("classes", "word_lists")
"""The tables whose damaged rows come back from a snapshot. Not `notes`, where that could bring back a removed phone."""
_VALUE_NAMES = {
    "preferences": "The saved settings",
    "room": "The list of phones",
    "table": "Which game was being played",
}


def read_rows(store: Store, table: str, rest: str, values: Sequence[object], make: Callable[..., T]) -> list[T]:
    """Returns what `make` makes of each row's columns. `rest` is the query's WHERE, ORDER BY and LIMIT."""
    made = []
    for row in store.read(f"SELECT * FROM {table} {rest}", values):
        try:
            made.append(make(*checked(table, row)))
        except UNREADABLE:
            _, earlier = mend(store, table, row)
            if earlier:
                with suppress(*UNREADABLE):
                    made.append(make(*checked(table, earlier)))
    return made


def mend(store: Store, table: str, row: Row) -> tuple[Change, Row | None]:
    """Sets a damaged row aside, and tells the host. A class or a word list comes back from a snapshot.

    Returns the change that it has handed to the store, and the row that takes the damaged one's place, if any.
    """
    if table not in _MENDED or not (found := store.copies.earlier_row(table, row)):
        what, set_aside = setting_aside(table, row)
        store.report_damage(what, set_aside)
        return set_aside, None
    earlier, snapshot = found
    what = f"{_name_of(table, earlier)} was damaged. It is back as it was in the box's {name_of_snapshot(snapshot)}."
    _, set_aside = setting_aside(table, row, what)

    def change(database: sqlite3.Connection) -> None:
        if database.execute(f"SELECT * FROM {table} WHERE id = ?", row[:1]).fetchone() == row:
            set_aside(database)
            insert(database, table, checked(table, earlier))

    store.report_damage(what, change)
    return change, earlier


def setting_aside(table: str, row: Row, what: str = "") -> tuple[str, Change]:
    """Returns a notice for the host, and the change that moves a row, or all of a game, to the table `damage`."""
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


def _name_of(table: str, row: Row) -> str:
    """Names a row for a notice. It never gives a player's name, since a notice outlives a deleted pupil."""
    match table:
        case "classes":
            return f'The class "{str(row[1])[:80]}"'
        case "word_lists":
            return f'The word list "{str(row[1])[:80]}"'
        case "games":
            return f"Game number {row[0]}" + (f", of {str(row[4])[:16]}," if row[4] else "")
        case "notes":
            return _VALUE_NAMES.get(row[0], "A saved setting")
        case _:
            return "A record"
