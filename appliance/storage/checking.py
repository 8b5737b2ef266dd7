"""Goes through a whole database for rows that cannot be read."""

import sqlite3
from collections.abc import Callable, Iterator

import msgspec

from appliance.storage.checksums import Row
from appliance.storage.classes import class_of
from appliance.storage.games import game_from, listed_of
from appliance.storage.lists import list_of
from appliance.storage.rows import UNREADABLE, made_of

_MAKERS: dict[str, Callable[..., object]] = {
    "notes": lambda name, body: msgspec.json.decode(body),
    "classes": class_of,
    "word_lists": list_of,
    "games": listed_of,
    "records": lambda *columns: None,
}


def unreadable_rows(database: sqlite3.Connection) -> Iterator[tuple[str, Row]]:
    """Each with its table. Journals are left to `unreadable_games`, which takes far longer."""
    for table, make in _MAKERS.items():
        for row in database.execute(f"SELECT * FROM {table}"):
            try:
                made_of(table, row, make)
            except UNREADABLE:
                yield table, row


def unreadable_games(database: sqlite3.Connection) -> Iterator[tuple[Row, Exception]]:
    for row in database.execute("SELECT * FROM games"):
        setups = database.execute("SELECT * FROM setups WHERE game = ?", (row[1],)).fetchall()
        facts = database.execute("SELECT * FROM facts WHERE game = ? ORDER BY place", (row[1],)).fetchall()
        try:
            game_from(made_of("games", row, listed_of), setups, facts)
        except UNREADABLE as error:
            yield row, error


def all_unreadable(database: sqlite3.Connection) -> list[tuple[str, Row]]:
    return [*unreadable_rows(database), *(("games", row) for row, _ in unreadable_games(database))]
