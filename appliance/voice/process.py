"""Runs as the speech process. It owns the microphone, so sound never reaches the daemon, the disk or the network."""

import os
import queue
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from appliance.voice.checks import is_newest
from appliance.voice.wire import Broken, Heard, Listen, Order, Report
from engine.values import Refused
from engine.words.hearing import Speech
from hardware.sound import microphone

if TYPE_CHECKING:
    from appliance.voice.listener import Listener

NO_EXTRA = "The voice judge is not installed: run ./install.sh --voice, or pip install '.[voice]'."


def load_listener(model: Path) -> "Listener":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from appliance.voice.listener import Listener
        from appliance.voice.recogniser import Recogniser
    except ImportError:
        raise Refused(NO_EXTRA) from None
    # One core is left to the game, and one to the screen.
    return Listener(Recogniser(model, threads=max(1, min(4, (os.cpu_count() or 1) - 2))).recognise)


def _tell(report: Report) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
    sys.stdout.flush()


def _main(model: str, name: str) -> None:
    orders: queue.SimpleQueue[Order] = queue.SimpleQueue()

    def take_orders() -> None:
        for line in open(0, "rb"):  # noqa: SIM115 - for the life of the process
            orders.put(msgspec.json.decode(line, type=Order))
        os._exit(0)  # the daemon has gone

    if sys.platform != "win32":
        os.nice(5)
    threading.Thread(target=take_orders, daemon=True).start()
    try:
        listener = load_listener(Path(model))
    except Refused as error:
        _tell(Broken(str(error)))
        return
    from appliance.voice.capture import Capture  # its libraries are now known to be there

    capture = Capture(listener, lambda: microphone.Microphone(name or None), _tell, not is_newest(Path(model)))
    while True:
        try:
            order = orders.get(timeout=capture.patience)
        except queue.Empty:
            order = None
        if isinstance(order, Listen) and not orders.empty():
            _tell(Heard(order.request, Speech(unclear=True)))  # the game has moved on
        else:
            capture.step(order)


if __name__ == "__main__":
    _main(*sys.argv[1:])
