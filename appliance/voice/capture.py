"""Reads the microphone inside the speech process, and carries out the daemon's orders."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Protocol

import numpy as np
from msgspec.structs import replace

from appliance.voice.audio import Samples, read_wav
from appliance.voice.listener import (
    FRAME,
    FRAME_MS,
    PRE_ROLL_FRAMES,
    Listener,
    decibels,
    frames_of,
    levels_of,
    room_level,
)
from appliance.voice.wire import Heard, Level, Listen, Microphone, Order, Report
from engine.values import Refused
from hardware.fault import HardwareFault

RETRY_SECONDS = 3
RING_FRAMES = 94
_ROOM_FRAMES = 47


class Source(Protocol):
    def read(self) -> Samples: ...

    def close(self) -> None: ...


class Capture:
    """Keeps the last three seconds of sound while the microphone is on, and listens when told to."""

    def __init__(
        self,
        listener: Listener,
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
        """Returns how long to wait for an order before calling `step` without one."""
        return 0 if self._source else RETRY_SECONDS if self._wanted else None

    def step(self, order: Order | None) -> None:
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
        frames = frames_of(samples := read_wav(recording))
        levels = levels_of(frames, room_level(frames)) if order.meter else None
        return Heard(order.request, self._listener.hear_recording(samples, order.words), levels=levels)

    def _hear_microphone(self, order: Listen) -> Heard:
        # A try has only just switched the microphone on, so the room is not yet known.
        while order.meter and len(self._ring) < _ROOM_FRAMES:
            next(self._frames)
        ring = list(self._ring)
        room, heard = room_level(ring), ring[-PRE_ROLL_FRAMES:]
        frames = chain(tuple(heard), self._metered(heard) if order.meter else self._frames)
        speech = self._listener.hear(frames, order.words, PRE_ROLL_FRAMES + order.clock_ms // FRAME_MS, room)
        return Heard(order.request, speech, levels=levels_of(heard, room) if order.meter else None)

    def _metered(self, kept: list[Samples]) -> Iterator[Samples]:
        while few := list(islice(self._frames, 3)):
            self._tell(Level(round(max(map(decibels, few)))))
            kept += few
            yield from few

    def _framed(self, source: Source) -> Iterator[Samples]:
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
