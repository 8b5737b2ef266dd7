"""Runs an output on a thread of its own, so that it can be slow or fail without touching the game."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from engine.game.events import EventView
from engine.game.views import BoxView
from hardware.fault import HardwareFault

RETRY_SECONDS = 5.0
log = logging.getLogger(__name__)


class Output(Protocol):
    def show(self, value: BoxView, event: EventView | None) -> float | None:
        """Shows a view, and any new event that has a sound. It may return the seconds after which to call it again."""

    def close(self) -> None: ...


class Worker:
    """A thread that shows an output the latest view. `report` gets each fault, and None once it is mended.

    Only the latest event waits while the output is busy, so that a slow one never plays a backlog.
    """

    def __init__(
        self,
        name: str,
        open_output: Callable[[], Output],
        report: Callable[[str | None], None],
        first: BoxView,
        retry_seconds: float = RETRY_SECONDS,
    ) -> None:
        self._name, self._open, self._report, self._retry_seconds = name, open_output, report, retry_seconds
        self._latest = first
        self._waiting: deque[EventView] = deque(maxlen=1)
        self._news = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def show(self, value: BoxView, event: EventView | None = None) -> None:
        self._latest = value
        if event:
            self._waiting.append(event)
        self._news.set()

    def close(self) -> None:
        self._stopping.set()
        self._news.set()
        self._thread.join(2)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._serve(self._open())
            except HardwareFault as fault:
                self._report(str(fault))
            except Exception as error:  # drivers raise all sorts, and none of it may end the game
                log.debug("%s failed", self._name, exc_info=True)
                self._report(f"The {self._name} failed ({error}). Check the wiring; the box keeps trying.")
            self._stopping.wait(self._retry_seconds)

    def _serve(self, output: Output) -> None:
        try:
            mended = False
            self._waiting.clear()  # it happened while the output was broken
            while True:
                self._news.clear()
                if self._stopping.is_set():
                    return
                event = self._waiting.pop() if self._waiting else None  # first, so that the view is no older
                again = output.show(self._latest, event)
                if not mended:
                    self._report(None)
                    mended = True
                self._news.wait(again)
        finally:
            with suppress(Exception):
                output.close()
