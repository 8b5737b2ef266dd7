"""Keeps the admin PIN and the host's logins as files in the data folder, where the box's owner can reset them."""

import hashlib
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from appliance.files import sync_folder, write_whole

FILE = "admin-pin"
NO_OWNER = "no-owner"
"""While this file is there, the box's own screen may show the PIN. An image comes with it."""
MOST_LOGINS = 100
_PREFIX = "login-"


def reset_pin(data: Path) -> None:
    data.mkdir(parents=True, exist_ok=True)
    write_whole(data / FILE, _fresh().encode())


def has_owner(data: Path) -> bool:
    return not os.path.exists(data / NO_OWNER)


def note_owner(data: Path) -> None:
    with suppress(OSError):
        (data / NO_OWNER).unlink()
        sync_folder(data)  # or a pulled plug would put the PIN on show again


def forget_owner(data: Path) -> None:
    """Makes a new PIN, and then lets the screen show it. In that order, the old one is never shown."""
    reset_pin(data)
    write_whole(data / NO_OWNER, b"")
    sync_folder(data)


def _fresh() -> str:
    return f"{secrets.randbelow(10**6):06}\n{secrets.token_hex(32)}\n"


class AdminPin:
    """The PIN and the key that signs logins. Both are read afresh each time, so a reset needs no restart."""

    def __init__(self, data: Path, chosen: str | int | None = None) -> None:
        self._path = data / FILE
        self._chosen = chosen
        self._last = _fresh()
        self.is_new = self._stored() is None
        if self.is_new:
            with suppress(OSError):  # on a read-only disk it lasts until the next start
                write_whole(self._path, self._last.encode())

    def secrets(self) -> tuple[str, str]:
        self._last = self._stored() or self._last
        pin, key = self._last.split()
        return str(self._chosen or pin), key

    def _stored(self) -> str | None:
        with suppress(OSError, UnicodeError):
            if re.fullmatch(r"\d{4,12}\n\w{64}\n", content := self._path.read_text("ascii")):
                return content
        return None


class StoredLogins:
    """The host's logins, as an empty file each: a full disk allows a deletion, so logging out always holds.

    A login that cannot be stored lasts until the box stops. Past `MOST_LOGINS`, the oldest ends.
    """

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
            sync_folder(self._data)

    def __contains__(self, cookie: str) -> bool:
        return cookie in self._unstored or os.path.exists(self._path(cookie))

    def _path(self, cookie: str) -> Path:
        return self._data / f"{_PREFIX}{hashlib.sha256(cookie.encode(errors='replace')).hexdigest()[:32]}"
