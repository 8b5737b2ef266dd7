"""What a game tells a teacher's report."""

from msgspec import Struct

from engine.values import Seat


class Attempt(Struct, frozen=True):
    """It has no `words` if they were spoken, written on a slate, rude, or a deleted pupil's."""

    seat: Seat
    words: tuple[str, ...]
    reason: str | None = None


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
    rights: tuple[Attempt, ...] = ()
    """Every right answer, of which `won` is the earliest."""
    claims: tuple[Seat, ...] = ()
    """Who answered, whoever was then given the card."""
    entry: str | None = None
    clue: str | None = None
    """Both as the list has them, whichever way round they were asked."""
    answers: tuple[str, ...] = ()
    sound: str | None = None
    again: bool = False
    """The class had missed it earlier in the game."""
    all_answer: bool = False
    """Everyone `playing` was to answer, and not only the first to the button."""
    by_team: bool = False
    """A team's one answer stands for each of its members."""
    sides: tuple[tuple[Seat, ...], ...] = ()
    """Where all answer: who played it for each side, since pupils can change teams."""
