"""A computer player. It is shown only what a person could see, and takes time to act on it."""

from collections.abc import Callable
from random import Random

from engine.game.setup import Speed
from engine.panic.setup import PlayingCard
from engine.values import MILLISECOND, Nanos

THINKING_MS: dict[Speed, int] = {"slow": 2400, "steady": 1300, "quick": 650}


class Computer:
    """It makes up its mind at one moment and moves at the next, by when someone may have beaten it to the stack."""

    def __init__(self, speed: Speed, chance: Random) -> None:
        self.plan: tuple[int | None, PlayingCard] | None = None
        self._thinking = THINKING_MS[speed]
        self._chance = chance

    def look(self, face_up: list[tuple[int | None, PlayingCard]], fits: Callable[[PlayingCard], bool]) -> Nanos:
        """Chooses a card, or with none a flip, and says how long that will take."""
        self.plan = next((pair for pair in face_up if fits(pair[1])), None)
        return round(self._thinking * self._chance.uniform(0.7, 1.3)) * MILLISECOND
