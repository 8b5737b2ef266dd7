"""The steps that games have in common. A step is where a game is just now, and pages know only its `phase`."""

from typing import ClassVar

from msgspec import Struct, field

from engine.game.views import PauseCause, PhaseName
from engine.timing.hold import Holds
from engine.timing.race import HANDS_FALLING, Race
from engine.values import Nanos, Seat


class Step(Struct):
    phase: ClassVar[PhaseName] = "ready"

    def due(self) -> Nanos | None:
        """Returns when the step runs out, and the game resumes."""
        return None


class FaceDown(Step):
    """A person is to turn the card: the `flipper`, or else the host."""

    flipper: Seat | None = None


class Waiting(Step):
    """The random wait before the buttons open. It `forgives` a press in its first moments, which was meant earlier."""

    race: Race
    forgives: Nanos = HANDS_FALLING


class Racing(Step):
    phase = "race"
    race: Race


class Result(Step):
    phase = "result"
    until: Nanos

    def due(self) -> Nanos | None:
        return self.until


class Paused(Step):
    """A game at rest. Unless the host paused it, any player can hold a button to carry on."""

    phase = "paused"
    cause: PauseCause
    holds: Holds = field(default_factory=Holds)

    def due(self) -> Nanos | None:
        return self.holds.due()


class Over(Step):
    phase = "over"
