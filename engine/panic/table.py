"""The rules of Panic, without its clocks."""

from collections.abc import Sequence

from engine.panic.facts import Back, Dealt, Ended, Flipped, Left, PanicFact, Played, Removed, Undone
from engine.panic.layout import Centre, Spread
from engine.panic.setup import PanicSetup, PlayingCard
from engine.values import Seat


class Table:
    def __init__(self, setup: PanicSetup, facts: Sequence[PanicFact] = ()) -> None:
        self.setup = setup
        self.journal: list[PanicFact] = []
        self.spreads: list[Spread] = []
        self.centre = Centre(setup.lowest, setup.follow_suit)
        self.plays: list[Played] = []
        self.deals = 0
        self.gone: set[Seat] = set()
        self.removed: set[Seat] = set()
        self.ended: Ended | None = None
        for fact in facts:
            self.record(fact)

    @property
    def left(self) -> tuple[int, ...]:
        return tuple(len(s.row) + len(s.reserve) + len(s.hand) + len(s.waste) for s in self.spreads)

    def record(self, fact: PanicFact) -> None:
        self.journal.append(fact)
        match fact:
            case Dealt():
                self.spreads = [Spread(deck) for deck in fact.decks]
                self.deals += 1
            case Flipped():
                self.spreads[fact.seat].flip()
            case Played():
                self.spreads[fact.seat].take(fact.slot)
                self.centre.add(fact.card, fact.place)
                self.plays.append(fact)
            case Left():
                self.gone.add(fact.seat)
            case Back():
                self.gone.discard(fact.seat)
            case Removed():
                self.gone.add(fact.seat)
                self.removed.add(fact.seat)
            case Ended():
                self.ended = fact
            case Undone():
                self.ended = None

    def deal(self) -> None:
        self.record(Dealt(self.setup.dealt_decks()))
        self._redeal_if_stuck()

    def flip(self, seat: Seat) -> None:
        if not self.ended and (self.spreads[seat].hand or self.spreads[seat].waste):
            self.record(Flipped(seat))

    def playable(self, seat: Seat) -> tuple[int | None, PlayingCard] | None:
        """The first face-up card that fits, row first."""
        return next((pair for pair in self.spreads[seat].face_up() if self.centre.place_for(pair[1]) is not None), None)

    def play(self, seat: Seat, slot: int | None, expected: PlayingCard | None = None) -> bool:
        """Plays the `expected` card, or else whichever is in that slot, if it is face up and fits."""
        face_up = dict(self.spreads[seat].face_up())
        if expected is not None and face_up.get(slot) != expected:
            # A quick hand taps again before its phone shows that the last play has moved the other cards.
            slot = next((moved_to for moved_to, card in face_up.items() if card == expected), slot)
        card = face_up.get(slot)
        if self.ended or card is None or expected not in (None, card):
            return False
        if (place := self.centre.place_for(card)) is None:
            return False
        self.record(Played(seat, slot, card, place))
        if self.spreads[seat].row or seat in self.removed:
            self._redeal_if_stuck()
        else:
            self.record(Ended((seat,), self.left))
        return True

    def end(self) -> None:
        self.record(Ended(self._leaders(), self.left, by_host=True))

    def remove(self, seat: Seat) -> None:
        """The best of the rest wins at once if the game is over, or if only one is left."""
        self.record(Removed(seat))
        if self.ended or len(self.spreads) - len(self.removed) < 2:
            self.record(Ended(self._leaders(), self.left, by_host=bool(self.ended and self.ended.by_host)))

    def _leaders(self) -> tuple[Seat, ...]:
        left = {seat: count for seat, count in enumerate(self.left) if seat not in self.removed}
        return tuple(seat for seat, count in left.items() if count == min(left.values()))

    def _redeal_if_stuck(self) -> None:
        if not self.centre.is_stuck(self.spreads):
            return
        chance = self.setup.chance("redeal", self.deals)
        decks = [sorted(spread.cards()) for spread in self.spreads]
        # The card that each stack needs is in someone's reserve, so a shuffle soon brings one out.
        while True:
            for deck in decks:
                chance.shuffle(deck)
            if not self.centre.is_stuck([Spread(deck) for deck in decks]):
                self.record(Dealt(tuple(map(tuple, decks))))
                return
