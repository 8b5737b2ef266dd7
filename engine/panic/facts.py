"""What Panic adds to the journal. These types are a stored format: add to them, never change them."""

from engine.facts import Fact, Ruling, Seated
from engine.panic.setup import PlayingCard
from engine.values import Seat


class Dealt(Fact, frozen=True):
    """The first deal, or a redeal of what each player has left."""

    decks: tuple[tuple[PlayingCard, ...], ...]


class Flipped(Fact, frozen=True):
    can_wait = True
    seat: Seat


class Played(Fact, frozen=True):
    """A card goes from a `slot` of the row, or with None from the waste, to a `place` in the centre."""

    seat: Seat
    slot: int | None
    card: PlayingCard
    place: int


class Back(Seated, frozen=True):
    """A player takes their cards back from the box, which has played them since they left."""


class Finished(Ruling, frozen=True, tag="ended"):
    """The end of the game, with the cards that each seat had `left`. Only the host's can be undone."""

    winners: tuple[Seat, ...]
    left: tuple[int, ...]
    by_host: bool = False
