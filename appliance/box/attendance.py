"""Who is in a game, who waits for the next, and who is holding a button to step out of it or to stop it."""

from collections.abc import Iterable

from engine.timing.hold import LONG_HOLD, Holds
from engine.timing.signals import Press, Signal
from engine.values import SECOND, Button, Nanos

LEAVING_HOLD = 5 * SECOND


class Attendance:
    """A player who completes one of `holds` leaves. Anyone else who does stops the game, so that the box asks."""

    def __init__(self, buttons: Iterable[Button | None], gone: frozenset[Button]) -> None:
        self.present = {button for button in buttons if button is not None and button not in gone}
        self.waiting: list[Button] = []
        self.holds = Holds(LEAVING_HOLD)

    def take(self, signal: Signal, may_leave: bool) -> bool:
        """Says whether this is the end of a slap by someone who is not playing."""
        is_player = signal.button in self.present
        if isinstance(signal, Press) and is_player and not may_leave:
            return False
        down_for = self.holds.take(signal)
        return down_for is not None and down_for < LONG_HOLD and not is_player

    def holding(self, now: Nanos) -> list[Button]:
        """Gives those who have held for long enough to be told what will happen."""
        return [button for button, since in self.holds.down.items() if since + LONG_HOLD <= now]

    def due(self, now: Nanos) -> Nanos | None:
        moments = (since + length for since in self.holds.down.values() for length in (LONG_HOLD, LEAVING_HOLD))
        return min((moment for moment in moments if moment > now), default=None)
