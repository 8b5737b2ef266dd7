"""The base of a game of cards: its dealer, its dictionary, and what is dealt between cards."""

from functools import cached_property
from itertools import cycle, islice

from msgspec.structs import replace

from engine.game.race import RaceGame
from engine.questions.cards import MOST_CARDS, Card, ClueCard
from engine.questions.dealer import COLOURS, Dealer
from engine.questions.judging import judge_for
from engine.questions.piles import Dealt, Iced, Piles, Returned, circle_over
from engine.questions.setup import CardSetup
from engine.words.judge import Judge

_COMES_BACK_AFTER = 4


class CardGame(RaceGame):
    setup: CardSetup
    state: Piles

    @cached_property
    def judge(self) -> Judge:
        return judge_for(self.setup)

    @cached_property
    def dealer(self) -> Dealer:
        return Dealer(self.setup)

    @property
    def is_out_of_time(self) -> bool:
        return self.setup.minutes is not None and self.state.played_ms >= self.setup.minutes * 60_000

    def _next_pile(self, tied: tuple[int, ...] = (), tie_cards: int = 0) -> Dealt:
        """Deals a pile, or takes one that the setup gives. A tie-break plays some of the first pile again."""
        setup, earlier = self.setup, self.state.piles
        chance = setup.chance("pile", len(earlier))
        dealt = Dealt((), chance.choice(COLOURS), tied)
        given = (setup.deck, *setup.later_piles)[len(earlier) : len(earlier) + 1]
        if given and given[0]:
            return replace(dealt, cards=given[0])
        if tied:
            cards = earlier[0].cards
            return replace(dealt, cards=tuple(islice(cycle(chance.sample(cards, len(cards))), tie_cards)))
        return replace(dealt, cards=self.dealer.pile(chance, dealt.last_circle))

    def _more_ice(self) -> Iced:
        dealt = len(self.state.ice)
        return Iced((not dealt and self.setup.ice) or self.dealer.ice(self.setup.chance("ice", dealt)))

    def _comeback(self, missed: Card) -> Returned | None:
        """Brings a missed clue back once, after some other cards. A `deck` is played as it was given."""
        whole, rest = self.state.piles[-1], self.state.pile
        if not isinstance(missed, ClueCard) or missed.again or self.setup.deck or len(whole.cards) >= MOST_CARDS:
            return None
        if not rest or any(isinstance(card, ClueCard) and card.clue == missed.clue for card in rest):
            return None
        depth = min(_COMES_BACK_AFTER, len(rest))
        return Returned(replace(missed, back=circle_over(rest[depth:], whole.last_circle), again=True), depth)
