"""A backup is the database as one file."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

import msgspec

from appliance.storage.classes import Pupil
from appliance.storage.database import SCRATCH, Damaged, check_whole, connect, format_of, migrate
from appliance.storage.store import Store, Unreadable
from engine.game.views import Summary
from engine.games import GAMES
from engine.values import Refused

_SCHEMA = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
_JSON_COLUMNS = {
    "SELECT summary FROM games": Summary,
    "SELECT pupils FROM classes": list[Pupil],
    "SELECT words FROM word_lists": list[str],
}


@contextmanager
def _scratch_file(store: Store) -> Iterator[Path]:
    # Beside the database where possible, because a Pi's /tmp may be its memory.
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=None if store.fault else store.path.parent) as folder:
        yield Path(folder) / "backup.db"


def make_backup(store: Store) -> IO[bytes]:
    try:
        with _scratch_file(store) as path:
            with closing(connect(store.path, "mode=ro")) as database:
                database.execute("VACUUM INTO ?", (str(path),))
            content = tempfile.TemporaryFile(dir=path.parent.parent)  # noqa: SIM115 - the reply closes it
            with path.open("rb") as file:
                shutil.copyfileobj(file, content)
    except (OSError, sqlite3.Error) as error:
        raise Unreadable(f"the backup could not be made: {error}") from None
    content.seek(0)
    return content


@contextmanager
def checked_backup(store: Store, upload: IO[bytes]) -> Iterator[sqlite3.Connection]:
    """The uploaded backup in today's format, once it has proved to be whole and ours."""
    with _scratch_file(store) as path:
        try:
            with path.open("wb") as file:
                shutil.copyfileobj(upload, file)
        except OSError as error:
            raise Unreadable(f"there is no room to unpack the backup: {error}") from None
        with closing(connect(path)) as backup:
            try:
                _check(backup)
            except (sqlite3.Error, msgspec.MsgspecError, LookupError, TypeError) as error:
                raise Refused(f"that is not a usable panicbox backup: {error}") from None
            yield backup


def _check(backup: sqlite3.Connection) -> None:
    backup.execute("PRAGMA trusted_schema = OFF")
    version = format_of(backup, "that backup")
    if not version:
        raise Damaged("the file is empty")
    check_whole(backup)
    migrate(backup, version)
    with closing(sqlite3.connect(":memory:")) as model:
        migrate(model, 0)
        if backup.execute(_SCHEMA).fetchall() != model.execute(_SCHEMA).fetchall():
            raise Damaged("its tables are not those of panicbox")
    for query, kind in _JSON_COLUMNS.items():
        for (body,) in backup.execute(query):
            msgspec.json.decode(body, type=kind)
    for name, spec in GAMES.items():
        for table, expected in (("setups", spec.setup), ("facts", spec.fact)):
            decoder = msgspec.json.Decoder(expected)
            for (body,) in backup.execute(f"SELECT body FROM {table} JOIN games ON game = id WHERE kind = ?", (name,)):
                decoder.decode(body)
