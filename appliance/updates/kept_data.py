"""Keeps a copy of the data for a failed update to go back to. No daemon may run while it is made or put back."""

import os
import shutil
from pathlib import Path

from appliance.files import sync_folder, write_whole

_KEPT = ("panicbox.db*", "snapshot-*", "before-restore.*", "last-good.toml")
"""The PIN and the logins are not copied: going back must not undo a reset, or a logging out."""


def _files_in(data: Path) -> list[Path]:
    return sorted(path for pattern in _KEPT for path in data.glob(pattern))


class KeptData:
    """A copy of the data, inside the data folder, so that putting it back is renaming, which a full disk allows."""

    def __init__(self, data: Path) -> None:
        self._data, self._folder = data, data / "before-update"
        self._names = self._folder / "names"

    def size(self) -> int:
        return sum(path.stat().st_size for path in _files_in(self._data))

    def keep(self) -> None:
        self.drop()
        self._folder.mkdir()
        files = _files_in(self._data)
        for path in files:
            with open(shutil.copy2(path, self._folder), "rb") as copy:
                os.fsync(copy.fileno())
        write_whole(self._names, "\n".join(path.name for path in files).encode())
        sync_folder(self._folder)
        sync_folder(self._data)

    def put_back(self) -> None:
        """Puts the copy back. After a power cut it carries on where it was, and once finished it does nothing."""
        if not self._names.exists():
            return
        names = self._names.read_text("utf-8").splitlines()
        for path in _files_in(self._data):
            if path.name not in names:
                path.unlink()
        for path in _files_in(self._folder):
            path.replace(self._data / path.name)
        sync_folder(self._data)
        self._names.unlink()
        sync_folder(self._folder)

    def drop(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
