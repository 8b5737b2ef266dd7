"""Runs a box on an asyncio loop: it wakes for an edge, a message or a deadline, and for nothing else."""

import asyncio
import logging
import os
import select
import selectors
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from appliance.box.box import Box
from engine.values import MICROSECOND, SECOND, Nanos

log = logging.getLogger(__name__)
# On Linux this must be the clock of the kernel's stamps. Windows' monotonic clock ticks only every 16 ms.
_ticks = time.monotonic_ns if sys.platform == "linux" else time.perf_counter_ns


def clock() -> Nanos:
    """Whole microseconds, as in a scenario, so that a replay judges a race exactly as the box did."""
    return _ticks() // MICROSECOND * MICROSECOND


def take_priority() -> None:
    """Lets the calling thread run the moment that it wakes, where the system allows it. New threads stay ordinary."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(1))


def new_event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform != "linux":
        return asyncio.SelectorEventLoop()

    class PreciseSelector(selectors.EpollSelector):
        """epoll rounds each timeout up to a millisecond, which would be added to every verdict."""

        def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
            if timeout and 0 < timeout < 0.05:
                if not select.select([self.fileno()], [], [], timeout)[0]:
                    return []
                timeout = 0
            return super().select(timeout)

    return asyncio.SelectorEventLoop(PreciseSelector())


class Driver:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._box: Box | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due: Nanos | None = None
        self._watched: int | None = None

    def drive(self, box: Box) -> None:
        self._box = box
        box.switches.before_close = self._unwatch
        box.switches.connect(box.config.pins.wiring())
        self.step()

    def post(self, task: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self.run, task)

    def run(self, task: Callable[[], object]) -> None:
        """On the loop's thread only."""
        try:
            task()
        finally:
            self.step()

    def stop(self) -> None:
        self._box = None

    def step(self) -> None:
        box = self._box
        if box is None:
            return
        try:
            box.step()
            due = clock() if box.floor.changed and not box.awaited else box.due()
        except Exception:
            log.exception("The box's loop failed, and will try again")
            due = clock() + SECOND
        if self._watched is None and box.switches.source:
            self._watched = box.switches.source.fileno()
            if self._watched is not None:
                self._loop.add_reader(self._watched, self.step)
        if due != self._timer_due:
            if self._timer:
                self._timer.cancel()
            self._timer_due = due
            self._timer = None if due is None else self._loop.call_later((due - clock()) / SECOND, self._wake)

    def _wake(self) -> None:
        self._timer = self._timer_due = None
        self.step()

    def _unwatch(self) -> None:
        if self._watched is not None:
            self._loop.remove_reader(self._watched)
            self._watched = None
