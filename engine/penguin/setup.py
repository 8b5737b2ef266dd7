"""Who plays a game of Penguin Panic, and by which settings."""

from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from engine.game.setup import Speed, buttons_of_people
from engine.questions.setup import CardSetup
from engine.values import Button, Index, Refused, Seat

Variant: TypeAlias = Literal["classic", "teams", "head-to-head", "elimination"]


class PenguinSetup(CardSetup, frozen=True, kw_only=True, omit_defaults=True):
    """The settings of Penguin Panic, which docs/reference/rules.md describes."""

    variant: Variant = "classic"
    starter: Index = 0
    tie_cards: Annotated[int, Meta(ge=1, le=20)] = 5
    penalty_limit: Annotated[int, Meta(ge=1, le=30)] = 9
    objections: Literal["half", "any"] = "any"
    result_in_wait: bool = False
    practice: bool = False
    computers: tuple[Speed | None, ...] = ()
    seating = (*CardSetup.seating, "starter", "computers")
    unrecorded = {**CardSetup.unrecorded, "objections": "half"}

    @property
    def mode_id(self) -> str:
        return f"penguin.{self.variant}"

    @property
    def uses_microphone(self) -> bool:
        return self.judge == "voice"

    @property
    def refuses_rude_names(self) -> bool:
        return self.family

    def rematch(self) -> Self:
        return replace(super().rematch(), practice=False)

    def speed_of(self, seat: Seat) -> Speed | None:
        return self.computers[seat] if self.computers else None

    def seat_buttons(self) -> tuple[Button | None, ...]:
        return buttons_of_people(super().seat_buttons(), self.computers)

    def with_player(self, name: str, button: Button) -> Self:
        return replace(super().with_player(name, button), computers=self.computers and (*self.computers, None))

    def check(self) -> None:
        if (self.teams or self.team_names) and self.variant != "teams":
            raise Refused('teams: only the variant "teams" has teams, or "everyone"')
        self.check_one_each("computers", self.computers)
        against_the_clock = self.variant == "classic" and self.minutes is not None
        self.check_sides(in_teams=self.variant == "teams", fewest=1 if against_the_clock else 2)
        self.check_seat("starter", self.starter)
        self.check_cards()
