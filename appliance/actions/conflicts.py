"""Refuses an edit that would overwrite a newer one, if it says which name or version its sender last saw."""

import hashlib

import msgspec

from engine.values import Name, NotNow, Value, check_name


class Was(Value, frozen=True):
    """What the sender last saw. Whatever is left out is replaced unseen."""

    name: Name | None = None


class Rename(Value, frozen=True):
    name: Name
    was: Was = Was()

    def replacing(self, present: str, what: str) -> str:
        """Returns the new name, if it may take the place of the present one."""
        check_name(self.name, "name")
        check_unchanged(self.was.name, present, self.name, what)
        return self.name


class RenamedMeanwhile(NotNow):
    code = "renamed"


def check_unchanged(seen: str | None, present: str, wanted: str, what: str) -> None:
    if seen is not None and present not in (seen, wanted):
        raise RenamedMeanwhile(f"was: someone else has changed {what} to “{present}” meanwhile")


def version_of(value: object) -> int:
    """Returns a hash of a value's contents that fits in a JavaScript number."""
    return int.from_bytes(hashlib.sha256(msgspec.json.encode(value)).digest()[:6])


def check_version(given: int | None, present: int, what: str) -> None:
    if given is not None and given != present:
        raise NotNow(f"version: someone else has changed {what} meanwhile. Load it again")
