"""The database file: its format, its migrations, and what to do with one that is damaged or too new."""

import itertools
import logging
import secrets
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import TypeAlias

from appliance.storage.checksums import checksum_of, checksum_writes
from engine.values import Refused

Change: TypeAlias = Callable[[sqlite3.Connection], object]
"""A write, which runs inside a transaction. It may run again, also on a copy that has it, and must come to the same."""

log = logging.getLogger(__name__)
FILE = "panicbox.db"
SCRATCH = ".scratch"
APPLICATION_ID = int.from_bytes(b"PBOX")
_SCHEMA = "SELECT type, name, tbl_name, sql FROM sqlite_master"
_PAGE_BYTES = 1024
"""A new database has small pages to spare the card, since each commit writes whole ones for a few short rows."""
CHECKED_AT_START = 8 * 1024 * 1024
"""The largest file that is checked at the start. Damage to a larger one is found when that part is read."""


def _add_checksums(table: str, columns: str, same_row: str) -> str:
    """Returns the SQL by which format 2 adds checksums to a table.

    An edit clears a row's checksum, so that one made with another program is not taken for damage. Old rows get none,
    since that would vouch for whatever has already happened to them.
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
    + _add_checksums("notes", "name, body", "name = new.name")
    + _add_checksums("classes", "id, name, pupils", "id = new.id")
    + _add_checksums("word_lists", "id, name, size, words", "id = new.id")
    + _add_checksums("games", "seq, id, kind, class_id, started, summary", "seq = new.seq")
    + _add_checksums("setups", "game, body", "game = new.game")
    + _add_checksums("facts", "game, place, body", "game = new.game AND place = new.place")
    + _add_checksums("records", "game, kind, rank, seat, name, public_on", "game = new.game AND kind = new.kind")
    + _add_checksums("damage", "id, what, body", "id = new.id"),
    "/* Format 3 changes no table. Its lists may have clues, which an older release would take for damage. */",
    """
    CREATE TABLE receipts (key TEXT NOT NULL, reply BLOB);
    /* The day's records may be pupils', which are no longer shown to everybody. */
    UPDATE records SET public_on = NULL
    WHERE public_on = (SELECT max(public_on) FROM records) AND EXISTS (SELECT 1 FROM classes);
    """,
]
"""Entry n turns format n into format n + 1. Append to it; never edit a released entry."""


def new_id() -> int:
    """Returns an id without asking the database, which may be out of reach. It fits in a JavaScript number."""
    return secrets.randbits(52) + 1


class Damaged(sqlite3.DatabaseError):
    pass


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if isinstance(error, Damaged | UnicodeDecodeError) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return True
    return "unsupported file format" in str(error)


def connect(path: Path, options: str = "mode=rwc") -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return _with_checksums(sqlite3.connect(uri, uri=True, timeout=1, isolation_level=None, check_same_thread=False))


def in_memory() -> sqlite3.Connection:
    return _with_checksums(sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False))


def _with_checksums(database: sqlite3.Connection) -> sqlite3.Connection:
    database.create_function("checksum_of", -1, checksum_of, deterministic=True)
    database.text_factory = lambda data: data.decode(errors="replace")  # damaged text then fails its checksum
    return database


def make_writable(database: sqlite3.Connection) -> None:
    """Sets up a connection for writing. The database must be of today's format."""
    for setting in ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
        database.execute(f"PRAGMA {setting}")
    checksum_writes(database)


def format_of(database: sqlite3.Connection, name: str) -> int:
    """Returns a database's format, or 0 if it is empty. Raises if it is too new, or is not ours."""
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
    """Brings a database to today's format. Each step is one transaction, so a pulled plug leaves no half of one."""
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


def apply(database: sqlite3.Connection, changes: Iterable[Change]) -> None:
    """Makes each change in turn. One that fails for its own reasons is skipped, so that it cannot block the rest."""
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


def drop_temporary_rows(database: sqlite3.Connection) -> None:
    """Takes the room, the league and the receipts out of a copy. They hold names, and no restore needs them."""
    database.execute("DELETE FROM notes WHERE name IN ('room', 'league')")
    database.execute("DELETE FROM receipts")


def scrub(database: sqlite3.Connection) -> None:
    """Writes the file afresh. `secure_delete` misses the old place of a row that has moved within its page."""
    try:
        database.execute("VACUUM")
    except sqlite3.OperationalError as error:  # the deletion itself stands, and may be what makes room
        log.warning("Scraps of deleted rows may remain until the next deletion: %s", error)


def check_whole(database: sqlite3.Connection) -> None:
    if (found := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise Damaged(" ".join(found.split()))


def check_tables(database: sqlite3.Connection, version: int, and_no_others: bool = False) -> None:
    """Compares the tables' definitions with the format's, since SQLite may find no fault with a changed letter."""
    with closing(in_memory()) as model:
        for script in MIGRATIONS[:version]:
            model.executescript(script)
        expected, found = set(model.execute(_SCHEMA)), set(database.execute(_SCHEMA))
    if expected - found or (and_no_others and found - expected):
        raise Damaged("its tables are not those of panicbox")


def set_aside(path: Path) -> Path:
    """Renames a damaged database and its log, and returns the new path."""
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.rename(f"{aside}{suffix}")
    return aside
