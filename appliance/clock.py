"""Keeps the box's time: its steady clock, the date if it is known, and timers."""

import sys
import time
from collections.abc import Callable, Hashable
from datetime import datetime, timedelta, tzinfo
from secrets import token_hex

from engine.values import MICROSECOND, SECOND, Nanos

# On Linux this must be the clock of the kernel's stamps. Windows' monotonic clock ticks only every 16 ms.
_ticks = time.monotonic_ns if sys.platform == "linux" else time.perf_counter_ns
_DAY = 24 * 3600 * SECOND


def clock() -> Nanos:
    """Returns the steady time in whole microseconds, as in a scenario, so that a replay judges as the box did."""
    return _ticks() // MICROSECOND * MICROSECOND


class Calendar:
    """The date and the time of day, if the box knows them. A Pi has no clock battery, so offline its own are false.

    It believes the machine while `is_clock_set`, and otherwise what a host has told it. Any thread may ask it.
    """

    def __init__(self, clock: Callable[[], Nanos], is_clock_set: Callable[[], bool]) -> None:
        self._clock, self._is_clock_set = clock, is_clock_set
        self._told: tuple[datetime, Nanos, tzinfo] | None = None
        self._began, self._run = clock(), token_hex(4)

    def tell(self, moment: datetime, zone: tzinfo) -> None:
        self._told = moment, self._clock(), zone

    def now(self) -> datetime | None:
        if self._is_clock_set():
            return datetime.now().astimezone()
        if self._told is None:
            return None
        moment, at, zone = self._told
        return (moment + timedelta(microseconds=(self._clock() - at) // MICROSECOND)).astimezone(zone)

    def label(self) -> str:
        """Returns the date and time to print, or an empty string."""
        return f"{now:%Y-%m-%d %H:%M}" if (now := self.now()) else ""

    def day(self) -> str:
        """Returns a name for today. With no date, a day begins at the start and every 24 hours after it."""
        return self.label()[:10] or f"{self._run}-{(self._clock() - self._began) // _DAY}"


class Timers:
    """Tasks to run later, by the box's clock. A new timer replaces the one with the same key."""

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
