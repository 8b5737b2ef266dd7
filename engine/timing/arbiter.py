"""Puts every input into the order in which it happened, whatever the order in which it arrived.

Games run in *settled* time, a little behind the clock: the moment up to which nothing more can arrive.
"""

import heapq
import itertools
import zlib
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from engine.timing.edge_filter import LONG_AGO, REORDER, EdgeFilter, Fault
from engine.timing.link import Link
from engine.timing.signals import WIRED_WINDOW, Edge, Press, Release, Signal
from engine.values import Button, Nanos, earliest

T = TypeVar("T")


def _keep(notes: dict[Button, T], button: Button, value: T | None) -> None:
    if value is None:
        notes.pop(button, None)
    else:
        notes[button] = value


class Timed(Protocol):
    """Anything that runs in settled time: a game, or the lobby."""

    def take(self, signal: Signal) -> None: ...

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        """Moves on to `now`, before which all signals have been taken. `tie_window` is the widest of any input."""

    def due(self) -> Nanos | None:
        """Returns the moment at which it next wants `advance`."""


class Arbiter:
    """A queue of signals, which `run` hands to a game in time order. `feed` it edges, or `add` ready-made signals.

    Each of `links` is a phone that is waited for only until it has been heard from.
    """

    def __init__(self) -> None:
        self.lines: dict[Button, EdgeFilter] = {}
        self.faults: dict[Button, Fault] = {}
        self.settled: Nanos = LONG_AGO
        self.links: list[Link] = []
        self._patience: Nanos = REORDER
        self._link_window: Nanos = 0
        self._waiting: list[tuple[Nanos, int, int, Signal]] = []
        self._arrivals = itertools.count()
        # Only the lines that have something pending, so that an edge costs the same with two buttons or twelve.
        self._line_dues: dict[Button, Nanos] = {}
        self._undecided: dict[Button, Nanos] = {}
        self._wide_windows: dict[Button, Nanos] = {}

    @property
    def tie_window(self) -> Nanos:
        return max(self._link_window, WIRED_WINDOW, *self._wide_windows.values())

    @property
    def first_press(self) -> Nanos | None:
        """The time of the earliest press that is still waiting."""
        return min((at for at, _, _, signal in self._waiting if isinstance(signal, Press)), default=None)

    def allow_for_links(self, delay: Nanos, window: Nanos) -> None:
        """Waits `delay` for phones that are not among `links`. With no phone, pass zeros."""
        self._patience, self._link_window = max(REORDER, delay), window

    def reset_line(self, button: Button, closed: bool, now: Nanos, window: Nanos = WIRED_WINDOW) -> None:
        """Starts a line afresh from a level that was read, as after lost events."""
        if button in self.lines and self.lines[button].health().down:
            self.add(Release(button, now))
        self.lines[button] = line = EdgeFilter(button, closed, now)
        line.window = window
        self._note(line, [])

    def forget_lines(self, buttons: Iterable[Button]) -> None:
        """Forgets the lines of a source that has gone."""
        for button in buttons:
            for pending in (self.lines, self.faults, self._line_dues, self._undecided, self._wide_windows):
                pending.pop(button, None)

    def feed(self, edge: Edge) -> None:
        if edge.button not in self.lines:
            self.lines[edge.button] = EdgeFilter(edge.button)
        line = self.lines[edge.button]
        self._note(line, line.feed(edge))

    def add(self, signal: Signal) -> None:
        # Equal stamps are ordered by lot, so that no seat or pin has the better of them.
        lot = zlib.adler32(str(hash((signal.at, signal.button))).encode())
        heapq.heappush(self._waiting, (signal.at, lot, next(self._arrivals), signal))

    def run(self, game: Timed, now: Nanos) -> None:
        for signal in self._settle(now):
            game.advance(max(signal.at, self.settled), self.tie_window)
            game.take(signal)
        game.advance(self.settled, self.tie_window)

    def wanted(self, game: Timed) -> Nanos | None:
        """Returns the moment that must be settled before anything more can happen."""
        return earliest(game.due(), self._waiting[0][0] if self._waiting else None)

    def due(self, game: Timed) -> Nanos | None:
        """Returns the clock time at which `run` next has something to do."""
        if (wanted := self.wanted(game)) is not None:
            blocked, patience = earliest(*self._undecided.values()), self._patience
            for link in self.links:
                if link.heard_to < wanted:
                    patience = max(patience, link.wait)
            wanted = None if blocked is not None and blocked <= wanted else wanted + patience
        return earliest(wanted, *self._line_dues.values())

    def _note(self, line: EdgeFilter, signals: list[Press | Release]) -> None:
        for signal in signals:
            self.add(signal)
        button = line.button
        _keep(self._line_dues, button, line.due())
        _keep(self._undecided, button, line.undecided_since)
        # This runs for every edge, and these two are nearly always empty.
        if self._wide_windows or line.window > WIRED_WINDOW:
            _keep(self._wide_windows, button, line.window if line.window > WIRED_WINDOW else None)
        if self.faults or line.fault:
            _keep(self.faults, button, line.fault)

    def _settle(self, now: Nanos) -> Iterator[Signal]:
        for line in [self.lines[button] for button, due in self._line_dues.items() if due <= now]:
            self._note(line, line.advance(now))
        horizon = now - self._patience
        for link in self.links:
            horizon = min(horizon, max(link.heard_to, now - link.wait))
        if (blocked := earliest(*self._undecided.values())) is not None:
            horizon = min(horizon, blocked - 1)
        while self._waiting and self._waiting[0][0] <= horizon:
            yield heapq.heappop(self._waiting)[-1]
        self.settled = max(self.settled, horizon)
