"""Makes a backup, which is the database as one file, and checks a backup or a database row by row."""

import io
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

import msgspec

from appliance.storage.checksums import Row, checked
from appliance.storage.classes import class_of
from appliance.storage.copies import UNUSABLE
from appliance.storage.database import (
    SCRATCH,
    Damaged,
    apply,
    check_tables,
    check_whole,
    connect,
    drop_temporary_rows,
    format_of,
    in_memory,
    is_damage,
    make_writable,
    migrate,
)
from appliance.storage.games import game_from, listed_of
from appliance.storage.lists import list_of
from appliance.storage.rows import UNREADABLE, mend, setting_aside
from appliance.storage.store import Store, Unreadable
from engine.values import Refused

LARGEST_IN_MEMORY = 64 * 1024 * 1024
"""With no disk to make it on, a backup up to this size is made in memory."""
_DECODERS: dict[str, Callable[..., object]] = {
    "notes": lambda name, body: msgspec.json.decode(body),
    "classes": class_of,
    "word_lists": list_of,
    "games": listed_of,
    "records": lambda *columns: None,
}


class PartlyDamaged(Refused):
    """A backup of which all but some games can be restored."""

    code = "partly-damaged"


@contextmanager
def _scratch_file(store: Store) -> Iterator[Path]:
    # Beside the database where possible, because a Pi's /tmp may be its memory.
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=None if store.fault else store.path.parent) as folder:
        yield Path(folder) / "backup.db"


def make_backup(store: Store) -> IO[bytes]:
    """Returns a backup with the writes that still wait for the disk, and with any damage mended or set aside."""
    resets = store.resets
    try:
        fits = not store.path.exists() or store.path.stat().st_size <= LARGEST_IN_MEMORY
        return _made_in_memory(store) if store.fault and fits else _made_on_disk(store)
    except UNUSABLE as error:
        if is_damage(error):
            store.found_damage(error, resets)
        raise Unreadable(f"the backup could not be made: {error}") from None


def _made_in_memory(store: Store) -> IO[bytes]:
    with closing(in_memory()) as backup:
        _fill(backup, store)
        return io.BytesIO(backup.serialize())


def _made_on_disk(store: Store) -> IO[bytes]:
    with _scratch_file(store) as path:
        with closing(connect(path)) as backup:
            _fill(backup, store)
            backup.execute("PRAGMA journal_mode = DELETE")
        content = tempfile.TemporaryFile(dir=path.parent.parent)  # noqa: SIM115 - the reply closes it
        with path.open("rb") as file:
            shutil.copyfileobj(file, content)
    content.seek(0)
    return content


def _fill(backup: sqlite3.Connection, store: Store) -> None:
    waiting = store.waiting()  # first: a change that is stored meanwhile does no harm twice
    if store.path.exists():
        store.on_disk(lambda database: database.backup(backup))
    check_whole(backup)
    migrate(backup, format_of(backup, "the database"))
    make_writable(backup)
    apply(backup, waiting)
    for table, row in all_unreadable(backup):
        change, _ = mend(store, table, row)
        change(backup)
    drop_temporary_rows(backup)


@contextmanager
def checked_backup(store: Store, upload: IO[bytes], partly: bool) -> Iterator[sqlite3.Connection]:
    """Opens an uploaded backup in today's format, once it has proved to be whole and ours.

    A row that cannot be read is set aside in it. With a damaged journal it is refused, unless it is wanted `partly`.
    """
    with _scratch_file(store) as path:
        try:
            with path.open("wb") as file:
                shutil.copyfileobj(upload, file)
        except OSError as error:
            raise Unreadable(f"there is no room to unpack the backup: {error}") from None
        with closing(connect(path)) as backup:
            try:
                _check(backup, partly)
            except (sqlite3.Error, UnicodeError) as error:
                raise Refused(f"that is not a usable panicbox backup: {error}") from None
            yield backup


def _check(backup: sqlite3.Connection, partly: bool) -> None:
    backup.execute("PRAGMA trusted_schema = OFF")
    version = format_of(backup, "that backup")
    if not version:
        raise Damaged("the file is empty")
    check_whole(backup)
    check_tables(backup, version, and_no_others=True)
    migrate(backup, version)
    make_writable(backup)
    drop_temporary_rows(backup)
    apply(backup, [setting_aside(table, row)[1] for table, row in _unreadable_rows(backup)])
    if (games := list(_unreadable_games(backup))) and not partly:
        raise PartlyDamaged(
            f"that is not a usable panicbox backup as it is: {len(games)} of its games cannot be read ({games[0][1]})."
            " It can be restored without them."
        )
    apply(backup, [setting_aside("games", row)[1] for row, _ in games])


def all_unreadable(database: sqlite3.Connection) -> list[tuple[str, Row]]:
    """Returns each row of a database that cannot be read, with its table."""
    return [*_unreadable_rows(database), *(("games", row) for row, _ in _unreadable_games(database))]


def _unreadable_rows(database: sqlite3.Connection) -> Iterator[tuple[str, Row]]:
    """Checks all but the journals, which take far longer."""
    for table, decode in _DECODERS.items():
        for row in database.execute(f"SELECT * FROM {table}"):
            try:
                decode(*checked(table, row))
            except UNREADABLE:
                yield table, row


def _unreadable_games(database: sqlite3.Connection) -> Iterator[tuple[Row, Exception]]:
    for row in database.execute("SELECT * FROM games"):
        setups = database.execute("SELECT * FROM setups WHERE game = ?", (row[1],)).fetchall()
        facts = database.execute("SELECT * FROM facts WHERE game = ? ORDER BY place", (row[1],)).fetchall()
        try:
            game_from(row, setups, facts)
        except UNREADABLE as error:
            yield row, error
