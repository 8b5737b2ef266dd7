"""Notices a button that is kept down."""

from engine.timing.signals import Press, Release, Signal
from engine.values import MILLISECOND, Button, Nanos

LONG_HOLD = 1500 * MILLISECOND


class Holds:
    """The buttons that are down now, and when each will have been held for `length`."""

    def __init__(self, length: Nanos = LONG_HOLD) -> None:
        self.down: dict[Button, Nanos] = {}
        self._length = length

    def take(self, signal: Signal) -> Nanos | None:
        """Follows a signal. If it ends a press that was too short for a hold, returns how long the button was down."""
        if isinstance(signal, Press) and not signal.words:  # a typed word has no release
            self.down[signal.button] = signal.at
        elif isinstance(signal, Release) and signal.button in self.down:
            return signal.at - self.down.pop(signal.button)
        return None

    def due(self) -> Nanos | None:
        return min(self.down.values()) + self._length if self.down else None

    def completed(self, now: Nanos) -> list[Button]:
        held = [button for button, since in self.down.items() if since + self._length <= now]
        for button in held:
            del self.down[button]
        return held
