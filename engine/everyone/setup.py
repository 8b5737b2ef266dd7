"""Who plays a game of Everyone, and by which settings."""

from collections.abc import Collection
from typing import Literal, Self

from msgspec.structs import replace

from engine.everyone.wording import say
from engine.game.setup import Equipment, Inputs
from engine.game.teams import MOST_TEAM_PLAYERS
from engine.questions.cards import Clocks
from engine.questions.setup import CardSetup
from engine.questions.spec import EVERYONE
from engine.values import Button, Refused, Seat

MOST_SLATES = 40


class EveryoneSetup(CardSetup, frozen=True, kw_only=True, omit_defaults=True):
    """The settings of Everyone. With the `judge` "typed" each player has a device, and with "host" a slate."""

    variant: Literal["everyone"]

    @property
    def mode_id(self) -> str:
        return "penguin.everyone"

    @property
    def title(self) -> str:
        return say("slates" if self.inputs == "none" else "title")

    @property
    def inputs(self) -> Inputs:
        return "none" if self.judge == "host" else "devices"

    @property
    def most_players(self) -> int:
        return MOST_SLATES if self.inputs == "none" and not self.teams else MOST_TEAM_PLAYERS

    @property
    def refuses_rude_names(self) -> bool:
        return True

    def fitted(self, equipment: Equipment, given: Collection[str]) -> Self:
        usual = {**EVERYONE, "clocks": Clocks(**EVERYONE["clocks"])}
        unchosen = {name: value for name, value in usual.items() if name not in given}
        return replace(super().fitted(equipment, given), **unchosen)

    def seat_buttons(self) -> tuple[Button | None, ...]:
        return self.buttons if self.buttons and self.inputs == "devices" else (None,) * len(self.players)

    def check(self) -> None:
        self.check_sides(in_teams=bool(self.teams or self.team_names), fewest=1)
        if self.judge not in ("typed", "host"):
            raise Refused('judge: Everyone takes "typed", with a device each, or "host", with slates')
        if self.flip == "players":
            raise Refused('flip: in Everyone the "box" or the "host" turns the cards')
        seats: dict[Button | None, Seat] = {}
        for seat, button in enumerate(self.seat_buttons()):
            if button is not None and seats.setdefault(button, seat) != seat:
                raise Refused(f"buttons[{seat}]: button {button} is used twice")
        self.check_cards()
