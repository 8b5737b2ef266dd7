"""Reads rows so that a damaged one is never shown: it is set aside and named, and the rest carry on."""

import sqlite3
from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec

from appliance.storage.seals import KEYS, Row, insert, is_intact, key_of, matching, unsealed
from appliance.storage.store import Change, Store
from appliance.storage.writer import new_id

T = TypeVar("T")
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, AssertionError, msgspec.MsgspecError)
"""What making a value of a damaged row can raise."""
_NOTES = {"preferences": "The saved settings", "room": "The list of phones", "table": "Which game was on the table"}


def read_rows(store: Store, table: str, rest: str, values: Sequence[object], make: Callable[..., T]) -> list[T]:
    """Gives `make` the columns of each row. `rest` is the query's WHERE, ORDER BY and LIMIT."""
    made = []
    for row in store.read(f"SELECT * FROM {table} {rest}", values):
        try:
            made.append(made_of(table, row, make))
        except UNREADABLE:
            store.tell(*setting_aside(table, row))
    return made


def made_of(table: str, row: Row, make: Callable[..., T]) -> T:
    if not is_intact(table, row):
        raise ValueError("a row of it is not as it was written")
    return make(*unsealed(table, row))


def setting_aside(table: str, row: Row) -> tuple[str, Change]:
    """What to tell the host, and the change that moves the row to the table `damage`. A game takes all its rows."""
    what, damage_id = f"{_name_of(table, row)} was damaged, and has been set aside; a backup may have it.", new_id()
    key = key_of(table, row)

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
    """Never with a player's name, since a notice outlives a deleted pupil."""
    match table:
        case "classes":
            return f'The class "{str(row[1])[:80]}"'
        case "word_lists":
            return f'The word list "{str(row[1])[:80]}"'
        case "games":
            return f"The game of {str(row[4])[:16]} (number {row[0]})"
        case "notes":
            return _NOTES.get(row[0], "A saved setting")
        case _:
            return "A record"
