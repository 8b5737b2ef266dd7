"""The journal of a game of Penguin Panic. These types are a stored format: add to them, never change them."""

from collections.abc import Collection
from typing import ClassVar, Literal, Self, TypeAlias

from msgspec.structs import replace

from engine.journal import Fact
from engine.questions.cards import Card, Colour, Ice
from engine.timing.facts import Raced, Trailed
from engine.values import Seat
from engine.words.demand import Demand


class Dealt(Fact, frozen=True):
    """A new pile. With `tied`, it is a tie-break between those sides."""

    cards: tuple[Card, ...]
    last_circle: Colour
    tied: tuple[int, ...] = ()


class Iced(Fact, frozen=True):
    ice: tuple[Ice, ...]


class Shown(Fact, frozen=True):
    turn: int


class Replaced(Fact, frozen=True, omit_defaults=True):
    """With `afresh`, the misses on the old card do not count against the new one."""

    card: Card
    afresh: bool = False


class Returned(Fact, frozen=True):
    """A clue that was missed goes back into the pile, under so many cards."""

    card: Card
    depth: int


class Lineup(Fact, frozen=True):
    """Who plays the present card, where that is not everyone whose turn it is. In a duel, the Head Penguin is first."""

    seats: tuple[Seat, ...]


class Seated(Fact, frozen=True):
    """A player has come, or come back, and counts as having had so many `turns`."""

    seat: Seat
    turns: int


class Left(Fact, frozen=True):
    seat: Seat


class Removed(Fact, frozen=True):
    """The host has taken this player out for good, so they cannot win."""

    scores: ClassVar[bool] = True
    seat: Seat


class Rescored(Fact, frozen=True):
    """In Elimination, the penalties of someone who has come late or has left."""

    scores: ClassVar[bool] = True
    seat: Seat
    score: int


class Picked(Fact, frozen=True):
    seat: Seat


class Excused(Fact, frozen=True):
    """These team members are away, and get no turn."""

    seats: tuple[Seat, ...]


class Missed(Fact, frozen=True, omit_defaults=True):
    turn: int
    seat: Seat
    words: tuple[str, ...] = ()
    reason: str | None = None

    def without_answers(self, seats: Collection[Seat]) -> Self:
        return replace(self, words=()) if self.words and self.seat in seats else self


class Settled(Fact, frozen=True, kw_only=True, omit_defaults=True):
    """The end of a card. `points` go to the side `charged`: the winner's, or in Elimination the loser's.

    `turn` is the race that settled it, and `duel` the Head Penguin and Challenger who play next. Its `words` are the
    winner's, unless they were `said_by` someone else.
    """

    scores: ClassVar[bool] = True
    how: Literal["right", "slap", "missed", "nobody", "skip"]
    playing: tuple[Seat, ...]
    played_ms: int
    demand: Demand | None = None
    turn: int | None = None
    winner: Seat | None = None
    charged: int | None = None
    points: int = 0
    words: tuple[str, ...] = ()
    duel: tuple[Seat, Seat] | None = None
    said_by: Seat | None = None

    def without_answers(self, seats: Collection[Seat]) -> Self:
        speaker = self.winner if self.said_by is None else self.said_by
        return replace(self, words=()) if self.words and speaker in seats else self


class Given(Fact, frozen=True):
    """The host settles the last card another way."""

    scores: ClassVar[bool] = True
    instead: Settled

    def without_answers(self, seats: Collection[Seat]) -> Self:
        """Any of those who played the card may have said its words."""
        is_theirs = self.instead.words and any(seat in seats for seat in (*self.instead.playing, self.instead.winner))
        return replace(self, instead=replace(self.instead, words=())) if is_theirs else self


class TimeUp(Fact, frozen=True):
    """The rest of the pile is not played."""


class Ended(Fact, frozen=True):
    scores: ClassVar[bool] = True
    winners: tuple[int, ...]
    by: Literal["rules", "host", "limit"]


class Undone(Fact, frozen=True):
    scores: ClassVar[bool] = True


PenguinFact: TypeAlias = (
    Dealt
    | Iced
    | Shown
    | Replaced
    | Returned
    | Lineup
    | Seated
    | Left
    | Removed
    | Rescored
    | Picked
    | Excused
    | Raced
    | Trailed
    | Missed
    | Settled
    | Given
    | TimeUp
    | Ended
    | Undone
)
