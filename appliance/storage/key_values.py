"""Stores small named values, such as the host's preferences and the running game's id, in the table `notes`."""

import logging
from concurrent.futures import Future
from typing import TypeVar

import msgspec

from appliance.storage.checksums import insert
from appliance.storage.database import Change
from appliance.storage.rows import read_rows
from appliance.storage.store import Store, Unreadable

T = TypeVar("T")


def read_value(store: Store, name: str, default: T) -> T:
    """Returns a stored value, of the same type as `default`, which stands in if it is missing or unreadable."""

    def value_of(_: str, body: bytes) -> T:
        return msgspec.json.decode(body, type=type(default))

    try:
        return next(iter(read_rows(store, "notes", "WHERE name = ?", [name], value_of)), default)
    except Unreadable as error:
        logging.getLogger(__name__).warning("The stored %s could not be read: %s", name, error)
        return default


def saving_value(name: str, value: object) -> Change:
    row = (name, msgspec.json.encode(value))
    return lambda database: insert(database, "notes", row)


def write_value(store: Store, name: str, value: object) -> Future[bool]:
    return store.write(saving_value(name, value))
