"""The database file: its format, its migrations, and what to do with one that is damaged or too new."""

import itertools
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from appliance.storage.checksums import checksum_of, seal_writes
from engine.values import Refused

FILE = "panicbox.db"
SCRATCH = ".scratch"
APPLICATION_ID = int.from_bytes(b"PBOX")
_SCHEMA = "SELECT type, name, tbl_name, sql FROM sqlite_master"
_PAGE_BYTES = 1024
"""Of a new database. Each commit writes whole pages for a few short rows, so small ones spare the card."""
CHECKED_AT_START = 8 * 1024 * 1024
"""A larger file would slow the start, so its damage is found when that part is read."""


def _add_seals(table: str, columns: str, same_row: str) -> str:
    """Part of format 2. An edit takes a row's seal off, so that one made with another program is not taken for damage.

    Old rows get none: sealing them would vouch for whatever has already happened to them.
    """
    return f"""
    ALTER TABLE {table} ADD seal INTEGER;
    CREATE TRIGGER {table}_edited AFTER UPDATE OF {columns} ON {table}
    BEGIN UPDATE {table} SET seal = NULL WHERE {same_row}; END;
    """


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
    """
    CREATE TABLE damage (id INTEGER PRIMARY KEY, what TEXT NOT NULL, body BLOB);
    CREATE TABLE commits (count INTEGER NOT NULL);
    INSERT INTO commits VALUES (0);
    """
    + _add_seals("notes", "name, body", "name = new.name")
    + _add_seals("classes", "id, name, pupils", "id = new.id")
    + _add_seals("word_lists", "id, name, size, words", "id = new.id")
    + _add_seals("games", "seq, id, kind, class_id, started, summary", "seq = new.seq")
    + _add_seals("setups", "game, body", "game = new.game")
    + _add_seals("facts", "game, place, body", "game = new.game AND place = new.place")
    + _add_seals("records", "game, kind, rank, seat, name, public_on", "game = new.game AND kind = new.kind")
    + _add_seals("damage", "id, what, body", "id = new.id"),
    "/* Format 3 changes no table. Its lists may have clues, which an older release would take for damage. */",
    """
    CREATE TABLE receipts (key TEXT NOT NULL, reply BLOB);
    /* The day's records may be pupils', which are no longer shown to everybody. */
    UPDATE records SET public_on = NULL
    WHERE public_on = (SELECT max(public_on) FROM records) AND EXISTS (SELECT 1 FROM classes);
    """,
]
"""Entry n turns format n into format n + 1. Append to it; never edit a released entry."""


class Damaged(sqlite3.DatabaseError):
    pass


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if isinstance(error, Damaged | UnicodeDecodeError) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return True
    return "unsupported file format" in str(error)


def connect(path: Path, options: str = "mode=rwc") -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return _with_seals(sqlite3.connect(uri, uri=True, timeout=1, isolation_level=None, check_same_thread=False))


def in_memory() -> sqlite3.Connection:
    return _with_seals(sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False))


def _with_seals(database: sqlite3.Connection) -> sqlite3.Connection:
    database.create_function("checksum_of", -1, checksum_of, deterministic=True)
    database.text_factory = lambda data: data.decode(errors="replace")  # damaged text then fails its seal
    return database


def make_writable(database: sqlite3.Connection) -> None:
    """For a database of today's format."""
    for setting in ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
        database.execute(f"PRAGMA {setting}")
    seal_writes(database)


def format_of(database: sqlite3.Connection, name: str) -> int:
    """0 for an empty file."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    ours = database.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if version > len(MIGRATIONS) and ours:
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
        database.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
        version = format_of(database, str(path))
        check_tables(database, version)
        if path.stat().st_size <= CHECKED_AT_START:
            check_whole(database)
        for setting in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "cache_size = -128"):
            database.execute(f"PRAGMA {setting}")
        migrate(database, version)
        make_writable(database)
    except BaseException:
        database.close()
        raise
    return database


def drop_passing_rows(database: sqlite3.Connection) -> None:
    """Takes the room, the league and the receipts out of a copy. They hold names, and no restore needs them."""
    database.execute("DELETE FROM notes WHERE name IN ('room', 'league')")
    database.execute("DELETE FROM receipts")


def scrub(database: sqlite3.Connection) -> None:
    """Writes the file afresh. `secure_delete` misses the old place of a row that has moved within its page."""
    try:
        database.execute("VACUUM")
    except sqlite3.OperationalError as error:  # the deletion itself stands, and may be what makes room
        logging.getLogger(__name__).warning("Scraps of deleted rows may remain until the next deletion: %s", error)


def check_whole(database: sqlite3.Connection) -> None:
    if (found := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise Damaged(" ".join(found.split()))


def check_tables(database: sqlite3.Connection, version: int, and_no_others: bool = False) -> None:
    """A changed letter in a table's definition can leave a file that SQLite finds whole."""
    with closing(in_memory()) as model:
        for script in MIGRATIONS[:version]:
            model.executescript(script)
        expected, found = set(model.execute(_SCHEMA)), set(database.execute(_SCHEMA))
    if expected - found or (and_no_others and found - expected):
        raise Damaged("its tables are not those of panicbox")


def set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.rename(f"{aside}{suffix}")
    return aside
