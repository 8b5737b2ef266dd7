"""A request that is sent twice with the same `Idempotency-Key` counts once, and both get the same answer."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future

from engine.values import Refused

HEADER = "Idempotency-Key"
LONGEST_KEY = 200
MOST_KEYS = 500
_DONE_BUT_NOT_STORED = 507


class Repeats:
    """It remembers the last `MOST_KEYS`, until the box stops."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, Future[object]] = {}
        self._lock = threading.Lock()

    def once(self, key: str, route: str, action: Callable[[], object]) -> object:
        if len(key) > LONGEST_KEY:
            raise Refused(f"{HEADER}: at most {LONGEST_KEY} characters")
        mine: Future[object] = Future()
        with self._lock:
            answer = self._answers.setdefault((key, route), mine)
            if len(self._answers) > MOST_KEYS:
                del self._answers[next(iter(self._answers))]
        if answer is mine:
            try:
                mine.set_result(action())
            except Exception as error:
                mine.set_exception(error)
                if isinstance(error, Refused) and error.status != _DONE_BUT_NOT_STORED:
                    with self._lock:  # nothing was done, so the same request may be tried again
                        self._answers.pop((key, route), None)
        return answer.result()
