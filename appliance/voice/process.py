"""The speech process. It owns the microphone, so sound never reaches the daemon, the disk or the network."""

import os
import queue
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import msgspec
from msgspec.structs import replace

from appliance.voice.checks import is_newest
from appliance.voice.wire import Broken, Heard, Level, Listen, Microphone, Order, Report
from engine.values import Refused
from engine.words.hearing import Speech
from hardware.fault import HardwareFault
from hardware.sound import microphone

if TYPE_CHECKING:
    from appliance.voice.audio import Samples
    from appliance.voice.listener import Listener

RETRY_SECONDS = 3
RING_FRAMES = 94
_ROOM_FRAMES = 47
NO_EXTRA = "The voice judge is not installed: run ./install.sh --voice, or pip install '.[voice]'."


class Source(Protocol):
    def read(self) -> "Samples": ...

    def close(self) -> None: ...


class Attendant:
    """Keeps the last three seconds of sound while the microphone is on, and listens when told to."""

    def __init__(
        self,
        listener: "Listener",
        open_source: Callable[[], Source],
        tell: Callable[[Report], None],
        has_old_model: bool = False,
    ) -> None:
        self._listener, self._open_source, self._tell = listener, open_source, tell
        self._has_old_model = has_old_model
        self._source: Source | None = None
        self._frames: Iterator[Samples] = iter(())
        self._ring: deque[Samples] = deque(maxlen=RING_FRAMES)
        self._wanted = False
        self._fault = "The microphone is off."
        self._retry_at = 0.0

    @property
    def patience(self) -> float | None:
        """How long to wait for an order before calling `attend`."""
        return 0 if self._source else RETRY_SECONDS if self._wanted else None

    def attend(self, order: Order | None) -> None:
        if isinstance(order, Microphone):
            self._wanted, self._retry_at = order.on, 0
        try:
            if self._wanted and self._source is None and time.monotonic() >= self._retry_at:
                self._source = self._open_source()
                self._frames = self._framed(self._source)
                self._tell(Microphone(True))
            elif self._source and not self._wanted:
                self._close(None)
            if self._source and order is None:
                next(self._frames)
        except HardwareFault as fault:
            self._close(str(fault))
        if isinstance(order, Listen):
            self._tell(replace(self._listen(order), has_old_model=self._has_old_model))

    def _listen(self, order: Listen) -> Heard:
        try:
            if order.recording is not None:
                return self._hear_recording(order, order.recording)
            return self._hear_microphone(order) if self._source else Heard(order.request, fault=self._fault)
        except HardwareFault as fault:
            self._close(str(fault))
            return Heard(order.request, fault=str(fault))
        except Refused as error:
            return Heard(order.request, fault=f"The recording could not be used: {error}.")

    def _hear_recording(self, order: Listen, recording: bytes) -> Heard:
        from appliance.voice.audio import read_wav
        from appliance.voice.listener import frames_of, levels_of, room_level

        frames = frames_of(samples := read_wav(recording))
        levels = levels_of(frames, room_level(frames)) if order.meter else None
        return Heard(order.request, self._listener.hear_recording(samples, order.words), levels=levels)

    def _hear_microphone(self, order: Listen) -> Heard:
        from appliance.voice.listener import FRAME_MS, PRE_ROLL_FRAMES, levels_of, room_level

        # A try has only just switched the microphone on, so the room is not yet known.
        while order.meter and len(self._ring) < _ROOM_FRAMES:
            next(self._frames)
        ring = list(self._ring)
        room, heard = room_level(ring), ring[-PRE_ROLL_FRAMES:]
        frames = chain(tuple(heard), self._metered(heard) if order.meter else self._frames)
        speech = self._listener.hear(frames, order.words, PRE_ROLL_FRAMES + order.clock_ms // FRAME_MS, room)
        return Heard(order.request, speech, levels=levels_of(heard, room) if order.meter else None)

    def _metered(self, kept: "list[Samples]") -> "Iterator[Samples]":
        from appliance.voice.listener import decibels

        while few := list(islice(self._frames, 3)):
            self._tell(Level(round(max(map(decibels, few)))))
            kept += few
            yield from few

    def _framed(self, source: Source) -> "Iterator[Samples]":
        import numpy as np

        from appliance.voice.listener import FRAME

        pending = np.zeros(0, np.float32)
        while True:
            pending = np.concatenate([pending, source.read()])
            while len(pending) >= FRAME:
                frame, pending = pending[:FRAME], pending[FRAME:]
                self._ring.append(frame)
                yield frame

    def _close(self, fault: str | None) -> None:
        if self._source:
            self._source.close()
        self._source, self._fault = None, fault or "The microphone is off."
        self._retry_at = time.monotonic() + RETRY_SECONDS
        self._ring.clear()
        self._tell(Microphone(False, fault))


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
    attendant = Attendant(listener, lambda: microphone.Microphone(name or None), _tell, not is_newest(Path(model)))
    while True:
        try:
            order = orders.get(timeout=attendant.patience)
        except queue.Empty:
            order = None
        if isinstance(order, Listen) and not orders.empty():
            _tell(Heard(order.request, Speech(unclear=True)))  # the game has moved on
        else:
            attendant.attend(order)


if __name__ == "__main__":
    _main(*sys.argv[1:])
