"""Keeps a second daemon out of a data folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.values import Refused


@contextmanager
def sole_use(data: Path) -> Iterator[None]:
    """Locks a data folder for the block. The system drops the lock when the process dies, however it dies."""
    if data.exists() and not data.is_dir():
        raise Refused(f"--data: {data} is a file, not a folder")
    fd = None
    try:
        with suppress(FileNotFoundError, NotADirectoryError):
            with suppress(OSError):  # a read-only disk is reported by the store, and does not stop the game
                data.mkdir(mode=0o700, parents=True, exist_ok=True)
            fd = _lock(data)
    except BlockingIOError:
        raise Refused(f"another panicbox is already using the folder {data}") from None
    except PermissionError:
        raise Refused(f"--data: {data} belongs to another user, or another panicbox is using it") from None
    try:
        yield
    finally:
        if fd is not None:
            os.close(fd)


def _lock(data: Path) -> int:
    if sys.platform == "win32":
        import msvcrt

        fd = os.open(data / "lock", os.O_CREAT | os.O_RDWR)
        msvcrt.locking(fd, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fd = os.open(data, os.O_RDONLY)
        fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
    return fd
