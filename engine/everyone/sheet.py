"""One card's answers: how each is marked, and what they score."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import TypeAlias

from engine.everyone.facts import Closed, Tried
from engine.questions.cards import Card, ClueCard, Colour, Ice, worth
from engine.questions.judging import as_recorded
from engine.questions.piles import Dealt
from engine.values import Seat
from engine.words.demand import Demand
from engine.words.judge import Judge
from engine.words.spelling import spelt

TryId: TypeAlias = tuple[int, int]
"""A card's number, and a place among its tries."""
_OPEN_TO_DOUBT = frozenset({"close", "wrong", "name", "not-listed", "rhyme"})
"""The refusals that a host may overrule, beside every word that the box does not know."""


class Sheet:
    """One card's answers. `right` has each seat's first right one, and `latest` its last of any kind.

    `doubts` has the try that first gave each, which for a clue may have been on an earlier card. `erased` has accepted
    words that only deleted pupils gave: they still count, but are neither shown nor stored. `pile` is as it lay when
    the card ended, and `away` are those who were absent then. A card that was `unattended` says nothing of anyone.
    """

    def __init__(
        self, number: int, card: Card, circle: Colour, ice: Ice, repeat_begins: bool, accepted_tries: Set[TryId]
    ) -> None:
        self.number, self.card, self.circle, self.ice = number, card, circle, ice
        self.demand: Demand | None = card.demand(circle, ice, repeat_begins)
        self.seen = self.unattended = False
        self.tries: list[Tried] = []
        self.right: dict[Seat, Tried] = {}
        self.right_at: dict[Seat, int] = {}
        """The place in the journal of each seat's last right answer."""
        self.latest: dict[Seat, Tried] = {}
        self.counts: Counter[Seat] = Counter()
        self.doubts: dict[str, TryId] = {}
        self.erased: dict[str, TryId] = {}
        self.closed: Closed | None = None
        self.pile: Dealt | None = None
        self.away: frozenset[Seat] = frozenset()
        self._accepted_tries = accepted_tries
        self._earliest: Tried | None = None
        self._in_journal: list[int] = []

    def add(self, tried: Tried, in_journal: int) -> None:
        self.tries.append(tried)
        self._in_journal.append(in_journal)
        self.latest[tried.seat] = tried
        self.counts[tried.seat] += 1
        if tried.doubt:
            self.doubts.setdefault(tried.doubt, self.origin(len(self.tries) - 1))
        if self.is_right(tried):
            self._count_right(tried, in_journal)

    def origin(self, place: int) -> TryId:
        """Gives the try that this one stands or falls with, which may be itself."""
        return self._like(self.tries[place]) or (self.number, place)

    def _like(self, tried: Tried) -> TryId | None:
        return None if tried.like is None else (self.number if tried.like_card is None else tried.like_card, tried.like)

    def asks_the_same(self, other: "Sheet") -> bool:
        """Says whether an answer that is accepted on one of the two cards is right on the other."""
        is_same_clue = isinstance(self.card, ClueCard) and self.card.text == other.card.text
        return self is other or (is_same_clue and self.demand == other.demand)

    @property
    def accepted(self) -> dict[str, TryId]:
        return {doubt: origin for doubt, origin in self.doubts.items() if origin in self._accepted_tries}

    def judge_again(self) -> None:
        self.right, self.right_at, self._earliest = {}, {}, None
        for (tried, is_right), in_journal in zip(self.judged(), self._in_journal, strict=True):
            if is_right:
                self._count_right(tried, in_journal)

    def _count_right(self, tried: Tried, in_journal: int) -> None:
        """Counts a right answer. They come as they arrive, so one from a slow link may be the earliest yet."""
        self.right.setdefault(tried.seat, tried)
        self.right_at[tried.seat] = in_journal
        if self._earliest is None or tried.ms < self._earliest.ms:
            self._earliest = tried

    def is_right(self, tried: Tried) -> bool:
        """Says whether a try is right at the moment when it is given."""
        return tried.reason is None or self._like(tried) in self._accepted_tries

    def judged(self) -> Iterator[tuple[Tried, bool]]:
        """Yields each try in order, and whether it counts as right."""
        for place, tried in enumerate(self.tries):
            yield tried, self.is_right(tried) or (self.number, place) in self._accepted_tries

    @property
    def is_played(self) -> bool:
        return self.closed is not None and self.closed.how == "played"

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(sorted(self.closed.playing)) if self.closed else ()

    @property
    def unreached(self) -> tuple[Seat, ...]:
        """Those who were present, but had no device at any time during the card."""
        return tuple(sorted(set(range(self.closed.seats)).difference(self.playing, self.away))) if self.closed else ()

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
        """Returns what a right answer scores. The earliest gets one more, but not on Slap, which only it wins."""
        return worth(self.card) + (seat == self.first and self.demand is not None) if self.is_played else 0

    def side_points(self) -> dict[int, int]:
        """Returns each side's points. A smaller team's are scaled up to the largest's size, and a half rounds up."""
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
        """Says whether a third or more of those who played the card missed it."""
        return self.is_played and 3 * len(self.points()) <= 2 * len(self.playing)

    def words(self) -> list[str]:
        return [word for tried in self.right.values() for word in tried.words] if self.is_played else []


def marked(judge: Judge, sheet: Sheet, used: frozenset[str], seat: Seat, ms: int, said: Sequence[str]) -> Tried:
    assert sheet.demand is not None
    verdict = judge.answer(said, sheet.demand, used)
    words = () if verdict.reason == "rude" else as_recorded(said, sheet.card, judge)
    if verdict.verdict == "yes":
        return Tried(seat, ms, words)
    if verdict.verdict == "no" and verdict.reason not in _OPEN_TO_DOUBT:
        return Tried(seat, ms, words, verdict.reason)
    doubt = _doubt(judge, words, sheet.demand, used)
    card, like = sheet.doubts.get(doubt) or sheet.erased.get(doubt) or (sheet.number, None)
    return Tried(seat, ms, words, verdict.reason, doubt, like, None if card == sheet.number else card)


def doubt_named(words: Sequence[str], demand: Demand) -> str:
    """Gives the form in which doubts are compared. They keep their accents, which may be the very point."""
    text = " ".join(words)
    return " ".join(text.lower().split()) if demand.answers else spelt(text)


def _doubt(judge: Judge, words: tuple[str, ...], demand: Demand, used: frozenset[str]) -> str:
    """Returns what the host would have to accept: of several words, only those that are not good already."""
    if len(words) < 2:
        return doubt_named(words, demand)
    verdicts = {word: judge.word(word, demand, used) for word in words}
    if any(found.verdict == "no" and found.reason not in _OPEN_TO_DOUBT for found in verdicts.values()):
        return ""
    return " ".join(word for word, found in verdicts.items() if found.verdict != "yes")
