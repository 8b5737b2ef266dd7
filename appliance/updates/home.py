"""Keeps the folder of uploaded releases, and the record that says which of them to run.

The launcher of the oldest card reads and writes the same record as the newest release. So fields may be added, with
defaults, and none may change its meaning.
"""

import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from appliance.files import MEGABYTE, sync_folder, write_whole

LARGEST_RELEASE = 1024 * MEGABYTE
VERSION_PATTERN = r"^[0-9]{1,4}\.[0-9]{1,4}\.[0-9]{1,4}\Z"
Version: TypeAlias = Annotated[str, Meta(pattern=VERSION_PATTERN)]
Stage: TypeAlias = Literal["idle", "receiving", "checking", "ready", "asking", "restarting", "trying", "clearing"]
LAUNCHED_BY = "PANICBOX_BASE"
"""This environment variable gives an uploaded release the `BASE` of the install that started it."""
TRY_SECONDS = 120
"""A release on trial has this long to start serving, and as long again to prove healthy."""
FAILURE = "failure"
"""This file in a release's folder says why it failed its trial."""


class Outcome(Struct, frozen=True):
    version: str
    worked: bool
    cause: str = ""


class Status(Struct, kw_only=True):
    """The progress of an update, as the admin page shows it.

    `done` is how much of this stage, from 0 to 1. `problem` is why the last file was not installed.
    """

    stage: Stage = "idle"
    done: float = 0
    offered: str | None = None
    problem: str | None = None
    outcome: Outcome | None = None


class Release(Struct, frozen=True):
    version: Version
    folder: str


class Trial(Struct, frozen=True):
    """A release that the host has confirmed. `faults` are the parts that were faulty already."""

    release: Release
    tries: int = 0
    faults: tuple[str, ...] = ()
    has_voice: bool = False


class Record(Struct, frozen=True):
    """The contents of `state.json`.

    With no `current`, the box runs what root installed. `preparing` means that a file awaits its press.
    """

    current: Release | None = None
    trial: Trial | None = None
    outcome: Outcome | None = None
    preparing: bool = False


def is_newer(version: str, than: str) -> bool:
    return [int(part) for part in version.split(".")] > [int(part) for part in than.split(".")]


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._record, self._releases = self.path / "state.json", self.path / "releases"

    def read(self) -> Record:
        with suppress(OSError, msgspec.MsgspecError):
            return msgspec.json.decode(self._record.read_bytes(), type=Record)
        return Record()

    def change(self, **fields: object) -> None:
        write_whole(self._record, msgspec.json.encode(replace(self.read(), **fields)))
        sync_folder(self.path)

    def new_folder(self) -> Path:
        """Makes a folder for a release. No name comes twice, so an old record can never start unconfirmed code."""
        folder = self._releases / secrets.token_hex(8)
        folder.mkdir(parents=True)
        return folder

    def folder_of(self, release: Release) -> Path:
        return self._releases / release.folder

    def unused_folders(self) -> list[Path]:
        record = self.read()
        used = [self.folder_of(one) for one in (record.current, record.trial and record.trial.release) if one]
        return [folder for folder in self._releases.glob("*") if folder not in used]

    def discard(self, release: Release) -> None:
        """Deletes a release in one step, so that half of one is never started. That needs no room on the disk."""
        folder = self.folder_of(release)
        gone = folder.with_suffix(".gone")
        with suppress(FileNotFoundError):
            folder.rename(gone)
            sync_folder(self._releases)
        shutil.rmtree(gone, ignore_errors=True)
