"""The journal of a game of Buzzer. These types are a stored format: add to them, never change them."""

from typing import ClassVar, TypeAlias

from engine.journal import Began, Fact
from engine.timing.facts import Raced, Trailed
from engine.values import Seat

Sides: TypeAlias = tuple[tuple[Seat, ...], ...]


class Claimed(Fact, frozen=True):
    """Who is to answer after the last race. Team-mates cannot be in a dead heat, so the race alone does not say."""

    seat: Seat


class Ruled(Fact, frozen=True):
    """The host's ruling on the claim. `points` are added to the claimant's side, so a penalty is negative."""

    scores: ClassVar[bool] = True
    right: bool
    points: int


class Passed(Fact, frozen=True):
    """The question ends with no winner: the host skips it, or a clock runs out."""

    by_host: bool


class Valued(Fact, frozen=True):
    """What this one question is worth. Undo does not take it back."""

    points: int
    penalty: int


class Corrected(Fact, frozen=True):
    scores: ClassVar[bool] = True
    side: int
    points: int


class Regrouped(Fact, frozen=True):
    """Who is here for each side, `before` and `after` people came, went or changed teams."""

    before: Sides
    after: Sides


class Removed(Fact, frozen=True):
    """The host has put this player out for good, so they can no longer win."""

    seat: Seat


class Ended(Fact, frozen=True):
    scores: ClassVar[bool] = True
    winners: tuple[int, ...]


class Undone(Fact, frozen=True):
    scores: ClassVar[bool] = True


BuzzerFact: TypeAlias = (
    Began | Raced | Trailed | Claimed | Ruled | Passed | Valued | Corrected | Regrouped | Removed | Ended | Undone
)
