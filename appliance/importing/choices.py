"""Holds what a teacher has settled about a file, which overrules what the box would make of it."""

import codecs
import re
from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec.structs import replace

from engine.values import Refused, Value

Order: TypeAlias = Literal["first-last", "last-first"]
ORDERS: dict[str, Order] = {"first-last": "first-last", "last-first": "last-first"}
SEPARATORS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "bar": "|",
    "gap": "  ",
    "space": " ",
    "dash": "-",
    "slash": "/",
    "none": "",
}
MOST_LISTED_ROWS = 500


class Choices(Value, frozen=True):
    """A teacher's choices. Rows go by their numbers in the file, and `separator` is the mark itself."""

    sheet: str | None = None
    columns: str | None = None
    encoding: str | None = None
    separator: str | None = None
    first_row: int | None = None
    order: Order | None = None
    keep: frozenset[int] = frozenset()
    leave: frozenset[int] = frozenset()
    reading: int | None = None


def choices_in(given: Mapping[str, str | None]) -> Choices:
    """Reads the choices in a request's arguments, or a command's."""
    if len(first_rows := _rows("first row", given.get("first_row"))) > 1:
        raise Refused("first row: expected one number")
    order, separator = given.get("order"), given.get("separator")
    if order and order not in ORDERS:
        raise Refused(f"order: expected {' or '.join(ORDERS)}")
    if separator and separator not in SEPARATORS:
        raise Refused(f"separator: expected one of {', '.join(SEPARATORS)}")
    if (reading := given.get("reading")) and reading not in ("1", "2", "3"):
        raise Refused("reading: expected 1, 2 or 3")
    return Choices(
        sheet=given.get("sheet"),
        columns=given.get("columns"),
        encoding=_encoding(name) if (name := given.get("encoding")) else None,
        separator=SEPARATORS[separator] if separator else None,
        first_row=min(first_rows, default=None),
        order=ORDERS.get(order or ""),
        keep=_rows("keep", given.get("keep")),
        leave=_rows("leave", given.get("leave")),
        reading=int(reading) if reading else None,
    )


def with_choices(choices: Choices, more: Mapping[str, str]) -> Choices:
    added = choices_in(more)
    return replace(choices, **{field: getattr(added, field) for field in more})


def roles_in(columns: str, known: tuple[str, ...]) -> list[str]:
    """Lists each column's role, from a text such as "skip,last,first"."""
    given = [role.strip().lower() or "skip" for role in columns.split(",")]
    if unknown := [role for role in given if role not in (*known, "skip")]:
        raise Refused(f'columns: "{unknown[0][:40]}" is not one of {", ".join(known)} or skip')
    return given


def _rows(field: str, text: str | None) -> frozenset[int]:
    numbers = [number.strip() for number in text.split(",")] if text else []
    if len(numbers) > MOST_LISTED_ROWS or not all(re.fullmatch("[1-9][0-9]{0,6}", number) for number in numbers):
        raise Refused(f"{field}: expected row numbers from 1, and at most {MOST_LISTED_ROWS} of them")
    return frozenset(map(int, numbers))


def _encoding(name: str) -> str:
    try:
        b"text".decode(name, "replace")  # Python has codecs that are not for text, too
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise Refused(f'encoding: "{name[:40]}" is not known. Try utf-8, utf-16, cp1252, cp1250 or shift-jis') from None
