"""Brings a release file onto the disk, from an upload or a USB stick, and leaves room there for games."""

import errno
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO

from appliance.files import MEGABYTE
from appliance.updates.home import LARGEST_RELEASE
from appliance.updates.release_file import SUFFIX, check_beginning
from engine.values import Refused, TooLarge

UPLOAD = "upload"
PIECE = MEGABYTE // 4
SPARE = 50 * MEGABYTE
MOST_LOOKED_AT = 5000
MOST_LISTED = 20
_ENDINGS = (SUFFIX, f"{SUFFIX}.zip")
"""A browser may add ".zip" as it downloads."""


def check_offer(beginning: bytes, size: int, folder: Path) -> None:
    """Refuses what can be refused before the file is sent, by its first bytes and its size."""
    _check_size(size)
    check_beginning(beginning)
    check_room(folder, size)


def receive(source: IO[bytes], size: int, folder: Path, tell: Callable[[float], object]) -> None:
    """Copies a release file into a folder, a piece at a time. `size` is what the sender says that it has, or 0."""
    _check_size(size)
    piece, received = _next_piece(source), 0
    if piece or not size:
        check_beginning(piece)
    with open(folder / UPLOAD, "wb") as copy:
        while piece:
            check_room(folder, max(size - received, len(piece)))
            _check_size(received := received + len(piece))
            copy.write(piece)
            tell(min(received / size, 1) if size else 0)
            piece = _next_piece(source)
    if received < size:
        raise Refused(f"The upload was cut off at {100 * received // size}%. Choose the file again.")


def _check_size(size: int) -> None:
    if size > LARGEST_RELEASE:
        raise TooLarge(f"The file is larger than the limit of {LARGEST_RELEASE // MEGABYTE:,} MB.")


def _next_piece(source: IO[bytes]) -> bytes:
    try:
        return source.read(PIECE)
    except OSError:
        raise Refused("The file could not be read to its end. Was the stick pulled out?") from None


def check_room(folder: Path, needed: int) -> None:
    if (short := needed + SPARE - shutil.disk_usage(folder).free) > 0:
        raise Refused(f"The box's disk is too full: the update needs at least {short // MEGABYTE + 1} MB more.")


def disk_fault(error: OSError) -> str:
    return "The box's disk is full." if error.errno == errno.ENOSPC else f"The box's disk refused: {error.strerror}."


def on_sticks(sticks: Path | None) -> dict[str, Path]:
    """Returns the release files at the top of each USB stick, by name. A udev rule mounts sticks in one folder."""
    found = {}
    for stick in sticks.glob("*") if sticks else ():
        with suppress(OSError), os.scandir(stick) as entries:  # it may be pulled out at any time
            for entry in islice(entries, MOST_LOOKED_AT):
                # A Mac leaves a ._ file beside each.
                is_named = entry.name.lower().endswith(_ENDINGS) and not entry.name.startswith(".")
                if is_named and entry.is_file(follow_symlinks=False):
                    found[entry.name.encode(errors="replace").decode()] = Path(entry)
    return dict(sorted(found.items(), reverse=True)[:MOST_LISTED])
