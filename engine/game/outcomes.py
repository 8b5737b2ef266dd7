"""What a game tells a teacher's report."""

from msgspec import Struct

from engine.values import Seat


class Attempt(Struct, frozen=True):
    seat: Seat
    words: tuple[str, ...]


class Outcome(Struct, frozen=True, kw_only=True):
    """How one card went. `kind` is its name in the report, where kinds are listed by `kind_order`."""

    kind: str
    kind_order: int
    letter: str | None
    skipped: bool
    playing: tuple[Seat, ...]
    won: Attempt | None
    misses: tuple[Attempt, ...]
    presses_us: tuple[tuple[Seat, int], ...]
    """Each seat's first fair press, in each of the card's races."""
