"""What it costs to play a card that fits nowhere."""

from engine.values import MILLISECOND, SECOND, Nanos, Seat

_MOST_DOUBLINGS = 3
_FORGOTTEN_AFTER = 3 * SECOND


class Freezes:
    """A move while frozen starts the freeze again, and a wrong one soon after doubles it, so slapping blind loses."""

    def __init__(self, first_ms: int) -> None:
        self.thaws: dict[Seat, Nanos] = {}
        self._first = first_ms * MILLISECOND
        self._last: dict[Seat, tuple[Nanos, int]] = {}
        """When each seat's latest freeze ends, and how often it was doubled."""

    def freeze(self, seat: Seat, now: Nanos) -> None:
        ends, doublings = self._last.get(seat, (None, 0))
        if ends is None or now >= ends + _FORGOTTEN_AFTER:
            doublings = 0
        elif now >= ends:
            doublings = min(doublings + 1, _MOST_DOUBLINGS)
        self.thaws[seat] = now + self._first * 2**doublings
        self._last[seat] = self.thaws[seat], doublings

    def thaw(self, now: Nanos) -> None:
        self.thaws = {seat: end for seat, end in self.thaws.items() if end > now}
