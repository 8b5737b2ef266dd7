"""The limits on Panic's players: the time that a computer takes, and the freeze after a card that fits nowhere."""

from collections.abc import Callable
from random import Random

from engine.game.setup import Speed
from engine.panic.setup import PlayingCard
from engine.values import MILLISECOND, SECOND, Nanos, Seat

THINKING_MS: dict[Speed, int] = {"slow": 2400, "steady": 1300, "quick": 650}
_MOST_DOUBLINGS = 3
_FORGOTTEN_AFTER = 3 * SECOND


class Computer:
    """A computer player. It sees only what a person could, and by the time that it moves it may have been beaten."""

    def __init__(self, speed: Speed, chance: Random) -> None:
        self.plan: tuple[int | None, PlayingCard] | None = None
        self._thinking = THINKING_MS[speed]
        self._chance = chance

    def look(self, face_up: list[tuple[int | None, PlayingCard]], fits: Callable[[PlayingCard], bool]) -> Nanos:
        """Chooses a card, or with none a flip, and says how long that will take."""
        self.plan = next((pair for pair in face_up if fits(pair[1])), None)
        return round(self._thinking * self._chance.uniform(0.7, 1.3)) * MILLISECOND


class Freezes:
    """Who is frozen. A move while frozen starts it again, and a wrong one soon after doubles it, so mashing loses."""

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
