"""What Penguin Panic adds to the journal. These types are a stored format: add to them, never change them."""

from collections.abc import Collection
from typing import Literal, Self

from msgspec.structs import replace

from engine.facts import Fact, Ruling
from engine.values import Seat
from engine.words.demand import Demand


class Lineup(Fact, frozen=True):
    """Who plays the present card, where that is not everyone whose turn it is. In a duel, the Head Penguin is first."""

    seats: tuple[Seat, ...]


class Rescored(Fact, frozen=True):
    """The penalties in Elimination of someone who has come late or has left."""

    scores = True
    seat: Seat
    score: int


class Picked(Fact, frozen=True):
    seat: Seat


class Missed(Ruling, frozen=True, omit_defaults=True):
    """A claim that was wrong. It changes no score."""

    scores = False
    turn: int
    seat: Seat
    words: tuple[str, ...] = ()
    reason: str | None = None

    def without_answers(self, seats: Collection[Seat]) -> Self:
        return replace(self, words=()) if self.words and self.seat in seats else self


class Settled(Ruling, frozen=True, kw_only=True, omit_defaults=True):
    """The end of a card. `points` go to the side `charged`: the winner's, or in Elimination the loser's.

    `turn` is the race that settled it, and `duel` the Head Penguin and Challenger who play next. Its `words` are the
    winner's, unless they were `said_by` someone else.
    """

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

    @property
    def is_ruling(self) -> bool:
        return self.how != "missed"  # that follows from the last miss, and is undone with it

    def without_answers(self, seats: Collection[Seat]) -> Self:
        speaker = self.winner if self.said_by is None else self.said_by
        return replace(self, words=()) if self.words and speaker in seats else self


class Given(Ruling, frozen=True):
    """The host settles the last card another way."""

    instead: Settled

    def without_answers(self, seats: Collection[Seat]) -> Self:
        """Drops the words if any of these seats played the card, since any of them may have said them."""
        is_theirs = self.instead.words and any(seat in seats for seat in (*self.instead.playing, self.instead.winner))
        return replace(self, instead=replace(self.instead, words=())) if is_theirs else self


class TimeUp(Fact, frozen=True):
    """The rest of the pile is not played."""
