"""Switching off with no keyboard: both of the host's buttons, held down together."""

from engine.timing.hold import Holds
from engine.timing.signals import Signal
from engine.values import SECOND, Nanos

SHUTDOWN_HOLD = 5 * SECOND


class ShutdownHold:
    def __init__(self) -> None:
        self._holds = Holds()

    def take(self, signal: Signal) -> None:
        """A signal of one of the host's buttons."""
        self._holds.take(signal)

    def due(self) -> Nanos | None:
        down = self._holds.down
        return max(down.values()) + SHUTDOWN_HOLD if len(down) == 2 else None

    def completed(self, now: Nanos) -> bool:
        if (due := self.due()) is None or now < due:
            return False
        self._holds.down.clear()
        return True
