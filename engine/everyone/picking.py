"""Rewrites the journal when a device has been under the wrong pupil's name."""

from collections.abc import Mapping

from engine.everyone.facts import Closed, EveryoneFact, Tried
from engine.everyone.ledger import Ledger, Rewrite
from engine.values import Seat


def moving(moves: Mapping[Seat, tuple[Seat, int]], from_card: int | None, side_of: Mapping[Seat, int]) -> Rewrite:
    """Gives each seat's answers to another, from a place in the journal on, or else from `from_card` on.

    Whoever has a try on a card was there. A device that came to a name which was right already could not answer.
    """
    right_already: set[Seat] = set()

    def move(so_far: Ledger, fact: EveryoneFact) -> EveryoneFact:
        place, is_reached = len(so_far.journal), from_card is not None and len(so_far.played) >= from_card
        moved = {
            seat: to for seat, (to, since) in moves.items() if (place >= since if from_card is None else is_reached)
        }
        if isinstance(fact, Tried):
            if fact.seat not in moved and so_far.sheet.is_right(fact):
                right_already.add(fact.seat)
            return fact.moved(moved)
        if isinstance(fact, Closed):
            here = {moved.get(seat, seat) for seat in fact.playing - right_already}.union(so_far.sheet.latest)
            right_already.clear()
            return fact.with_here(here, side_of)
        return fact

    return move


def unseating(seat: Seat, since: int, side_of: Mapping[Seat, int]) -> Rewrite:
    """Takes a seat off each card that it has no try on, from a place in the journal on."""

    def unseat(so_far: Ledger, fact: EveryoneFact) -> EveryoneFact:
        if isinstance(fact, Closed) and len(so_far.journal) >= since and seat not in so_far.sheet.latest:
            return fact.with_here(fact.playing - {seat}, side_of)
        return fact

    return unseat
