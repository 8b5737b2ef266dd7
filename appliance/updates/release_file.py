"""Defines the release file: a zip of a manifest, which comes first, and of wheels. Old boxes must read new ones."""

import platform
import sys

from msgspec import Struct

from appliance.updates.home import Version
from engine.values import Refused

SUFFIX = ".panicbox"
MANIFEST = "panicbox-release.json"
_FIRST_NAME_AT = 30


class Wheels(Struct, frozen=True):
    """The names in the zip of one system's wheels. `voice` has the voice judge's, or is None if it is left out."""

    box: tuple[str, ...]
    voice: tuple[str, ...] | None = None


class Manifest(Struct, frozen=True):
    """A release's contents. `base` is the least `BASE` that it runs on, and `this_system` names its `systems`."""

    version: Version
    base: int
    systems: dict[str, Wheels]


def system_name(python: str, machine: str) -> str:
    return f"Python {python} on {machine}"


def this_system() -> str:
    return system_name(f"{sys.version_info.major}.{sys.version_info.minor}", platform.machine())


def check_beginning(beginning: bytes) -> None:
    if not beginning:
        raise Refused("The file is empty.")
    if not (beginning.startswith(b"PK") and beginning[_FIRST_NAME_AT:].startswith(MANIFEST.encode())):
        raise Refused(f"That is not a panicbox release. A release's name ends in {SUFFIX}.")
