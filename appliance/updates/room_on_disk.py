"""An update must leave the disk room for games."""

import errno
import shutil
from pathlib import Path

from appliance.files import MEGABYTE
from engine.values import Refused

SPARE = 50 * MEGABYTE


def check_room(folder: Path, needed: int) -> None:
    if (short := needed + SPARE - shutil.disk_usage(folder).free) > 0:
        raise Refused(f"The box's disk is too full: the update needs at least {short // MEGABYTE + 1} MB more.")


def disk_fault(error: OSError) -> str:
    return "The box's disk is full." if error.errno == errno.ENOSPC else f"The box's disk refused: {error.strerror}."
