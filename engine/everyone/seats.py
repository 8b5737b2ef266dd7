"""Who is in which seat, and who is there to answer."""

from collections.abc import Collection

from engine.penguin.setup import PenguinSetup
from engine.values import Button, Seat, is_phone


class Seats:
    """`offline` are the buttons that are out of reach just now."""

    def __init__(self, setup: PenguinSetup, offline: frozenset[Button] = frozenset()) -> None:
        self.buttons = setup.seat_buttons()
        self.at = {button: seat for seat, button in enumerate(self.buttons) if button is not None}
        self.side_of = {seat: side for side, seats in enumerate(setup.sides) for seat in seats}
        self.side_names = setup.side_names
        self.offline = offline
        self._has_slates = setup.inputs == "none"

    def here(self, away: Collection[Seat]) -> set[Seat]:
        """A wired button can slap but not type, so nobody waits for one."""
        if self._has_slates:
            return set(range(len(self.buttons))).difference(away)
        typing = (seat for button, seat in self.at.items() if is_phone(button) and button not in self.offline)
        return set(typing).difference(away)
