"""The database file: its format, its migrations, and what to do with one that is damaged or too new."""

import itertools
import sqlite3
from pathlib import Path

from engine.values import Refused

FILE = "panicbox.db"
SCRATCH = ".scratch"
APPLICATION_ID = int.from_bytes(b"PBOX")
CHECKED_AT_START = 8 * 1024 * 1024
"""A larger file would slow the start, so its damage is found when that part is read."""

MIGRATIONS = [
    """
    CREATE TABLE notes (name TEXT PRIMARY KEY, body BLOB NOT NULL) WITHOUT ROWID;
    CREATE TABLE games (
        seq INTEGER PRIMARY KEY AUTOINCREMENT, id INTEGER NOT NULL UNIQUE, kind TEXT NOT NULL, class_id INTEGER,
        started TEXT NOT NULL, summary BLOB NOT NULL
    );
    CREATE INDEX games_of_class ON games (class_id, seq) WHERE class_id IS NOT NULL;
    CREATE TABLE setups (game INTEGER PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE, body BLOB NOT NULL);
    CREATE TABLE facts (
        game INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE, place INTEGER NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (game, place)
    ) WITHOUT ROWID;
    CREATE TABLE records (
        game INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE, kind TEXT NOT NULL, rank INTEGER NOT NULL,
        seat INTEGER NOT NULL, name TEXT NOT NULL, public_on TEXT, PRIMARY KEY (game, kind)
    ) WITHOUT ROWID;
    CREATE INDEX best_ever ON records (kind, rank);
    CREATE INDEX best_of_day ON records (public_on, kind, rank);
    CREATE TABLE classes (id INTEGER PRIMARY KEY, name TEXT NOT NULL, pupils BLOB NOT NULL);
    CREATE TABLE word_lists (id INTEGER PRIMARY KEY, name TEXT NOT NULL, size INTEGER NOT NULL, words BLOB NOT NULL);
    """,
]
"""Entry n turns format n into format n + 1. Append to it; never edit a released entry."""


class Damaged(sqlite3.DatabaseError):
    pass


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(path: Path, options: str = "mode=rwc") -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, timeout=1, isolation_level=None, check_same_thread=False)


def format_of(database: sqlite3.Connection, name: str) -> int:
    """0 for an empty file."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    ours = database.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if version > len(MIGRATIONS):
        raise Refused(
            f"{name} is from a newer release of panicbox (format {version}; this one reads up to {len(MIGRATIONS)})."
            " Upgrade panicbox to open it."
        )
    empty = database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] == 0
    if not (empty and version == 0) and not (ours and version > 0):
        raise Damaged("it is not a panicbox database")
    return version


def migrate(database: sqlite3.Connection, version: int) -> None:
    """Each step is one transaction, so a pulled plug leaves the old format or the new."""
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
        database.executescript(f"BEGIN IMMEDIATE; {script} {stamp} COMMIT;")


def open_database(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    database = connect(path)
    try:
        version = format_of(database, str(path))
        if path.stat().st_size <= CHECKED_AT_START:
            check_whole(database)
        for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            database.execute(f"PRAGMA {setting}")
        database.execute("PRAGMA cache_size = -128")
        migrate(database, version)
    except BaseException:
        database.close()
        raise
    return database


def check_whole(database: sqlite3.Connection) -> None:
    if (found := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise Damaged(" ".join(found.split()))


def set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.rename(f"{aside}{suffix}")
    return aside
