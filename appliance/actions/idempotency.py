"""Makes a request that is sent twice with the same `Idempotency-Key` count once, also across a restart."""

import hashlib
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

import msgspec

from appliance.actions.base import OK
from appliance.storage.store import NotStored, Store, Unreadable
from engine.values import Refused

MOST_KEYS = 500
_LARGEST_REPLY = 64 * 1024


def _answered(reply: object) -> Future[object]:
    answer: Future[object] = Future()
    answer.set_result(reply)
    return answer


class Idempotency:
    """Remembers the replies to the last `MOST_KEYS` requests that had a key.

    A request that stores something also stores a receipt, which is its key, in the same transaction.
    """

    def __init__(self, store: Store) -> None:
        self._store, self._lock, self._own = store, threading.Lock(), threading.local()
        self._answers: dict[str, Future[object]] = {}
        with suppress(Unreadable):
            for key, reply in store.read_disk("SELECT key, reply FROM receipts ORDER BY rowid"):
                try:
                    self._answers[key] = _answered(msgspec.json.decode(reply) or OK)
                except (TypeError, ValueError):  # the reply was not kept, or is damaged
                    self._answers[key] = _answered(OK)

    def once(self, request: str, action: Callable[[], object]) -> object:
        """Carries out the action, unless this request has been seen. A repeat gets the first one's reply."""
        key, mine = hashlib.sha256(request.encode(errors="replace")).hexdigest()[:32], Future[object]()
        with self._lock:
            answer = self._answers.setdefault(key, mine)
            if len(self._answers) > MOST_KEYS:
                del self._answers[next(iter(self._answers))]
        if answer is mine:
            try:
                mine.set_result(self._carry_out(key, mine, action))
            except Exception as error:
                mine.set_exception(error)
                if isinstance(error, Refused) and not isinstance(error, NotStored):
                    with self._lock:  # nothing was done, so the same request may be tried again
                        self._answers.pop(key, None)
        return answer.result()

    def forget_replies(self) -> None:
        """Keeps only that each request was done, since its reply may name what this thread has just deleted."""
        with self._lock:
            for key, answer in self._answers.items():
                is_failure = answer.done() and answer.exception()
                if not (is_failure or key == getattr(self._own, "key", None)):
                    self._answers[key] = _answered(OK)
            self._store.write(lambda db: db.execute("UPDATE receipts SET reply = NULL WHERE reply IS NOT NULL"))

    def _carry_out(self, key: str, mine: Future[object], action: Callable[[], object]) -> object:
        has_receipt, self._own.key = threading.Event(), key

        def receipt(database: sqlite3.Connection) -> None:
            if not database.execute("SELECT 1 FROM receipts WHERE key = ?", (key,)).fetchone():
                added = database.execute("INSERT INTO receipts (key) VALUES (?)", (key,)).lastrowid
                database.execute("DELETE FROM receipts WHERE rowid <= ? - ?", (added, MOST_KEYS))
            has_receipt.set()

        try:
            with self._store.with_receipt(receipt):
                reply = action()
        finally:
            self._own.key = None
        with self._lock:
            if not has_receipt.is_set() or reply == OK or self._answers.get(key) is not mine:
                return reply
            text = msgspec.json.encode(reply)
            values = (text if len(text) <= _LARGEST_REPLY else None, key)
            stored = self._store.write(lambda db: db.execute("UPDATE receipts SET reply = ? WHERE key = ?", values))
        self._store.wait(stored)
        return reply
