"""The speech process as the daemon holds it. Threads do all the waiting, so the loop never does."""

import queue
import subprocess
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec

from appliance.voice.wire import Broken, Order, Report


class Child:
    """`report` gets each thing that the process says, and a last `Broken` when it has ended."""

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
