"""The host's logins, as an empty file each: a file can be deleted on a full disk, so logging out always holds."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

MOST_LOGINS = 100
_PREFIX = "login-"


class StoredLogins:
    """One that cannot be stored lasts until the box stops. Past `MOST_LOGINS`, the oldest ends."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._unstored: set[str] = set()

    def add(self, cookie: str) -> None:
        try:
            self._path(cookie).touch(0o600)
        except OSError:
            self._unstored.add(cookie)
        with suppress(OSError):
            stored = sorted(self._data.glob(f"{_PREFIX}*"), key=lambda path: path.stat().st_mtime_ns)
            for path in [path for path in stored if path != self._path(cookie)][: -MOST_LOGINS + 1]:
                path.unlink()

    def remove(self, cookie: str) -> None:
        self._unstored.discard(cookie)
        with suppress(OSError):
            self._path(cookie).unlink()
            folder = os.open(self._data, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def __contains__(self, cookie: str) -> bool:
        return cookie in self._unstored or os.path.exists(self._path(cookie))

    def _path(self, cookie: str) -> Path:
        return self._data / f"{_PREFIX}{hashlib.sha256(cookie.encode(errors='replace')).hexdigest()[:32]}"
