"""Where the cards lie, and how they move."""

from collections.abc import Sequence

from engine.panic.setup import SUITS, TOP_RANK, PlayingCard

ROW = 5
RESERVE = 12
PACKET = 3


class Spread:
    """One player's cards. The hand and reserve are listed top first; the waste's top is its last."""

    def __init__(self, deck: Sequence[PlayingCard]) -> None:
        self.row = list(deck[:ROW])
        self.reserve = list(deck[ROW : ROW + RESERVE])
        self.hand = list(deck[ROW + RESERVE :])
        self.waste: list[PlayingCard] = []

    def cards(self) -> list[PlayingCard]:
        return [*self.row, *self.reserve, *self.hand, *self.waste]

    def face_up(self) -> list[tuple[int | None, PlayingCard]]:
        """Returns what can be played, row first: each card with its slot, or None for the waste."""
        return [*enumerate(self.row), *((None, card) for card in self.waste[-1:])]

    def flip(self) -> None:
        self._turn_waste_over()
        self.waste += self.hand[:PACKET]
        del self.hand[:PACKET]

    def take(self, slot: int | None) -> PlayingCard:
        if slot is None:
            return self.waste.pop()
        card = self.row[slot]
        if not self.reserve:
            self._turn_waste_over()
        refill = self.reserve or self.hand
        self.row[slot : slot + 1] = [refill.pop(0)] if refill else []
        return card

    def _turn_waste_over(self) -> None:
        if not self.hand:
            self.hand, self.waste = self.waste[1:] + self.waste[:1], []


class Centre:
    """The shared stacks. Each keeps its place, and a finished one leaves its place free."""

    def __init__(self, lowest: int, follow_suit: bool) -> None:
        self.places: list[list[PlayingCard]] = []
        self.put_aside: list[PlayingCard] = []
        self._lowest = lowest
        self._follow_suit = follow_suit

    def place_for(self, card: PlayingCard) -> int | None:
        rank = card // SUITS
        if rank == self._lowest:
            return next((place for place, stack in enumerate(self.places) if not stack), len(self.places))
        for place, stack in enumerate(self.places):
            if stack and (stack[-1] + SUITS == card if self._follow_suit else stack[-1] // SUITS + 1 == rank):
                return place
        return None

    def add(self, card: PlayingCard, place: int) -> None:
        if place == len(self.places):
            self.places.append([])
        self.places[place].append(card)
        if card // SUITS == TOP_RANK:
            self.put_aside += self.places[place]
            self.places[place] = []

    def is_stuck(self, spreads: Sequence[Spread]) -> bool:
        """Says whether no card can be played. Each pass moves the hand on by one, so all but the reserve come up."""
        return all(self.place_for(c) is None for s in spreads for pile in (s.row, s.waste, s.hand) for c in pile)
