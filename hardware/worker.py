"""Runs an output on a thread of its own, so that it can be slow or fail without touching the game."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from hardware.fault import HardwareFault

RETRY_SECONDS = 5.0
T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)
log = logging.getLogger(__name__)


class Output(Protocol[T_contra]):
    def show(self, value: T_contra) -> float | None:
        """With a number of seconds, it asks to be shown the same value again after that long."""

    def close(self) -> None: ...


class Worker(Generic[T]):
    """Shows the latest value that it was given. `report` gets each fault, and None once it is mended."""

    def __init__(
        self,
        name: str,
        open_output: Callable[[], Output[T]],
        report: Callable[[str | None], None],
        first: T,
        retry_seconds: float = RETRY_SECONDS,
    ) -> None:
        self._name, self._open, self._report, self._retry_seconds = name, open_output, report, retry_seconds
        self._latest = first
        self._news = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def show(self, value: T) -> None:
        self._latest = value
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

    def _serve(self, output: Output[T]) -> None:
        try:
            mended = False
            while True:
                self._news.clear()
                if self._stopping.is_set():
                    return
                again = output.show(self._latest)
                if not mended:
                    self._report(None)
                    mended = True
                self._news.wait(again)
        finally:
            with suppress(Exception):
                output.close()
