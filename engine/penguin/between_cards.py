"""Between cards: deals what has run out, starts tie-breaks and ends the game."""

from collections.abc import Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from engine.penguin.awards import places
from engine.penguin.facts import Dealt, Ended, Iced, Replaced, Rescored, Returned, TimeUp
from engine.penguin.setup import PenguinSetup
from engine.penguin.standing import Standing
from engine.penguin.variants import contenders, leaders, removed_sides, still_in
from engine.questions.cards import MOST_CARDS, Card, ClueCard, Colour, SoundCard
from engine.questions.dealer import COLOURS, Dealer

MOST_PLAYS = 2000
"""Elimination deals for as long as nobody wins a card, so it needs an end of its own."""
_COMES_BACK_AFTER = 4


def next_step(
    setup: PenguinSetup, standing: Standing, dealer: Dealer, gone: frozenset[int]
) -> Dealt | Iced | TimeUp | Ended | Rescored | Returned | Replaced | None:
    """The next thing to record before a card can be turned, if there is any."""
    if standing.ended:
        return _without_removed(setup, standing, standing.ended) if standing.removed else None
    if not standing.piles:
        return deal(setup, standing.piles, dealer)
    time_up = setup.minutes is not None and standing.played_ms >= setup.minutes * 60_000 and not standing.tied
    elimination = setup.variant == "elimination"
    if (elimination or standing.removed) and len(contenders(setup, standing)) < 2:
        return Ended(leaders(setup, standing), "rules")
    if elimination and not standing.is_in_play and (left := gone.intersection(still_in(setup, standing.scores))):
        return Rescored(min(left), setup.penalty_limit)  # or sitting out would be the way to last
    if len(standing.plays) >= MOST_PLAYS or (time_up and elimination):
        return Ended(leaders(setup, standing), "limit")
    if not standing.pile:
        best = leaders(setup, standing)
        if elimination:
            return deal(setup, standing.piles, dealer)
        if len(best) == 1 or (standing.tied and not any(standing.tie_scores)):
            return Ended(best, "rules")
        return deal(setup, standing.piles, dealer, tied=best)
    if time_up:
        return TimeUp()
    if standing.ice_taken == len(standing.ice):
        return more_ice(setup, len(standing.ice), dealer)
    if isinstance(card := standing.card, SoundCard) and not standing.is_in_play:
        other = dealer.instead_of_spent(card, standing.circle, [standing.used], len(standing.plays))
        if other:
            return Replaced(other)
    last = standing.plays[-1] if standing.plays and not standing.tied else None
    if last and last.settled.winner is None and last.settled.how != "skip":
        return comeback(setup, last.card, standing.piles[-1], standing.turned)
    return None


def _without_removed(setup: PenguinSetup, standing: Standing, ended: Ended) -> Ended | None:
    """If a winner is removed on the podium, the best of the rest wins."""
    removed = removed_sides(setup, standing)
    if removed.isdisjoint(ended.winners):
        return None
    best = (side for side, place in enumerate(places(setup, standing)) if place == 1 and side not in removed)
    return replace(ended, winners=tuple(best))


def more_ice(setup: PenguinSetup, dealt: int, dealer: Dealer) -> Iced:
    return Iced((not dealt and setup.ice) or dealer.ice(setup.chance("ice", dealt)))


def comeback(setup: PenguinSetup, missed: Card, pile: Dealt, turned: int) -> Returned | None:
    """A missed clue comes back once, after some other cards. A `deck` is played as it was given."""
    rest = pile.cards[turned:]
    if not isinstance(missed, ClueCard) or missed.again or setup.deck or not rest or len(pile.cards) >= MOST_CARDS:
        return None
    if any(isinstance(card, ClueCard) and card.clue == missed.clue for card in rest):
        return None
    depth = min(_COMES_BACK_AFTER, len(rest))
    return Returned(replace(missed, back=circle_over(rest[depth:], pile.last_circle), again=True), depth)


def circle_over(cards: Sequence[Card], last_circle: Colour) -> Colour:
    """The circle for a card that lies on these. A card slipped in with that back changes no other card's letter."""
    return cards[0].back if cards else last_circle


def replacement(setup: PenguinSetup, standing: Standing, dealer: Dealer, turn: int) -> Replaced:
    taken = {card.text for card in standing.piles[-1].cards if card.text}
    card = dealer.replacement(standing.card, standing.circle, setup.chance("replace", turn), taken)
    return Replaced(card, afresh=True)


def deal(setup: PenguinSetup, earlier: Sequence[Dealt], dealer: Dealer, tied: tuple[int, ...] = ()) -> Dealt:
    number = len(earlier)
    chance = setup.chance("pile", number)
    dealt = Dealt((), chance.choice(COLOURS), tied)
    given = (setup.deck, *setup.later_piles)[number : number + 1]
    if given and given[0]:
        return replace(dealt, cards=given[0])
    if tied:
        cards = earlier[0].cards
        return replace(dealt, cards=tuple(islice(cycle(chance.sample(cards, len(cards))), setup.tie_cards)))
    return replace(dealt, cards=dealer.pile(chance, dealt.last_circle))
