"""The facts that any game writes down. Stored games are made of facts, so each keeps its tag and fields for ever."""

from collections.abc import Collection
from typing import ClassVar, Literal, Self

from msgspec import Struct

from engine.values import Seat


class Fact(Struct, frozen=True, tag_field="is", tag=str.lower):
    """One line of a game's journal. Its stored tag is its class's name, so a renamed fact must state the old `tag`."""

    scores: ClassVar[bool] = False
    """Whether the screen must wait until the fact is stored."""
    can_wait: ClassVar[bool] = False
    """Whether the fact may go to disk with the next one, to spare the card a write."""
    is_acknowledged: ClassVar[bool] = False
    """Whether a player has been told that it counts, so that it waits only for the others of the same second."""

    @property
    def is_ruling(self) -> bool:
        """Says whether Undo goes back to just before this fact."""
        return False

    def without_answers(self, seats: Collection[Seat]) -> Self:
        """Returns the fact with no word that these seats gave, and the same scores. With none, it returns itself."""
        return self


class Ruling(Fact, frozen=True):
    """A fact that changes a score, and that Undo takes back."""

    scores = True

    @property
    def is_ruling(self) -> bool:
        return True


class Scored(Ruling, frozen=True):
    """A side gains so many points."""

    side: int
    points: int = 1


class Claimed(Fact, frozen=True):
    """This seat is to answer, until the next ruling. Team-mates cannot tie, so the race alone does not say who."""

    seat: Seat


class Began(Fact, frozen=True):
    """The first line of a game that has nothing to deal."""


class Ended(Ruling, frozen=True):
    """The end of a game. `winners` are sides."""

    winners: tuple[int, ...]
    by: Literal["rules", "host", "limit"] = "host"

    @property
    def is_ruling(self) -> bool:
        return self.by == "host"


class Undone(Fact, frozen=True):
    """Takes back the last ruling. Undo is one more fact, so nothing is rewritten."""

    scores = True


class Seated(Fact, frozen=True):
    """A player has come, or come back, and counts as having had so many `turns`."""

    seat: Seat
    turns: int = 0


class Left(Fact, frozen=True):
    seat: Seat


class Excused(Fact, frozen=True):
    """These players are absent, and all others are here."""

    seats: tuple[Seat, ...]


class Removed(Fact, frozen=True):
    """The host has taken this player out for good, so they cannot win."""

    scores = True
    seat: Seat
