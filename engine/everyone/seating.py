"""Who is in which seat, and how the journal is rewritten when a device has been under the wrong pupil's name."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeAlias

from engine.everyone.facts import Closed, Tried
from engine.everyone.setup import EveryoneSetup
from engine.everyone.state import Standing
from engine.facts import Fact
from engine.values import Button, Seat, is_phone

Rewrite: TypeAlias = Callable[[Standing, Fact], Fact]
"""A function of the new state so far and the next fact, which returns the fact to take its place."""


class Seats:
    """Looks up a setup's seats at a cost that does not depend on how many there are."""

    def __init__(self, setup: EveryoneSetup) -> None:
        self.buttons = setup.seat_buttons()
        self.at = {button: seat for seat, button in enumerate(self.buttons) if button is not None}
        self.side_of = {seat: side for side, seats in enumerate(setup.sides) for seat in seats}
        self.side_names = setup.side_names
        self._has_slates = setup.inputs == "none"

    def here(self, away: Collection[Seat], unavailable: Collection[Button]) -> set[Seat]:
        """Returns who can answer. A wired button can slap but not type, so nobody waits for one."""
        if self._has_slates:
            return set(range(len(self.buttons))).difference(away)
        return {seat for button, seat in self.at.items() if is_phone(button) and button not in unavailable} - {*away}


def moving(moves: Mapping[Seat, tuple[Seat, int]], from_card: int | None, side_of: Mapping[Seat, int]) -> Rewrite:
    """Gives each seat's answers to another, from a place in the journal on, or else from `from_card` on.

    Whoever has a try on a card was there. A device that came to a name which was right already could not answer.
    """
    right_already: set[Seat] = set()

    def move(so_far: Standing, fact: Fact) -> Fact:
        place, is_reached = so_far.recorded, from_card is not None and so_far.played >= from_card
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

    def unseat(so_far: Standing, fact: Fact) -> Fact:
        if isinstance(fact, Closed) and so_far.recorded >= since and seat not in so_far.sheet.latest:
            return fact.with_here(fact.playing - {seat}, side_of)
        return fact

    return unseat
