"""What Buzzer adds to the journal. These types are a stored format: add to them, never change them."""

from typing import TypeAlias

from engine.facts import Fact, Ruling, Scored
from engine.values import Seat

Sides: TypeAlias = tuple[tuple[Seat, ...], ...]


class Ruled(Ruling, frozen=True):
    """The host's ruling on the claim. `points` are added to the claimant's side, so a penalty is negative."""

    right: bool
    points: int


class Passed(Fact, frozen=True):
    """The question ends with no winner: the host skips it, or a clock runs out."""

    by_host: bool

    @property
    def is_ruling(self) -> bool:
        return self.by_host


class Valued(Fact, frozen=True):
    """What this one question is worth."""

    points: int
    penalty: int


class Corrected(Scored, frozen=True):
    """The host changes a score, apart from any question."""


class Regrouped(Fact, frozen=True):
    """Who is here for each side, `before` and `after` people came, went or changed teams."""

    before: Sides
    after: Sides
