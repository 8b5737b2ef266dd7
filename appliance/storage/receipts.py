"""Which requests have been carried out, and what they were told. Each is written with its request's change."""

import hashlib
import sqlite3
from contextlib import suppress

import msgspec

from appliance.storage.store import Change, Store, Unreadable

MOST = 500
_LARGEST_REPLY = 64 * 1024


def key_of(request: str) -> str:
    return hashlib.sha256(request.encode(errors="replace")).hexdigest()[:32]


def load(store: Store) -> dict[str, object]:
    """Gives each key, oldest first, with its reply if that was kept."""
    found: dict[str, object] = {}
    with suppress(Unreadable):
        for key, reply in store.read_disk("SELECT key, reply FROM receipts ORDER BY rowid"):
            found[key] = None
            with suppress(TypeError, ValueError):
                found[key] = msgspec.json.decode(reply)
    return found


def add(database: sqlite3.Connection, key: str) -> None:
    if not database.execute("SELECT 1 FROM receipts WHERE key = ?", (key,)).fetchone():
        added = database.execute("INSERT INTO receipts (key) VALUES (?)", (key,)).lastrowid
        database.execute("DELETE FROM receipts WHERE rowid <= ? - ?", (added, MOST))


def replying(key: str, reply: object) -> Change:
    """Keeps the reply to a request that has a receipt."""
    text = msgspec.json.encode(reply)
    kept = text if len(text) <= _LARGEST_REPLY else None
    return lambda database: database.execute("UPDATE receipts SET reply = ? WHERE key = ?", (kept, key))


def forget_replies(database: sqlite3.Connection) -> None:
    database.execute("UPDATE receipts SET reply = NULL WHERE reply IS NOT NULL")
