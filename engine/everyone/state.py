"""How a game of Everyone stands. An answer costs the same however many play."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Self

from msgspec import field
from msgspec.structs import replace

from engine.everyone.facts import Accepted, Closed, Remarked, Retracted, Tried
from engine.everyone.sheet import Sheet, TryId
from engine.facts import Fact, Removed
from engine.questions.cards import Card, ClueCard, SoundCard
from engine.questions.piles import Dealt, Piles, Replaced, Shown
from engine.values import Seat


class Standing(Piles, kw_only=True):
    """A game so far. `past` has the sheets of the cards that have ended, and `earned` each seat's own points."""

    repeat_begins: bool
    recorded: int = 0
    """Counts the facts so far."""
    past: list[Sheet] = []
    earned: Counter[Seat] = field(default_factory=Counter)
    side_scores: Counter[int] = field(default_factory=Counter)
    """The scores by side, which may be more than the game began with."""
    removals: dict[Seat, int] = {}
    """Each removed seat, with the number of cards played by then."""
    _sheet: Sheet | None = None
    _used: frozenset[str] | None = None
    _used_by: dict[Seat, frozenset[str]] | None = None
    _sides_that_played: set[int] | None = None
    _accepted: list[Accepted] = []
    _accepted_tries: set[TryId] = set()
    _earlier_marks: list[tuple[int, ...]] = []

    @property
    def played(self) -> int:
        return self.turned

    @property
    def sheet(self) -> Sheet:
        """The sheet of the card that is in play, or is next."""
        if self._sheet is None:
            asked = self.card, self.circle, self.ice_breaker
            self._sheet = Sheet(self.played, *asked, self.repeat_begins, self._accepted_tries)
        return self._sheet

    @property
    def is_in_play(self) -> bool:
        return not self.ended and self._sheet is not None and self._sheet.seen

    @property
    def used(self) -> frozenset[str]:
        if self._used is None:
            sheets = (sheet for sheet in self.past if not isinstance(sheet.card, ClueCard))
            self._used = frozenset(word for sheet in sheets for word in sheet.words())
        return self._used

    @property
    def used_by(self) -> dict[Seat, frozenset[str]]:
        if self._used_by is None:
            words: defaultdict[Seat, set[str]] = defaultdict(set)
            for sheet in self.past:
                if sheet.is_played and not isinstance(sheet.card, ClueCard):
                    for seat, tried in sheet.right.items():
                        words[seat].update(tried.words)
            self._used_by = {seat: frozenset(own) for seat, own in words.items()}
        return self._used_by

    def used_on(self, card: Card, seat: Seat | None = None) -> frozenset[str]:
        """Returns the used words. A sound has few easy ones, so there each player has only their own."""
        if not isinstance(card, SoundCard):
            return self.used
        return frozenset() if seat is None else self.used_by.get(seat, frozenset())

    @property
    def sides_that_played(self) -> set[int]:
        """The sides that had somebody at a card. A pupil with no device is in no ranking."""
        if self._sides_that_played is None:
            cards = (sheet.closed.here for sheet in self.past if sheet.closed and sheet.is_played)
            self._sides_that_played = {side for here in cards for side, seats in enumerate(here) if seats}
        return self._sides_that_played

    @property
    def played_ms(self) -> int:
        return closed.played_ms if self.past and (closed := self.past[-1].closed) else 0

    @property
    def sheets(self) -> list[Sheet]:
        """The sheets of the cards that have been turned."""
        return [*self.past, self._sheet] if self._sheet and self._sheet.seen else self.past

    def origins(self, sheet: Sheet, doubt: str) -> set[TryId]:
        """Gives the tries on which that answer rests, wherever the game has asked what this card asks."""
        same = filter(sheet.asks_the_same, self.sheets)
        return {one.origin(place) for one in same for place, tried in enumerate(one.tries) if tried.doubt == doubt}

    def acceptances(self, tries: Collection[TryId]) -> list[Accepted]:
        """Returns the acceptances that made any of these tries right."""
        return [one for one in self._accepted if any((one.card, place) in tries for place in one.tries)]

    def sheet_of(self, card: int) -> Sheet:
        return self.past[card] if card < self.played else self.sheet

    def apply(self, fact: Fact) -> None:
        self.recorded += 1
        if isinstance(fact, Tried):
            self.sheet.add(fact, self.recorded - 1)
        elif isinstance(fact, Dealt):  # there is only one pile, which an undo may lay down again
            self.piles = (fact,)
        else:
            super().apply(fact)
            self._apply_other(fact)

    def _apply_other(self, fact: Fact) -> None:
        match fact:
            case Replaced():
                self._sheet = None
            case Shown():
                self.sheet.seen = True
                for earlier in filter(self.sheet.asks_the_same, self.past):
                    self.sheet.doubts |= earlier.doubts
                    self.sheet.erased |= earlier.erased
            case Closed():
                self._close(fact)
            case Accepted():
                self._accept(fact, stands=True)
            case Retracted():
                self._accept(Accepted(fact.card, fact.tries), stands=False)
            case Remarked():
                self._earlier_marks.append(self._remark(fact.card, fact.marked))
            case Removed():
                self.removals[fact.seat] = self.played
            case _:
                pass

    def snapshot(self) -> Self:
        """Copies nothing, since answers come between rulings, and each ruling is taken back alone."""
        return self

    def undo(self, ruling: Fact, before: Self) -> None:
        match ruling:
            case Accepted():
                self._accept(ruling, stands=False)
            case Remarked():
                self._remark(ruling.card, self._earlier_marks.pop())
            case Closed():
                self._reopen(ruling)
            case _:
                self.ended = None

    def stands(self, ruling: Fact) -> bool:
        return not isinstance(ruling, Accepted) or any(one is ruling for one in self._accepted)

    def _close(self, closed: Closed) -> None:
        with self._rescored(self.played) as sheet:
            sheet.closed, sheet.pile, sheet.away = closed, self.piles[-1], self.away
        self.past.append(sheet)
        self.turned, self._sheet = self.turned + 1, None
        for unattended in self.past[self.played - closed.unattended :]:
            unattended.unattended = True
        self.ice_taken += sheet.card.takes_ice and closed.how == "played"

    def _accept(self, accepted: Accepted, stands: bool) -> None:
        tries = {(accepted.card, place) for place in accepted.tries}
        (self._accepted.append if stands else self._accepted.remove)(accepted)
        (self._accepted_tries.update if stands else self._accepted_tries.difference_update)(tries)
        for same in filter(self.sheet_of(accepted.card).asks_the_same, self.sheets):
            with self._rescored(same.number) as sheet:
                sheet.judge_again()

    def _remark(self, card: int, marked: tuple[int, ...]) -> tuple[int, ...]:
        """Changes a card's marks, and returns those that it had."""
        with self._rescored(card) as sheet:
            assert sheet.closed is not None
            before, sheet.closed = sheet.closed.marked, replace(sheet.closed, marked=marked)
        return before or ()

    def _reopen(self, closed: Closed) -> None:
        """Puts the last card back. One that was typed for starts afresh, or it would end again at once."""
        number = self.played - 1
        with self._rescored(number) as sheet:
            sheet.closed = None
        self.ended, self.turned, self._sheet = None, number, self.past.pop()
        self.ice_taken -= sheet.card.takes_ice and closed.how == "played"
        if closed.how == "played" and closed.marked is None:
            self._sheet = None
            self._accepted_tries -= {(number, place) for place in range(len(sheet.tries))}
            self._accepted = [one for one in self._accepted if one.card != number]

    @contextmanager
    def _rescored(self, card: int) -> Iterator[Sheet]:
        sheet = self.sheet_of(card)
        self.earned.subtract(sheet.points())
        self.side_scores.subtract(sheet.side_points())
        yield sheet
        self.earned.update(sheet.points())
        self.side_scores.update(sheet.side_points())
        self._used = self._used_by = self._sides_that_played = None
