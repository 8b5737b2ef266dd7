"""Deletes something from the database, and from every copy that the box has of it."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass

from appliance.actions.idempotency import Idempotency
from appliance.actions.on_loop import OnLoop
from appliance.box.highlights import Records
from appliance.box.player_names import Pupils
from appliance.storage import pupils
from appliance.storage.copies import Depth
from appliance.storage.database import Change
from appliance.storage.pupils import Traces
from appliance.storage.snapshots import Snapshots
from appliance.storage.store import Store
from engine.api_types import Request
from engine.values import NotNow


class DamagedCopies(NotNow):
    code = "damaged-copies"


@dataclass
class Eraser:
    loop: OnLoop
    store: Store
    snapshots: Snapshots
    records: Records
    on_box: Pupils
    idempotency: Idempotency

    def erase(self, change: Change, first: Callable[[], object] = lambda: None, depth: Depth = "scraps") -> None:
        """Makes a deletion in the database and in every copy. `first` runs on the loop, in the same transaction."""

        def whole_change(database: sqlite3.Connection) -> None:
            # Overwriting a long list needs as much room as the list. A full disk waits for the scrubbing instead.
            database.execute(f"PRAGMA secure_delete = {'FAST' if self.store.fault and depth != 'rows' else 'ON'}")
            try:
                change(database)
                if depth == "damaged":  # what was set aside goes, and the notices of it stay
                    database.execute("UPDATE damage SET body = NULL WHERE body IS NOT NULL")
            finally:
                database.execute("PRAGMA secure_delete = ON")

        def hand_over() -> None:
            first()
            self.store.edit(whole_change)
            self.records.refresh()

        with self.snapshots.erasing(whole_change, depth):
            self.loop.run(hand_over)
            self.idempotency.forget_replies()

    def erase_pupils(
        self, request: Request, traces: Traces, change: Callable[[Traces], Change], first: Callable[[], object]
    ) -> None:
        """Takes pupils out of every game, the room and the league. Damaged data goes only if the request agrees."""
        with self.store.with_receipt(None):  # it may set a damaged game aside, which is not yet the deletion
            traces = pupils.traced(self.store, traces.seen_at(self.loop.run(self.on_box.phones)))
        if request.arguments.get("damaged") != "delete" and (damaged := self._damaged_data()):
            raise DamagedCopies(
                f"nothing was deleted. The box has kept damaged data in case it can be mended ({', '.join(damaged)})."
                " That may hold this name too, and cannot be edited, so all of it would have to be deleted with them."
            )
        guest_names = pupils.guest_names(self.store, traces)

        def forget() -> None:
            first()
            self.on_box.forget(traces, guest_names)

        self.erase(change(traces), forget, depth="damaged")

    def _damaged_data(self) -> list[str]:
        kept = [path.name for path in self.store.copies.damaged() if not path.name.endswith(("-wal", "-shm"))]
        if self.store.read("SELECT 1 FROM damage WHERE body IS NOT NULL"):
            kept.append("games, classes or lists that were set aside")
        return kept
