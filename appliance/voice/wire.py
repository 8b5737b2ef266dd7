"""Carries orders and reports between the daemon and the speech process, one JSON line at a time."""

import queue
import subprocess
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeAlias

import msgspec

from engine.values import Value
from engine.words.hearing import Speech


class Microphone(Value, frozen=True, tag=True):
    """An order to switch the microphone on or off, or the process's report of how it is."""

    on: bool
    fault: str | None = None


class Listen(Value, frozen=True, tag=True):
    """An order to hear an answer. It gives the number of words but no letter, which would steer the recogniser."""

    request: int
    words: int
    clock_ms: int
    meter: bool = False
    recording: bytes | None = None


class Level(Value, frozen=True, tag=True):
    decibels: int


class Levels(Value, frozen=True):
    """The loudness of a room and a voice, in decibels below full scale, and the share of samples that are clipped."""

    room_db: float
    voice_db: float
    clipped: float


class Heard(Value, frozen=True, tag=True):
    """The reply to a `Listen`. It has `levels` if a meter was asked for, and a `fault` if nothing could be heard."""

    request: int
    speech: Speech = Speech()
    fault: str | None = None
    levels: Levels | None = None
    has_old_model: bool = False


class Broken(Value, frozen=True, tag=True):
    """A report that the process cannot work, and is about to end."""

    fault: str


Order: TypeAlias = Microphone | Listen
Report: TypeAlias = Microphone | Level | Heard | Broken


class SpeechProcess:
    """The speech process as the daemon holds it. Threads do all the waiting, so the loop never does.

    `report` gets each thing that the process says, and a last `Broken` when it has ended.
    """

    def __init__(self, command: Sequence[str], report: Callable[[Report], None]) -> None:
        self._orders: queue.SimpleQueue[Order | None] = queue.SimpleQueue()
        self._stopped = threading.Event()
        self._process: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._run, args=(command, report), name="speech", daemon=True).start()

    def send(self, order: Order) -> None:
        self._orders.put(order)

    def stop(self) -> None:
        self._stopped.set()
        if self._process:
            self._process.kill()

    def _run(self, command: Sequence[str], report: Callable[[Report], None]) -> None:
        pipe = subprocess.PIPE
        with (
            suppress(OSError, msgspec.MsgspecError),
            subprocess.Popen(command, stdin=pipe, stdout=pipe) as self._process,
        ):
            try:
                threading.Thread(target=self._write, args=(self._process,), daemon=True).start()
                for line in () if self._stopped.is_set() else self._process.stdout or ():
                    report(msgspec.json.decode(line, type=Report))
            finally:
                self._process.kill()
        self._orders.put(None)
        report(Broken("The recogniser has stopped."))

    def _write(self, process: "subprocess.Popen[bytes]") -> None:
        with suppress(OSError, ValueError):
            while process.stdin and (order := self._orders.get()):
                process.stdin.write(msgspec.json.encode(order) + b"\n")
                process.stdin.flush()
