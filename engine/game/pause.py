"""A game at rest."""

from engine.game.views import PauseCause
from engine.timing.hold import Holds
from engine.timing.signals import Signal
from engine.values import NotNow, Value


class Paused(Value, frozen=True):
    """A game at rest. Unless the host paused it, anyone can hold a button to carry on."""

    cause: PauseCause
    holds: Holds

    def take(self, signal: Signal) -> None:
        if self.cause != "host":
            self.holds.take(signal)


def check_paused(phase: object) -> None:
    if not isinstance(phase, Paused):
        raise NotNow("the game is not paused")
