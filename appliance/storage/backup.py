"""A backup is the database as one file."""

import io
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from appliance.storage.checking import all_unreadable, unreadable_games, unreadable_rows
from appliance.storage.checksums import Row
from appliance.storage.copies import UNUSABLE
from appliance.storage.database import (
    SCRATCH,
    Damaged,
    check_tables,
    check_whole,
    connect,
    drop_passing_rows,
    format_of,
    in_memory,
    is_damage,
    make_writable,
    migrate,
)
from appliance.storage.preview import apply
from appliance.storage.rows import mending, setting_aside
from appliance.storage.store import Store, Unreadable
from engine.values import Refused

LARGEST_IN_MEMORY = 64 * 1024 * 1024
"""With no disk to make it on, a backup up to this size is made in memory."""


class PartlyDamaged(Refused):
    """A backup of which all but some games can be restored."""

    code = "partly-damaged"


@contextmanager
def _scratch_file(store: Store) -> Iterator[Path]:
    # Beside the database where possible, because a Pi's /tmp may be its memory.
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=None if store.fault else store.path.parent) as folder:
        yield Path(folder) / "backup.db"


def make_backup(store: Store) -> IO[bytes]:
    """It has the writes that still wait for the disk, and whatever is damaged has been mended or set aside in it."""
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
        what, change, _ = mending(store, table, row)
        change(backup)
        store.tell(what, change)
    drop_passing_rows(backup)


@contextmanager
def checked_backup(store: Store, upload: IO[bytes], partly: bool) -> Iterator[sqlite3.Connection]:
    """The uploaded backup in today's format, once it has proved to be whole and ours.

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
    drop_passing_rows(backup)
    _set_aside(backup, list(unreadable_rows(backup)))
    if (games := list(unreadable_games(backup))) and not partly:
        raise PartlyDamaged(
            f"that is not a usable panicbox backup as it is: {len(games)} of its games cannot be read ({games[0][1]})."
            " It can be restored without them."
        )
    _set_aside(backup, [("games", row) for row, _ in games])


def _set_aside(backup: sqlite3.Connection, rows: list[tuple[str, Row]]) -> None:
    apply(backup, [setting_aside(table, row)[1] for table, row in rows])
