"""The journal of a game of Panic. These types are a stored format: add to them, never change them."""

from typing import ClassVar, TypeAlias

from engine.journal import Fact
from engine.panic.setup import PlayingCard
from engine.values import Seat


class Dealt(Fact, frozen=True):
    """The first deal, or a redeal of what each player has left."""

    decks: tuple[tuple[PlayingCard, ...], ...]


class Flipped(Fact, frozen=True):
    can_wait: ClassVar[bool] = True
    seat: Seat


class Played(Fact, frozen=True):
    """From a `slot` of the row, or with None from the waste, to a `place` in the centre."""

    seat: Seat
    slot: int | None
    card: PlayingCard
    place: int


class Left(Fact, frozen=True):
    """The box plays this seat's cards, until its player is `Back`."""

    seat: Seat


class Back(Fact, frozen=True):
    seat: Seat


class Removed(Fact, frozen=True):
    """The host has taken this player out for good. The box plays their cards, which cannot win."""

    scores: ClassVar[bool] = True
    seat: Seat


class Ended(Fact, frozen=True):
    scores: ClassVar[bool] = True
    winners: tuple[Seat, ...]
    left: tuple[int, ...]
    by_host: bool = False


class Undone(Fact, frozen=True):
    """Takes back the host's ending."""

    scores: ClassVar[bool] = True


PanicFact: TypeAlias = Dealt | Flipped | Played | Left | Back | Removed | Ended | Undone
