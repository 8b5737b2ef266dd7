"""A version names a value's contents, so that an edit can say which it was made to."""

import hashlib

import msgspec

from engine.values import NotNow


def version_of(value: object) -> int:
    """It fits in a JavaScript number."""
    return int.from_bytes(hashlib.sha256(msgspec.json.encode(value)).digest()[:6])


def check_version(given: int | None, present: int, what: str) -> None:
    if given is not None and given != present:
        raise NotNow(f"version: someone else has changed {what} meanwhile. Load it again")
