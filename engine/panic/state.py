"""The rules of Panic, without its clocks."""

from collections.abc import Sequence
from typing import Self

from engine.facts import Ended, Fact, Removed
from engine.game.journal import Journal, State
from engine.panic.facts import Dealt, Finished, Flipped, Played
from engine.panic.layout import Centre, Spread
from engine.panic.setup import PanicSetup, PlayingCard
from engine.values import Seat


class Standing(State, kw_only=True):
    """Where every card lies. `scores` count the cards that each seat has played."""

    centre: Centre
    spreads: list[Spread] = []
    plays: list[Played] = []
    deals: int = 0

    @property
    def left(self) -> tuple[int, ...]:
        return tuple(len(s.row) + len(s.reserve) + len(s.hand) + len(s.waste) for s in self.spreads)

    def apply(self, fact: Fact) -> None:
        super().apply(fact)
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
                self.scores[fact.seat] += 1
            case Removed():
                self.gone |= {fact.seat}
            case Finished():
                self.ended = Ended(fact.winners, "host" if fact.by_host else "rules")
            case _:
                pass

    def undo(self, ruling: Fact, before: Self) -> None:
        self.ended = None

    def stands(self, ruling: Fact) -> bool:
        return self.ended is not None and self.ended.by == "host"


class Moves(Journal):
    """A journal that records each move of Panic if the rules allow it, with whatever follows from it."""

    state: Standing

    def __init__(self, setup: PanicSetup, facts: Sequence[Fact] = ()) -> None:
        self._setup = setup
        super().__init__(
            Standing(scores=[0] * len(setup.players), centre=Centre(setup.lowest, setup.follow_suit)), facts
        )

    def deal(self) -> None:
        self.record(Dealt(self._setup.dealt_decks()))
        self._redeal_if_stuck()

    def flip(self, seat: Seat) -> None:
        if not self.state.ended and (self.state.spreads[seat].hand or self.state.spreads[seat].waste):
            self.record(Flipped(seat))

    def playable(self, seat: Seat) -> tuple[int | None, PlayingCard] | None:
        """Returns the first face-up card that fits, row first."""
        return next(
            (pair for pair in self.state.spreads[seat].face_up() if self.state.centre.place_for(pair[1]) is not None),
            None,
        )

    def play(self, seat: Seat, slot: int | None, expected: PlayingCard | None = None) -> bool:
        """Plays the `expected` card, or else whichever is in that slot, if it is face up and fits."""
        face_up = dict(self.state.spreads[seat].face_up())
        if expected is not None and face_up.get(slot) != expected:
            # A quick hand taps again before its phone shows that the last play has moved the other cards.
            slot = next((moved_to for moved_to, card in face_up.items() if card == expected), slot)
        card = face_up.get(slot)
        if self.state.ended or card is None or expected not in (None, card):
            return False
        if (place := self.state.centre.place_for(card)) is None:
            return False
        self.record(Played(seat, slot, card, place))
        if self.state.spreads[seat].row or seat in self.state.removed:
            self._redeal_if_stuck()
        else:
            self.record(Finished((seat,), self.state.left))
        return True

    def end(self) -> None:
        self.record(Finished(self._leaders(), self.state.left, by_host=True))

    def remove(self, seat: Seat) -> None:
        """Takes a player out. The best of the rest wins at once if the game is over, or if only one is left."""
        self.record(Removed(seat))
        if self.state.ended or len(self.state.spreads) - len(self.state.removed) < 2:
            self.record(
                Finished(
                    self._leaders(), self.state.left, by_host=bool(self.state.ended and self.state.ended.by == "host")
                )
            )

    def _leaders(self) -> tuple[Seat, ...]:
        left = {seat: count for seat, count in enumerate(self.state.left) if seat not in self.state.removed}
        return tuple(seat for seat, count in left.items() if count == min(left.values()))

    def _redeal_if_stuck(self) -> None:
        if not self.state.centre.is_stuck(self.state.spreads):
            return
        chance = self._setup.chance("redeal", self.state.deals)
        decks = [sorted(spread.cards()) for spread in self.state.spreads]
        # The card that each stack needs is in someone's reserve, so a shuffle soon brings one out.
        while True:
            for deck in decks:
                chance.shuffle(deck)
            if not self.state.centre.is_stuck([Spread(deck) for deck in decks]):
                self.record(Dealt(tuple(map(tuple, decks))))
                return
