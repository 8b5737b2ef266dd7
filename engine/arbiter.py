"""Puts every input into the order in which it happened, whatever the order in which it arrived.

Games run in *settled* time, a little behind the clock: the moment up to which nothing more can arrive.
"""

import heapq
import itertools
import zlib
from collections.abc import Iterator
from typing import Protocol

from engine.edge_filter import LONG_AGO, REORDER, EdgeFilter
from engine.signals import WIRED_WINDOW, Edge, Release, Signal
from engine.values import Button, Nanos, earliest


class Timed(Protocol):
    """Anything that runs in settled time: a game, or the lobby."""

    def take(self, signal: Signal) -> None: ...

    def advance(self, now: Nanos, reach: Nanos) -> None:
        """All signals before `now` have been taken. `reach` is the widest dead-heat window of any input."""

    def due(self) -> Nanos | None:
        """When it next wants `advance`."""


class Arbiter:
    """Feed it edges, or add ready-made signals; then `run` hands them to a game in time order."""

    def __init__(self) -> None:
        self.lines: dict[Button, EdgeFilter] = {}
        self.settled: Nanos = LONG_AGO
        self._patience: Nanos = REORDER
        self._link_window: Nanos = 0
        self._waiting: list[tuple[Nanos, int, int, Signal]] = []
        self._arrivals = itertools.count()

    @property
    def reach(self) -> Nanos:
        return max(self._link_window, max((line.window for line in self.lines.values()), default=WIRED_WINDOW))

    def allow_for_links(self, delay: Nanos, window: Nanos) -> None:
        """Waits for the slowest phone in the game. With no phone, pass zeros."""
        self._patience, self._link_window = max(REORDER, delay), window

    def reset_line(self, button: Button, closed: bool, now: Nanos) -> None:
        """Starts a line afresh from a level that was read, as after lost events."""
        if button in self.lines and self.lines[button].health().down:
            self.add(Release(button, now))
        self.lines[button] = EdgeFilter(button, closed, now)

    def feed(self, edge: Edge) -> None:
        if edge.button not in self.lines:
            self.lines[edge.button] = EdgeFilter(edge.button)
        for signal in self.lines[edge.button].feed(edge):
            self.add(signal)

    def add(self, signal: Signal) -> None:
        # Equal stamps are ordered by lot, so that no seat or pin has the better of them.
        lot = zlib.adler32(str(hash((signal.at, signal.button))).encode())
        heapq.heappush(self._waiting, (signal.at, lot, next(self._arrivals), signal))

    def run(self, game: Timed, now: Nanos) -> None:
        for signal in self._settle(now):
            game.advance(max(signal.at, self.settled), self.reach)
            game.take(signal)
        game.advance(self.settled, self.reach)

    def due(self, game: Timed) -> Nanos | None:
        """The clock time at which `run` next has something to do."""
        wanted = earliest(game.due(), self._waiting[0][0] if self._waiting else None)
        blocked = self._undecided_since()
        if wanted is not None:
            wanted = None if blocked is not None and blocked <= wanted else wanted + self._patience
        return earliest(wanted, *(line.due() for line in self.lines.values()))

    def _undecided_since(self) -> Nanos | None:
        return earliest(*(line.undecided_since for line in self.lines.values()))

    def _settle(self, now: Nanos) -> Iterator[Signal]:
        for line in self.lines.values():
            if (due := line.due()) is not None and due <= now:
                for signal in line.advance(now):
                    self.add(signal)
        horizon = now - self._patience
        if (blocked := self._undecided_since()) is not None:
            horizon = min(horizon, blocked - 1)
        while self._waiting and self._waiting[0][0] <= horizon:
            yield heapq.heappop(self._waiting)[-1]
        self.settled = max(self.settled, horizon)
