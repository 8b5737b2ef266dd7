"""The table's say on an answer: it stands unless half of the others hold their buttons down."""

from typing import Literal

from engine.timing.hold import Holds
from engine.timing.signals import Press, Signal
from engine.values import MILLISECOND, Button, Nanos

LATE_SLAPS = 600 * MILLISECOND
"""A press this soon after the claim was meant for the race, however long the hand then rests there."""
OBJECTION_HOLD = 500 * MILLISECOND


class Vote:
    def __init__(
        self, stands: Literal["right", "wrong"], voters: frozenset[Button], claimed: Nanos, closes: Nanos
    ) -> None:
        self.stands = stands
        self.needed = max(1, (len(voters) + 1) // 2)
        self.objectors: set[Button] = set()
        self._voters = voters
        self._opens = claimed + LATE_SLAPS
        self._closes = closes
        self._holds = Holds(OBJECTION_HOLD)

    def take(self, signal: Signal) -> None:
        if signal.button in self._voters and (not isinstance(signal, Press) or self._opens <= signal.at < self._closes):
            self._holds.take(signal)

    def due(self) -> Nanos:
        return self._holds.due() or self._closes

    def outcome(self, now: Nanos) -> Literal["right", "wrong"] | None:
        """None while it is open. A hold that began in time may finish."""
        self.objectors.update(self._holds.completed(now))
        if len(self.objectors) >= self.needed:
            return "wrong" if self.stands == "right" else "right"
        return self.stands if now >= self._closes and not self._holds.down else None
