"""What Everyone adds to the journal. These types are a stored format: add to them, never change them."""

from collections.abc import Collection, Mapping, Set
from typing import Literal, Self

from msgspec.structs import replace

from engine.facts import Fact, Ruling
from engine.values import Seat


class Tried(Fact, frozen=True, omit_defaults=True):
    """One answer, `ms` after the card was turned. With no `reason`, it is right.

    `doubt` is what the host would have to accept to make it right, if that can be done. If somebody has given that
    already, it is `like` their try, and stands or falls with it. That try was on `like_card` if the clue has come back.
    """

    can_wait = True
    is_acknowledged = True
    seat: Seat
    ms: int
    words: tuple[str, ...] = ()
    reason: str | None = None
    doubt: str = ""
    like: int | None = None
    like_card: int | None = None

    def without_answers(self, seats: Collection[Seat]) -> Self:
        return replace(self, words=(), doubt="") if self.words and self.seat in seats else self

    def moved(self, seats: Mapping[Seat, Seat]) -> Self:
        return replace(self, seat=seats.get(self.seat, self.seat))


class Accepted(Ruling, frozen=True):
    """The host counts these of a card's tries as right, and all like them. It holds no word, so a pupil's can go."""

    card: int
    tries: tuple[int, ...]


class Retracted(Fact, frozen=True):
    """The host takes back the acceptance of these tries, and nothing else."""

    scores = True
    card: int
    tries: tuple[int, ...]


class Closed(Ruling, frozen=True, omit_defaults=True):
    """The end of a card. `here` has those who could answer it, by side. On slates, the sides `marked` were right.

    A class can grow and be split again, so it has how many `seats` there were, and the names of the slates' `teams`.
    So many cards, of which this is the last, ran `unattended`.
    """

    how: Literal["played", "skip"]
    here: tuple[tuple[Seat, ...], ...]
    played_ms: int
    marked: tuple[int, ...] | None = None
    seats: int = 0
    teams: tuple[str, ...] = ()
    unattended: int = 0

    def with_here(self, seats: Set[Seat], side_of: Mapping[Seat, int]) -> Self:
        """Gives the card as played by these seats. One that was not there is put on the side that it has now."""
        sides = {seat: side_of[seat] for seat in seats} | {s: side for side, was in enumerate(self.here) for s in was}
        here: list[list[Seat]] = [[] for _ in range(max(len(self.here), max(sides.values(), default=0) + 1))]
        for seat in sorted(seats):
            here[sides[seat]].append(seat)
        return replace(self, here=tuple(map(tuple, here)))

    @property
    def playing(self) -> set[Seat]:
        return {seat for side in self.here for seat in side}


class Remarked(Ruling, frozen=True):
    card: int
    marked: tuple[int, ...]
