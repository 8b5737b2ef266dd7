"""The pile of cards and the Ice Breakers, as any game of cards records and keeps them.

The facts are a stored format: add to them, never change them.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.facts import Fact
from engine.game.journal import State
from engine.questions.cards import Card, Colour, Ice


class Dealt(Fact, frozen=True):
    """A new pile. With `tied`, it is a tie-break between those sides."""

    cards: tuple[Card, ...]
    last_circle: Colour
    tied: tuple[int, ...] = ()


class Iced(Fact, frozen=True):
    ice: tuple[Ice, ...]


class Shown(Fact, frozen=True):
    turn: int


class Replaced(Fact, frozen=True, omit_defaults=True):
    """Another card takes the place of the present one. With `afresh`, the old one's misses do not count."""

    card: Card
    afresh: bool = False


class Returned(Fact, frozen=True):
    """A clue that was missed goes back into the pile, under so many cards."""

    card: Card
    depth: int


def circle_over(cards: Sequence[Card], last_circle: Colour) -> Colour:
    """Returns the circle for a card that lies on these. One slipped in with that back changes no other's letter."""
    return cards[0].back if cards else last_circle


class Piles(State, kw_only=True):
    """The cards of a game so far. So many of the last pile have been `turned`, and of the Ice Breakers `ice_taken`."""

    piles: tuple[Dealt, ...] = ()
    turned: int = 0
    ice: tuple[Ice, ...] = ()
    ice_taken: int = 0

    @property
    def pile(self) -> tuple[Card, ...]:
        """The cards that are left, of which the first is in play or is next."""
        return self.piles[-1].cards[self.turned :] if self.piles else ()

    @property
    def card(self) -> Card:
        return self.piles[-1].cards[self.turned]

    @property
    def circle(self) -> Colour:
        """The back of the next card."""
        return circle_over(self.piles[-1].cards[self.turned + 1 : self.turned + 2], self.piles[-1].last_circle)

    @property
    def ice_breaker(self) -> Ice:
        return self.ice[self.ice_taken]

    def apply(self, fact: Fact) -> None:
        match fact:
            case Dealt():
                self.piles, self.turned = (*self.piles, fact), 0
            case Iced():
                self.ice += fact.ice
            case Shown():
                self.last_turn = max(self.last_turn, fact.turn)
            case Replaced():
                self._change_pile((fact.card, *self.pile[1:]))
            case Returned():
                self._change_pile((*self.pile[: fact.depth], fact.card, *self.pile[fact.depth :]))
            case _:
                super().apply(fact)

    def _change_pile(self, left: tuple[Card, ...]) -> None:
        *earlier, last = self.piles
        self.piles = (*earlier, replace(last, cards=last.cards[: self.turned] + left))
