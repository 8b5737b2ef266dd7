"""How a game of Everyone stands, worked out from its journal alone. An answer costs the same however many play."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from msgspec.structs import replace

from engine.everyone.facts import Accepted, Closed, EveryoneFact, Remarked, Retracted, Tried
from engine.everyone.sheet import Sheet, TryId
from engine.penguin.between_cards import circle_over
from engine.penguin.facts import Dealt, Ended, Excused, Iced, Left, Removed, Replaced, Returned, Seated, Shown, Undone
from engine.questions.cards import Card, ClueCard, Ice, SoundCard
from engine.values import Seat

Ruling: TypeAlias = Accepted | Closed | Remarked | Ended
Rewrite: TypeAlias = Callable[["Ledger", EveryoneFact], EveryoneFact]
"""Is given the new ledger as it is so far and the next fact, and gives the fact to take its place."""


class Ledger:
    """`played` are the cards that have ended. Undo is one more fact, so nothing is ever rewritten."""

    def __init__(self, repeat_begins: bool, facts: Iterable[EveryoneFact]) -> None:
        self.journal: list[EveryoneFact] = []
        self.pile: Dealt | None = None
        self.ice: list[Ice] = []
        self.ice_taken = 0
        self.played: list[Sheet] = []
        self.scores: Counter[Seat] = Counter()
        self.side_scores: Counter[int] = Counter()
        self.ended: Ended | None = None
        self.excused: frozenset[Seat] = frozenset()
        self.gone: set[Seat] = set()
        self.removed: dict[Seat, int] = {}
        """Each seat that the host has taken out for good, with the number of cards played by then."""
        self.last_turn = 0
        self._repeat_begins = repeat_begins
        self._sheet: Sheet | None = None
        self._used: frozenset[str] | None = None
        self._used_by: dict[Seat, frozenset[str]] | None = None
        self._sides_that_played: set[int] | None = None
        self._accepted_tries: set[TryId] = set()
        self._rulings: list[tuple[Ruling, int]] = []
        for fact in facts:
            self.record(fact)

    @property
    def left(self) -> int:
        return len(self.pile.cards) - len(self.played) if self.pile else 0

    @property
    def sheet(self) -> Sheet:
        """Of the card that is in play, or is next."""
        if self._sheet is None:
            assert self.pile is not None
            card, *below = self.pile.cards[len(self.played) : len(self.played) + 2]
            circle = circle_over(below, self.pile.last_circle)
            ice = self.ice[self.ice_taken]
            self._sheet = Sheet(len(self.played), card, circle, ice, self._repeat_begins, self._accepted_tries)
        return self._sheet

    @property
    def is_in_play(self) -> bool:
        return not self.ended and self._sheet is not None and self._sheet.seen

    @property
    def used(self) -> frozenset[str]:
        if self._used is None:
            sheets = (sheet for sheet in self.played if not isinstance(sheet.card, ClueCard))
            self._used = frozenset(word for sheet in sheets for word in sheet.words())
        return self._used

    @property
    def used_by(self) -> dict[Seat, frozenset[str]]:
        if self._used_by is None:
            words: defaultdict[Seat, set[str]] = defaultdict(set)
            for sheet in self.played:
                if sheet.is_played and not isinstance(sheet.card, ClueCard):
                    for seat, tried in sheet.right.items():
                        words[seat].update(tried.words)
            self._used_by = {seat: frozenset(own) for seat, own in words.items()}
        return self._used_by

    def used_on(self, card: Card, seat: Seat | None = None) -> frozenset[str]:
        """A sound has few easy words, so there a word is used only for the player who scored with it."""
        if not isinstance(card, SoundCard):
            return self.used
        return frozenset() if seat is None else self.used_by.get(seat, frozenset())

    @property
    def sides_that_played(self) -> set[int]:
        """Those that had somebody at a card. A pupil with no device is in no ranking."""
        if self._sides_that_played is None:
            cards = (sheet.closed.here for sheet in self.played if sheet.closed and sheet.is_played)
            self._sides_that_played = {side for here in cards for side, seats in enumerate(here) if seats}
        return self._sides_that_played

    @property
    def played_ms(self) -> int:
        return closed.played_ms if self.played and (closed := self.played[-1].closed) else 0

    @property
    def last_ruling(self) -> Ruling | None:
        """What Undo would take back."""
        return self._rulings[-1][0] if self._rulings else None

    @property
    def sheets(self) -> list[Sheet]:
        """Those of the cards that have been turned."""
        return [*self.played, self._sheet] if self._sheet and self._sheet.seen else self.played

    def origins(self, sheet: Sheet, doubt: str) -> set[TryId]:
        """Gives the tries on which that answer rests, wherever the game has asked what this card asks."""
        same = filter(sheet.asks_the_same, self.sheets)
        return {one.origin(place) for one in same for place, tried in enumerate(one.tries) if tried.doubt == doubt}

    def acceptances(self, tries: Collection[TryId]) -> list[Accepted]:
        """Gives those that made any of these tries right."""
        standing = (ruling for ruling, _ in self._rulings if isinstance(ruling, Accepted))
        return [one for one in standing if any((one.card, place) in tries for place in one.tries)]

    def rewritten(self, change: Rewrite) -> "Ledger":
        """Gives the ledger of a journal with other facts in the same places."""
        ledger = Ledger(self._repeat_begins, ())
        for fact in self.journal:
            ledger.record(change(ledger, fact))
        for before, after in zip(self.sheets, ledger.sheets, strict=False):
            known = before.erased | before.accepted
            after.erased = {doubt: origin for doubt, origin in known.items() if doubt not in after.doubts}
        return ledger

    def sheet_of(self, card: int) -> Sheet:
        return self.played[card] if card < len(self.played) else self.sheet

    def record(self, fact: EveryoneFact) -> None:
        self.journal.append(fact)
        match fact:
            case Tried():
                self.sheet.add(fact, len(self.journal) - 1)
            case Dealt():
                self.pile = fact
            case Iced():
                self.ice += fact.ice
            case Replaced():
                assert self.pile is not None
                cards, place = self.pile.cards, len(self.played)
                self.pile, self._sheet = (
                    replace(self.pile, cards=(*cards[:place], fact.card, *cards[place + 1 :])),
                    None,
                )
            case Returned():
                assert self.pile is not None
                cards, place = self.pile.cards, len(self.played) + fact.depth
                self.pile = replace(self.pile, cards=(*cards[:place], fact.card, *cards[place:]))
            case Shown():
                self.sheet.seen, self.last_turn = True, fact.turn
                for earlier in filter(self.sheet.asks_the_same, self.played):
                    self.sheet.doubts |= earlier.doubts
                    self.sheet.erased |= earlier.erased
            case Closed():
                self._close(fact)
            case Accepted():
                self._rulings.append((fact, 0))
                self._accept(fact, stands=True)
            case Retracted():
                accepted = Accepted(fact.card, fact.tries)
                self._rulings.remove((accepted, 0))
                self._undo(accepted, 0)
            case Remarked():
                self._rulings.append((self._remark(fact), 0))
            case Ended():
                self._rulings += [(fact, 0)] if fact.by == "host" else []
                self.ended = fact
            case Undone():
                self._undo(*self._rulings.pop())
            case Excused():
                self.excused = frozenset(fact.seats)
            case Seated():
                self.gone.discard(fact.seat)
            case Left():
                self.gone.add(fact.seat)
            case Removed():
                self.removed[fact.seat] = len(self.played)

    def _close(self, closed: Closed) -> None:
        self._rulings.append((closed, self.ice_taken))
        with self._rescored(len(self.played)) as sheet:
            sheet.closed, sheet.pile, sheet.away = closed, self.pile, self.excused.union(self.gone)
        self.played.append(sheet)
        for unattended in self.played[len(self.played) - closed.unattended :]:
            unattended.unattended = True
        self.ice_taken += sheet.card.takes_ice and closed.how == "played"
        self._sheet = None

    def _accept(self, accepted: Accepted, stands: bool) -> None:
        tries = {(accepted.card, place) for place in accepted.tries}
        (self._accepted_tries.update if stands else self._accepted_tries.difference_update)(tries)
        for same in filter(self.sheet_of(accepted.card).asks_the_same, self.sheets):
            with self._rescored(same.number) as sheet:
                sheet.judge_again()

    def _remark(self, remarked: Remarked) -> Remarked:
        """Gives the marks that it replaces."""
        with self._rescored(remarked.card) as sheet:
            assert sheet.closed is not None
            before, sheet.closed = sheet.closed.marked, replace(sheet.closed, marked=remarked.marked)
        return Remarked(remarked.card, before or ())

    def _undo(self, ruling: Ruling, ice_taken: int) -> None:
        match ruling:
            case Accepted():
                self._accept(ruling, stands=False)
            case Remarked():
                self._remark(ruling)
            case Ended():
                self.ended = None
            case Closed():
                self._reopen(ruling, ice_taken)

    def _reopen(self, closed: Closed, ice_taken: int) -> None:
        """A typed card is played afresh, or it would end again at once. A skipped one keeps its answers."""
        number = len(self.played) - 1
        with self._rescored(number) as sheet:
            sheet.closed = None
        self.played.pop()
        self.ended, self.ice_taken, self._sheet = None, ice_taken, sheet
        if closed.how == "played" and closed.marked is None:
            self._sheet = None
            self._accepted_tries -= {(number, place) for place in range(len(sheet.tries))}
            self._rulings = [(r, ice) for r, ice in self._rulings if not (isinstance(r, Accepted) and r.card == number)]

    @contextmanager
    def _rescored(self, card: int) -> Iterator[Sheet]:
        sheet = self.sheet_of(card)
        self.scores.subtract(sheet.points())
        self.side_scores.subtract(sheet.side_points())
        yield sheet
        self.scores.update(sheet.points())
        self.side_scores.update(sheet.side_points())
        self._used = self._used_by = self._sides_that_played = None
