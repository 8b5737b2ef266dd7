"""Tells when writes that had reached the disk are gone.

SQLite takes a damaged write-ahead log for one that a power cut left short, and drops the rest of it in silence. So the
database counts its commits, and a file beside it has the count too. A power cut can leave that file behind the
database, but never ahead of it.
"""

import os
import sqlite3
import struct
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

_RECORD = struct.Struct("<QI")


class Uncounted(partial[object]):
    """A change that is made every second, and is not worth the extra page that counting it would write.

    Its loss is noticed once a counted one has followed it.
    """


def commits_of(database: sqlite3.Connection) -> int:
    count = database.execute("SELECT max(count) FROM commits").fetchone()[0]
    return count if isinstance(count, int) and 0 <= count < 2**62 else 0


def set_commits(database: sqlite3.Connection, count: int) -> None:
    database.execute("INSERT OR REPLACE INTO commits (rowid, count) VALUES (1, ?)", (count,))


class CommitsFile:
    def __init__(self, database_path: Path) -> None:
        self._path = database_path.with_name(f"{database_path.name}.commits")

    def read(self) -> int:
        with suppress(OSError, struct.error):
            count, check = _RECORD.unpack(self._path.read_bytes())
            if check == zlib.crc32(str(count).encode()):
                return int(count)
        return 0

    def write(self, count: int) -> None:
        """Writes in place and with no sync, so that it costs the card next to nothing."""
        with suppress(OSError), open(os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(_RECORD.pack(count, zlib.crc32(str(count).encode())))
