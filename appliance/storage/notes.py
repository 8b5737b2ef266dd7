"""Small named values: the host's preferences, the phones in the room, the game on the table."""

import logging
from concurrent.futures import Future
from typing import TypeVar

import msgspec

from appliance.storage.store import Store, Unreadable

T = TypeVar("T")


def read_note(store: Store, name: str, default: T) -> T:
    try:
        rows = store.read("SELECT body FROM notes WHERE name = ?", [name])
        return msgspec.json.decode(rows[0][0], type=type(default)) if rows else default
    except (Unreadable, msgspec.MsgspecError) as error:
        logging.getLogger(__name__).warning("The stored %s could not be read: %s", name, error)
        return default


def write_note(store: Store, name: str, value: object) -> Future[bool]:
    body = msgspec.json.encode(value)
    return store.write(lambda database: database.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, body)))
