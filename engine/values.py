"""The small values that every part of the box shares."""

from typing import Annotated, TypeAlias, TypeGuard

from msgspec import Meta, Struct

Nanos: TypeAlias = int
Seat: TypeAlias = int
Button: TypeAlias = int
"""Wired buttons count from 0, USB ones from `FIRST_USB` and phones from `FIRST_PHONE`. The host's two are negative."""

MICROSECOND: Nanos = 1_000
MILLISECOND: Nanos = 1_000_000
SECOND: Nanos = 1_000_000_000

WIRED_BUTTONS = 10
HOST_RIGHT: Button = -1
HOST_WRONG: Button = -2
FIRST_USB: Button = 100
FIRST_PHONE: Button = 1000

LONGEST_NAME = 80
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Index: TypeAlias = Annotated[int, Meta(ge=0, le=1_000_000)]
StoredId: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable record. Read from outside, a misspelt field is an error and never a silent default."""


class Refused(Exception):
    """Bad input. The message names the cause, in words for the person who gave it."""

    status = 400
    code: str | None = None
    """For a page that can offer a way round it."""


class NotNow(Refused):
    """A well-formed request that makes no sense at this point of the game."""

    status = 409


class NotFound(Refused):
    status = 404


class TooLarge(Refused):
    status = 413


def earliest(*times: Nanos | None) -> Nanos | None:
    """Returns the first of several moments, where None stands for never."""
    first = None
    for time in times:  # a plain loop, as this runs several times for each edge
        if time is not None and (first is None or time < first):
            first = time
    return first


def is_usb(button: Button | None) -> TypeGuard[Button]:
    return button is not None and FIRST_USB <= button < FIRST_PHONE


def is_phone(button: Button | None) -> TypeGuard[Button]:
    return button is not None and button >= FIRST_PHONE


def is_hosts(button: Button) -> bool:
    """Says whether this is the host's Right or Wrong."""
    return button < 0


def check_name(name: str, field: str) -> None:
    if not name.strip():
        raise Refused(f"{field}: a name cannot be blank")
    if any(character < " " or "\x7f" <= character <= "\x9f" for character in name):
        raise Refused(f"{field}: a name cannot hold control characters")
