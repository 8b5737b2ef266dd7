"""Reads a teacher's file in a process of its own, where no file can stall the game or use up the box's memory."""

import gc
import os
import subprocess
import sys
from typing import Literal, TypeVar

import msgspec

from appliance.files import MEGABYTE, within
from appliance.importing.choices import Choices
from appliance.importing.rosters.roster import Roster, roster_in
from appliance.importing.tables import LARGEST_FILE
from appliance.importing.word_lists.word_list import WordList, word_list_in
from engine.values import Refused, TooLarge

MOST_MEMORY = 400 * MEGABYTE
MOST_SECONDS = 30
_REFUSED = 2
_OUT_OF_MEMORY = f"the file unpacks to more than the limit of {MOST_MEMORY // MEGABYTE} MB of memory"
T = TypeVar("T", Roster, WordList)


def read_list(kind: type[T], data: bytes, choices: Choices) -> T:
    return msgspec.json.decode(read_as_json(kind, data, choices), type=kind)


def read_as_json(kind: type[T], data: bytes, choices: Choices) -> msgspec.Raw:
    """Returns the list as JSON for the daemon to pass on, since decoding a long one would hold up its loop."""
    job = msgspec.json.encode([kind.__name__, choices]) + b"\n" + within(data, LARGEST_FILE)
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__], input=job, capture_output=True, timeout=MOST_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise TooLarge(f"reading the file took more than the limit of {MOST_SECONDS} seconds") from None
    if done.returncode == _REFUSED:
        raise Refused(done.stdout.decode())
    if done.returncode:
        out_of_memory = b"memory allocation" in done.stderr or b"MemoryError" in done.stderr
        raise Refused(_OUT_OF_MEMORY if out_of_memory else "the file is broken. Save the list again as CSV or XLSX")
    return msgspec.Raw(done.stdout)


def _main() -> None:
    gc.disable()  # the process ends with the file, and each collection would walk every row read so far
    if sys.platform == "linux":
        import resource

        os.nice(10)
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    job = tuple[Literal["Roster", "WordList"], Choices]
    kind, choices = msgspec.json.decode(sys.stdin.buffer.readline(), type=job)
    read = roster_in if kind == "Roster" else word_list_in
    try:
        sys.stdout.buffer.write(msgspec.json.encode(read(sys.stdin.buffer.read(), choices)))
    except Refused as error:
        sys.stdout.buffer.write(str(error).encode())
        sys.exit(_REFUSED)


if __name__ == "__main__":
    _main()
