"""Deletes something from the database, and from every copy that the box has of it."""

import sqlite3
from collections.abc import Callable

from appliance.actions.idempotency import Idempotency
from appliance.actions.on_loop import OnLoop
from appliance.box.pupils import Pupils
from appliance.box.records import Records
from appliance.storage import pupils
from appliance.storage.copies import Depth
from appliance.storage.pupils import Traces
from appliance.storage.rows import empty_set_aside, has_set_aside
from appliance.storage.snapshots import Snapshots
from appliance.storage.store import Change, Store
from engine.api_types import Request
from engine.values import NotNow


class DamagedCopies(NotNow):
    code = "damaged-copies"


def deleting(*statements: tuple[str, tuple[object, ...]]) -> Change:
    return lambda database: [database.execute(*statement) for statement in statements]


class Eraser:
    def __init__(
        self,
        on_loop: OnLoop,
        store: Store,
        snapshots: Snapshots,
        records: Records,
        on_box: Pupils,
        idempotency: Idempotency,
    ) -> None:
        self._on_loop, self._store, self._snapshots = on_loop, store, snapshots
        self._records, self._on_box, self._idempotency = records, on_box, idempotency

    def erase(self, change: Change, first: Callable[[], object] = lambda: None, depth: Depth = "scraps") -> None:
        """Makes the change everywhere. `first` runs on the loop, in the same transaction."""

        def whole_change(database: sqlite3.Connection) -> None:
            # Overwriting a long list needs as much room as the list. A full disk waits for the scrubbing instead.
            database.execute(f"PRAGMA secure_delete = {'FAST' if self._store.fault and depth != 'rows' else 'ON'}")
            try:
                change(database)
                if depth == "damaged":
                    empty_set_aside(database)
            finally:
                database.execute("PRAGMA secure_delete = ON")

        def hand_over() -> None:
            first()
            self._store.edit(whole_change)
            self._records.refresh()

        with self._snapshots.erasing(whole_change, depth):
            self._on_loop.run(hand_over)
            self._idempotency.forget_replies()

    def erase_pupils(
        self, request: Request, traces: Traces, change: Callable[[Traces], Change], first: Callable[[], object]
    ) -> None:
        """Takes them out of every game, the room and the league. Damaged data goes only if the request agrees."""
        store = self._store
        with store.signed(None):  # it may set a damaged game aside, which is not yet the deletion
            traces = pupils.traced(store, traces.seen_at(self._on_loop.run(self._on_box.phones)))
        if request.arguments.get("damaged") != "delete" and (damaged := self._damaged()):
            raise DamagedCopies(
                f"nothing was deleted. The box has kept damaged data in case it can be mended ({damaged})."
                " That may hold this name too, and cannot be edited, so all of it would have to be deleted with them."
            )
        guest_names = pupils.guest_names(store, traces)

        def forget() -> None:
            first()
            self._on_box.forget(traces, guest_names)

        self.erase(change(traces), forget, depth="damaged")

    def _damaged(self) -> str:
        files = [path.name for path in self._store.copies.damaged() if not path.name.endswith(("-wal", "-shm"))]
        return ", ".join([*files, *(["games, classes or lists that were set aside"] * has_set_aside(self._store))])
