"""How a race is written into a game's journal. These types are a stored format: add to them, never change them."""

from typing import ClassVar, Literal

from msgspec import Struct

from engine.facts import Fact
from engine.values import Seat


class Timing(Struct, frozen=True, array_like=True):
    """One press, in microseconds from the reveal. It was `fair`, a false start, or made while locked out."""

    seat: Seat
    us: int
    standing: Literal["fair", "early", "locked"]
    window_us: int


class Raced(Fact, frozen=True):
    """One race. `first` has the claimant, or everyone in a dead heat, or nobody."""

    can_wait: ClassVar[bool] = True
    turn: int
    playing: tuple[Seat, ...]
    first: tuple[Seat, ...]
    timings: tuple[Timing, ...]


class Trailed(Fact, frozen=True):
    """A race with its late presses, and its raw edges as seat, microseconds and level."""

    can_wait: ClassVar[bool] = True
    turn: int
    timings: tuple[Timing, ...]
    edges: tuple[tuple[Seat, int, int], ...]
