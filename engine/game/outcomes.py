"""What a game tells a teacher's report."""

from msgspec import Struct

from engine.values import Seat


class Attempt(Struct, frozen=True):
    """One answer. It has no `words` if they were spoken, written on a slate, rude, or a deleted pupil's."""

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
    teams: tuple[tuple[str, tuple[Seat, ...]], ...] = ()
    """Where a team's one answer stands for each of its members: its name and its members at the time."""
    unreached: tuple[Seat, ...] = ()
    """Those who were present, but had no device to answer on."""

    @property
    def tried(self) -> set[Seat]:
        """Those who answered, or were given the card."""
        return {*self.claims, *(right.seat for right in self.rights)}

    @property
    def took_part(self) -> set[Seat]:
        """The seats that played or answered. The host can give a card to someone who was not up."""
        return self.tried.union(self.playing)

    @property
    def right_at_first_try(self) -> set[Seat]:
        return {right.seat for right in self.rights}.difference(miss.seat for miss in self.misses)
