"""A request that is sent twice with the same `Idempotency-Key` counts once, also across a restart."""

import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future

from appliance.actions.requests import OK
from appliance.storage import receipts
from appliance.storage.store import NotStored, Store
from engine.values import Refused


def _answered(reply: object) -> Future[object]:
    answer: Future[object] = Future()
    answer.set_result(reply)
    return answer


class Idempotency:
    """Remembers the replies to the last `receipts.MOST` keys. A request that stores something stores its key too."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock, self._own = store, threading.Lock(), threading.local()
        self._answers = {key: _answered(reply or OK) for key, reply in receipts.load(store).items()}

    def once(self, request: str, action: Callable[[], object]) -> object:
        """Carries out the action, unless this request has been seen. A repeat gets the first one's reply."""
        key, mine = receipts.key_of(request), Future[object]()
        with self._lock:
            answer = self._answers.setdefault(key, mine)
            if len(self._answers) > receipts.MOST:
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
        """Keeps only that each request was done, since its reply may name what this thread's has deleted."""
        with self._lock:
            for key, answer in self._answers.items():
                is_failure = answer.done() and answer.exception()
                if not (is_failure or key == getattr(self._own, "key", None)):
                    self._answers[key] = _answered(OK)
            self._store.write(receipts.forget_replies)

    def _carry_out(self, key: str, mine: Future[object], action: Callable[[], object]) -> object:
        has_receipt, self._own.key = threading.Event(), key

        def receipt(database: sqlite3.Connection) -> None:
            receipts.add(database, key)
            has_receipt.set()

        try:
            with self._store.signed(receipt):
                reply = action()
        finally:
            self._own.key = None
        with self._lock:
            is_kept = has_receipt.is_set() and reply != OK and self._answers.get(key) is mine
            stored = self._store.write(receipts.replying(key, reply)) if is_kept else None
        if stored:
            self._store.wait(stored)
        return reply
