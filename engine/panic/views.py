"""What the outside sees of a game of Panic: face-up cards, and only the number of the others."""

from typing import TypedDict

from msgspec import Struct

from engine.game.views import GameView, PlayerView, Record
from engine.panic.facts import Played
from engine.values import Seat


class PanicPlayer(PlayerView, frozen=True, kw_only=True):
    """A card is its rank times four, plus its suit. `score` counts the cards played."""

    row: tuple[int, ...]
    waste_top: int | None
    waste: int
    hand: int
    reserve: int
    left: int
    computer: str | None
    frozen: bool


class Flight(Struct, frozen=True):
    """The `number`th card to be played, on its way from a slot of the row, or from the waste, to its stack."""

    number: int
    seat: Seat
    slot: int | None
    card: int
    place: int


class PanicView(GameView, frozen=True, kw_only=True):
    """`stacks` has the top card at each place in the centre."""

    card: None = None
    cards: str
    follow_suit: bool
    players: tuple[PanicPlayer, ...]
    stacks: tuple[int | None, ...]
    flights: tuple[Flight, ...]
    redealt: bool
    records: tuple[Record, ...] = ()


class PanicHostView(TypedDict):
    can_undo: bool


class BouncedCard(TypedDict):
    """Told to a phone whose card fitted no stack by the time that it arrived."""

    bounced: int | None
    at: int


class PanicStory(TypedDict):
    plays: list[Played]
    redeals: int
    left: tuple[int, ...]
