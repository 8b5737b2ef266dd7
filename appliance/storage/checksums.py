"""Gives each stored row a checksum, because SQLite checks its own structure but not what rows say."""

import sqlite3
import zlib
from collections.abc import Sequence
from typing import Any, TypeAlias

Row: TypeAlias = tuple[Any, ...]

COLUMNS = {
    "notes": ("name", "body"),
    "classes": ("id", "name", "pupils"),
    "word_lists": ("id", "name", "size", "words"),
    "games": ("seq", "id", "kind", "class_id", "started", "summary"),
    "setups": ("game", "body"),
    "facts": ("game", "place", "body"),
    "records": ("game", "kind", "rank", "seat", "name", "public_on"),
    "damage": ("id", "what", "body"),
}
"""The tables that have checksums, without the last column, `seal`, which holds it. Each follows those it refers to."""
_TEXTS = ("name", "kind", "started", "public_on", "what")
_TEXT_PLACES = {
    table: [n for n, column in enumerate(columns) if column in _TEXTS] for table, columns in COLUMNS.items()
}
KEYS = {table: columns[:2] if table in ("facts", "records") else columns[:1] for table, columns in COLUMNS.items()}


def checksum_of(*values: object) -> int:
    return zlib.crc32(b"\0".join([value if isinstance(value, bytes) else str(value).encode() for value in values]))


def is_intact(table: str, row: Row) -> bool:
    """Checks a row. One with no checksum is from format 1, or was edited with another program, and is trusted."""
    width = len(COLUMNS[table])
    # One bit turns text into bytes, which have the same checksum.
    for place in _TEXT_PLACES[table]:
        if isinstance(row[place], bytes):
            return False
    return row[width:] in ((), (None,)) or row[width] == checksum_of(*row[:width])


def checked(table: str, row: Row) -> Row:
    """Returns a row without its checksum, or raises `ValueError` if it is damaged."""
    if not is_intact(table, row):
        raise ValueError("a row of it is not as it was written")
    return row[: len(COLUMNS[table])]


def key_of(table: str, row: Row) -> Row:
    return row[: len(KEYS[table])]


def matching(columns: Sequence[str], source: str = "") -> str:
    """Returns SQL that compares these columns with parameters, or with those of a trigger's row."""
    return " AND ".join(f"{column} = {f'{source}.{column}' if source else '?'}" for column in columns)


def insert(database: sqlite3.Connection, table: str, *rows: Row, conflict: str = "REPLACE") -> None:
    columns = COLUMNS[table]
    statement = f"INSERT OR {conflict} INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    database.executemany(statement, rows)


def checksum_writes(database: sqlite3.Connection) -> None:
    """Makes this connection add a checksum to each row that it writes."""
    for table, columns in COLUMNS.items():
        update = f"UPDATE {table} SET seal = checksum_of({', '.join(columns)}) WHERE {matching(KEYS[table], 'new')}"
        for name, event in (("added", "INSERT"), ("changed", "UPDATE OF seal")):
            database.execute(
                f"CREATE TEMP TRIGGER IF NOT EXISTS {table}_{name} AFTER {event} ON main.{table}"
                f" WHEN new.seal IS NULL BEGIN {update}; END"
            )
