"""One card's answers, and what they score."""

from collections import Counter
from collections.abc import Iterator

from engine.penguin.cards import Card, Colour, Ice, worth
from engine.penguin.everyone.facts import Closed, Tried
from engine.penguin.facts import Dealt
from engine.values import Seat
from engine.words.demand import Demand


class Sheet:
    """`right` has each seat's first right answer, and `latest` its last answer of any kind.

    `accepted` has each doubt that the host has accepted, with one of the tries that gave it. A clue that
    comes back has those that were `accepted_before`. `pile` is as it lay when the card ended.
    """

    def __init__(self, card: Card, circle: Colour, ice: Ice, repeat_begins: bool) -> None:
        self.card, self.circle, self.ice = card, circle, ice
        self.demand: Demand | None = card.demand(circle, ice, repeat_begins)
        self.seen = False
        self.tries: list[Tried] = []
        self.right: dict[Seat, Tried] = {}
        self.latest: dict[Seat, Tried] = {}
        self.counts: Counter[Seat] = Counter()
        self.accepted: dict[str, int] = {}
        self.accepted_before: set[str] = set()
        self.closed: Closed | None = None
        self.pile: Dealt | None = None
        self._accepted_tries: frozenset[int] = frozenset()
        self._earliest: Tried | None = None

    def add(self, tried: Tried) -> None:
        self.tries.append(tried)
        self.latest[tried.seat] = tried
        self.counts[tried.seat] += 1
        if self.is_right(tried):
            self._count_right(tried)

    def accept(self, tries: tuple[int, ...], is_undone: bool = False) -> None:
        before = self._accepted_tries
        self._accepted_tries = before.difference(tries) if is_undone else before.union(tries)
        self.accepted = {doubt: place for place in self._accepted_tries if (doubt := self.tries[place].doubt)}
        self.right, self._earliest = {}, None
        for tried, is_right in self.judged():
            if is_right:
                self._count_right(tried)

    def _count_right(self, tried: Tried) -> None:
        """Answers come as they arrive, so one from a slow link may be earlier than those before it."""
        self.right.setdefault(tried.seat, tried)
        if self._earliest is None or tried.ms < self._earliest.ms:
            self._earliest = tried

    def is_right(self, tried: Tried) -> bool:
        """When it is given."""
        return tried.reason is None or tried.like in self._accepted_tries

    def judged(self) -> Iterator[tuple[Tried, bool]]:
        """Each try in order, and whether it counts as right."""
        for place, tried in enumerate(self.tries):
            yield tried, self.is_right(tried) or place in self._accepted_tries

    @property
    def is_played(self) -> bool:
        return self.closed is not None and self.closed.how == "played"

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(sorted(seat for side in self.closed.here for seat in side)) if self.closed else ()

    @property
    def first(self) -> Seat | None:
        return self._earliest.seat if self._earliest and self.is_played else None

    def points(self) -> dict[Seat, int]:
        if not (self.closed and self.is_played):
            return {}
        if self.closed.marked is not None:
            return {seat: worth(self.card) for side in self.closed.marked for seat in self.closed.here[side]}
        return {seat: self.points_of(seat) for seat in self.right}

    def points_of(self, seat: Seat) -> int:
        """For a right answer. The earliest gets one more, but not for a slap, which only the earliest wins."""
        return worth(self.card) + (seat == self.first and self.demand is not None) if self.is_played else 0

    def side_points(self) -> dict[int, int]:
        """A smaller team's points are scaled up to the size of the largest, to the nearest point. A half goes up."""
        if not (self.closed and self.is_played):
            return {}
        if self.closed.marked is not None:
            return dict.fromkeys(self.closed.marked, worth(self.card))
        points, largest = self.points(), max(map(len, self.closed.here))
        if self.demand is None:  # one slap is worth the same to any team
            return {
                side: points[seat] for side, seats in enumerate(self.closed.here) for seat in seats if seat in points
            }
        sums = (
            (side, sum(points.get(seat, 0) for seat in seats), len(seats))
            for side, seats in enumerate(self.closed.here)
        )
        return {side: (2 * total * largest + size) // (2 * size) for side, total, size in sums if total}

    def was_missed(self) -> bool:
        """By a third of those who played it, or more."""
        return self.is_played and 3 * len(self.points()) <= 2 * len(self.playing)

    def words(self) -> list[str]:
        return [word for tried in self.right.values() for word in tried.words] if self.is_played else []
