"""The release file: a zip of a manifest, which comes first, and of wheels. Old boxes must be able to read new ones."""

import platform
import sys

from msgspec import Struct

from appliance.updates.home import Version
from engine.values import Refused

SUFFIX = ".panicbox"
MANIFEST = "panicbox-release.json"
_FIRST_NAME_AT = 30


class Wheels(Struct, frozen=True):
    """Names in the zip. `voice` has those that the voice judge adds, or is None if the release leaves it out."""

    box: tuple[str, ...]
    voice: tuple[str, ...] | None = None


class Manifest(Struct, frozen=True):
    """`base` is the least `BASE` that it can run on. `systems` are named as `this_system` names them."""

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
