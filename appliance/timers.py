"""Things to do later, by the box's clock."""

from collections.abc import Callable, Hashable

from engine.values import Nanos


class Timers:
    """Each entry has a key, and a new entry replaces the one with the same key."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, tuple[Nanos, Callable[[], object]]] = {}

    def at(self, moment: Nanos, key: Hashable, task: Callable[[], object], keep_earlier: bool = False) -> None:
        if not (keep_earlier and key in self._entries):
            self._entries[key] = moment, task

    def cancel(self, key: Hashable) -> None:
        self._entries.pop(key, None)

    def due(self) -> Nanos | None:
        return min((moment for moment, _ in self._entries.values()), default=None)

    def run(self, now: Nanos) -> None:
        for key, entry in sorted((e for e in self._entries.items() if e[1][0] <= now), key=lambda e: e[1][0]):
            if self._entries.get(key) is entry:
                del self._entries[key]
                entry[1]()
