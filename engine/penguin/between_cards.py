"""Between cards: deals what has run out, starts tie-breaks and ends the game."""

from itertools import cycle, islice

from msgspec.structs import replace

from engine.penguin.cards import WordCard
from engine.penguin.dealer import COLOURS, Dealer
from engine.penguin.facts import Dealt, Ended, Iced, Replaced, Rescored, TimeUp
from engine.penguin.setup import PenguinSetup
from engine.penguin.standing import Standing
from engine.penguin.variants import leaders, still_in

MOST_PLAYS = 2000
"""Elimination deals for as long as nobody wins a card, so it needs an end of its own."""


def next_step(
    setup: PenguinSetup, standing: Standing, dealer: Dealer, gone: frozenset[int] = frozenset()
) -> Dealt | Iced | TimeUp | Ended | Rescored | None:
    """The next thing to record before a card can be turned, if there is any."""
    if standing.ended:
        return None
    if not standing.piles:
        return _deal(setup, standing, dealer)
    time_up = setup.minutes is not None and standing.played_ms >= setup.minutes * 60_000 and not standing.tied
    elimination = setup.variant == "elimination"
    if elimination and len(still_in(setup, standing.scores)) == 1:
        return Ended(leaders(setup, standing), "rules")
    if (
        elimination
        and gone
        and not standing.is_in_play
        and len((sides := {*still_in(setup, standing.scores)}) - gone) == 1
    ):
        return Rescored(min(sides & gone), setup.penalty_limit)  # nobody is made to duel an empty chair
    if len(standing.plays) >= MOST_PLAYS or (time_up and elimination):
        return Ended(leaders(setup, standing), "limit")
    if not standing.pile:
        best = leaders(setup, standing)
        if elimination:
            return _deal(setup, standing, dealer)
        if len(best) == 1 or (standing.tied and not any(standing.tie_scores)):
            return Ended(best, "rules")
        return _deal(setup, standing, dealer, tied=best)
    if time_up:
        return TimeUp()
    if standing.ice_taken == len(standing.ice):
        return Iced((not standing.ice and setup.ice) or dealer.ice(setup.chance("ice", len(standing.ice))))
    return None


def replacement(setup: PenguinSetup, standing: Standing, dealer: Dealer, turn: int) -> Replaced:
    taken = {card.word for card in standing.piles[-1].cards if isinstance(card, WordCard)}
    card = dealer.replacement(standing.card, standing.circle, setup.chance("replace", turn), taken)
    return Replaced(card, afresh=True)


def _deal(setup: PenguinSetup, standing: Standing, dealer: Dealer, tied: tuple[int, ...] = ()) -> Dealt:
    number = len(standing.piles)
    chance = setup.chance("pile", number)
    dealt = Dealt((), chance.choice(COLOURS), tied)
    given = (setup.deck, *setup.later_piles)[number : number + 1]
    if given and given[0]:
        return replace(dealt, cards=given[0])
    if tied:
        cards = standing.piles[0].cards
        return replace(dealt, cards=tuple(islice(cycle(chance.sample(cards, len(cards))), setup.tie_cards)))
    return replace(dealt, cards=dealer.pile(chance, dealt.last_circle))
