"""Each stored row ends in a seal: a checksum of the rest. SQLite checks its own structure, but not what rows say."""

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
"""Every table with seals, without its last column, `seal`. A table comes after those that it refers to."""
_TEXTS = ("name", "kind", "started", "public_on", "what")
_TEXT_PLACES = {
    table: [n for n, column in enumerate(columns) if column in _TEXTS] for table, columns in COLUMNS.items()
}
KEYS = {table: columns[:2] if table in ("facts", "records") else columns[:1] for table, columns in COLUMNS.items()}


def checksum_of(*values: object) -> int:
    return zlib.crc32(b"\0".join([value if isinstance(value, bytes) else str(value).encode() for value in values]))


def unsealed(table: str, row: Row) -> Row:
    return row[: len(COLUMNS[table])]


def is_intact(table: str, row: Row) -> bool:
    """A row with no seal is from format 1, or was edited with another program, and is taken on trust."""
    seal = row[len(COLUMNS[table]) :]
    # One bit turns text into bytes, which have the same checksum.
    for place in _TEXT_PLACES[table]:
        if isinstance(row[place], bytes):
            return False
    return seal in ((), (None,)) or seal[0] == checksum_of(*unsealed(table, row))


def key_of(table: str, row: Row) -> Row:
    return row[: len(KEYS[table])]


def matching(columns: Sequence[str], source: str = "") -> str:
    """SQL that compares these columns with parameters, or with those of a trigger's row."""
    return " AND ".join(f"{column} = {f'{source}.{column}' if source else '?'}" for column in columns)


def insert(database: sqlite3.Connection, table: str, *rows: Row, conflict: str = "REPLACE") -> None:
    columns = COLUMNS[table]
    statement = f"INSERT OR {conflict} INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    database.executemany(statement, rows)


def seal_writes(database: sqlite3.Connection) -> None:
    """From now on, whatever this connection writes is sealed."""
    for table, columns in COLUMNS.items():
        sealing = f"UPDATE {table} SET seal = checksum_of({', '.join(columns)}) WHERE {matching(KEYS[table], 'new')}"
        for name, event in (("added", "INSERT"), ("changed", "UPDATE OF seal")):
            database.execute(
                f"CREATE TEMP TRIGGER IF NOT EXISTS {table}_{name} AFTER {event} ON main.{table}"
                f" WHEN new.seal IS NULL BEGIN {sealing}; END"
            )
