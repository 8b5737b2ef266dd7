"""Runs a box on its machine. An asyncio loop wakes it for an edge, a message or a deadline, and for nothing else."""

import asyncio
import logging
import os
import select
import selectors
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from msgspec import Struct

from appliance.clock import clock
from appliance.inputs.source import Watch, unwatched
from engine.values import SECOND, Nanos
from hardware.inputs.buttons import Buttons, Wiring
from hardware.inputs.usb.bus import Bus

log = logging.getLogger(__name__)


def take_priority() -> None:
    """Lets the calling thread run the moment that it wakes, where the system allows it. New threads stay ordinary."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(1))


def new_event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform != "linux":
        return asyncio.SelectorEventLoop()

    class PreciseSelector(selectors.EpollSelector):
        """Waits to the microsecond.

        epoll rounds each timeout up to a millisecond, which would be added to every verdict.
        """

        def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
            if timeout and 0 < timeout < 0.05:
                if not select.select([self.fileno()], [], [], timeout)[0]:
                    return []
                timeout = 0
            return super().select(timeout)

    return asyncio.SelectorEventLoop(PreciseSelector())


class Stepped(Protocol):
    def step(self) -> None: ...

    def due(self) -> Nanos | None: ...


class Driver:
    """Gives a box a step after each task, each edge and each deadline."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._box: Stepped | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due: Nanos | None = None

    def drive(self, box: Stepped) -> None:
        self._box = box
        self.step()

    def watch(self, buttons: Buttons) -> Callable[[], None]:
        """Wakes the box for these buttons' edges, until the function that it returns is called."""
        descriptor = buttons.fileno()

        def stop() -> None:
            if descriptor is not None:
                self._loop.remove_reader(descriptor)

        if descriptor is not None:
            self._loop.add_reader(descriptor, self.step)
        return stop

    def post(self, task: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self.run, task)

    def run(self, task: Callable[[], object]) -> None:
        """Runs a task and then a step. Only the loop's thread may call it."""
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
            due = box.due()
        except Exception:
            log.exception("The box's loop failed, and will try again")
            due = clock() + SECOND
        if due != self._timer_due:
            if self._timer:
                self._timer.cancel()
            self._timer_due = due
            self._timer = None if due is None else self._loop.call_later((due - clock()) / SECOND, self._wake)

    def _wake(self) -> None:
        self._timer = self._timer_due = None
        self.step()


class Platform(Struct, frozen=True, kw_only=True):
    """What a box needs from the machine that it runs on. Tests give it a virtual one.

    `post` queues a task for the box's thread, after which the box takes a step. Any thread may call it.
    """

    clock: Callable[[], Nanos]
    post: Callable[[Callable[[], object]], None]
    open_buttons: Callable[[Wiring], Buttons]
    read_pin: Callable[[], str]
    held_pins: Callable[[], set[int]] = set
    address: Callable[[], str] = str
    is_clock_set: Callable[[], bool] = lambda: True
    power_off: Callable[[], None] | None = None
    simulated: bool = False
    installed: bool = False
    watch: Watch = unwatched
    usb: Bus | None = None
