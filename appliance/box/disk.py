"""Watches the store from the loop: waits for a score to be written, and reports a disk that fails."""

from collections.abc import Callable
from concurrent.futures import Future

from appliance.runtime import Runtime
from appliance.storage.store import Store
from engine.values import SECOND
from engine.wording import say

SLOW_DISK = 2 * SECOND
_LOOK_FOR_OTHERS = SECOND // 2


class DiskWatch:
    """Reports the store's faults, and calls `write_everything` when the database has been started afresh."""

    def __init__(self, runtime: Runtime, store: Store, write_everything: Callable[[], None]) -> None:
        self.awaited: Future[bool] | None = None
        self._runtime, self._store, self._write_everything = runtime, store, write_everything
        self._resets = store.resets

    def wait_for(self, stored: Future[bool]) -> None:
        """Keeps a write as `awaited` until it is done, or the disk has proved slow."""

        def resume(slow: bool = False) -> None:
            if self.awaited is stored:
                self.awaited = None
                self._runtime.timers.cancel("disk")
            self.review(slow)

        self.awaited = stored
        self._runtime.after(SLOW_DISK, "disk", lambda: resume(slow=True))
        stored.add_done_callback(lambda _: self._runtime.post(resume))

    def look_for_others(self, is_wanted: Callable[[], bool]) -> None:
        """Keeps looking for writes by `panicbox import`, which the store notices whenever it is given a write."""

        def look() -> None:
            if is_wanted():
                if not (self._store.fault or self._store.waiting()):
                    self._store.write(lambda database: None)
                self.look_for_others(is_wanted)

        self._runtime.timers.at(self._runtime.clock() + _LOOK_FOR_OTHERS, "others", look, keep_earlier=True)

    def review(self, slow: bool = False) -> None:
        store, faults = self._store, self._runtime.faults
        faults.report("storage", store.fault or (say("fault.slow-disk") if slow else None))
        faults.report("database", store.notice)
        if store.resets != self._resets:
            self._resets = store.resets
            self._write_everything()
        self._runtime.redraw()
