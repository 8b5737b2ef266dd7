"""Reads and writes files safely: within a limit, never half-written, and never as root in the daemon's folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.values import Refused, TooLarge

MEGABYTE = 1024 * 1024
INSTALLED_DATA = Path("/var/lib/panicbox")
_DEVICE_GROUPS = ("gpio", "spi", "audio", "input")
"""The daemon's unit names the same groups."""


def read_limited(path: str | Path, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refused(f"cannot read the file: {error.strerror}") from None
    return within(data, limit)


def within(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        size = f"{limit // MEGABYTE} MB" if limit >= MEGABYTE else f"{limit // 1024} KB"
        raise TooLarge(f"it is larger than the limit of {size}")
    return data


def write_whole(path: Path, data: bytes, mode: int = 0o600) -> None:
    partial = path.with_name(f".{path.name}.partial")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.chmod(mode)
        give_to_folder_owner(partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """Syncs a folder, so that what was made, renamed or deleted in it outlasts a power cut."""
    opened = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(opened)
    finally:
        os.close(opened)


def give_to_folder_owner(path: Path) -> None:
    """Gives a file to its folder's owner, so that a command run with sudo leaves none that the daemon cannot use."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = path.parent.stat()
        os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)


def default_data() -> Path:
    """Returns the installed box's data folder if this user can write to it, or else one of the user's own."""
    if os.access(INSTALLED_DATA, os.W_OK):
        return INSTALLED_DATA
    base = os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".local/share"
    return Path(base) / "panicbox"


def model_folder(data: Path, chosen: str | Path | None) -> Path:
    return Path(chosen) if chosen else data / "voice-model"


def is_root_in_daemons_folder(data: Path) -> bool:
    if sys.platform != "linux" or os.geteuid() != 0:
        return False
    try:
        return data.samefile(INSTALLED_DATA) and data.stat().st_uid != 0
    except OSError:
        return False


@contextmanager
def as_daemons_user(data: Path) -> Iterator[None]:
    """Makes root act as the daemon's user while in the installed box's folder, and otherwise changes nothing.

    The daemon may run uploaded code, so a link in its folder could lead anywhere.
    """
    if not is_root_in_daemons_folder(data):
        yield
        return
    import grp

    owner, users, group, groups, home = data.stat(), os.getresuid(), os.getresgid(), os.getgroups(), Path.home()
    os.setgroups([known.gr_gid for known in grp.getgrall() if known.gr_name in _DEVICE_GROUPS])
    os.setresgid(owner.st_gid, owner.st_gid, 0)
    os.setresuid(owner.st_uid, owner.st_uid, 0)
    os.environ["HOME"] = str(data)  # libraries look there for their caches
    try:
        yield
    finally:
        os.setresuid(*users)
        os.setresgid(*group)
        os.setgroups(groups)
        os.environ["HOME"] = str(home)
