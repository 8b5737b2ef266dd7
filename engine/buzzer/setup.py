"""Who plays a game of Buzzer, and by which settings."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.game.teams import TeamSetup
from engine.timing.race import Millis, RaceClocks

MOST_POINTS = 100_000
Points: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Correction: TypeAlias = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]


class BuzzerClocks(RaceClocks, frozen=True, omit_defaults=True):
    """Buzzer's lengths of time. With no host, a claim stays on show for `result`, or for `answer` if that is longer."""

    answer: Millis = 0
    result: Millis = 3000


class BuzzerSetup(TeamSetup, frozen=True, kw_only=True, omit_defaults=True):
    """The settings of Buzzer, which docs/reference/rules.md describes."""

    judge: Literal["table", "host"] = "table"
    variant: Literal["classic", "teams"] = "classic"
    points: Points = 1
    penalty: Points = 0
    clocks: BuzzerClocks = BuzzerClocks()

    @property
    def is_scored(self) -> bool:
        return self.is_hosted

    @property
    def is_hosted(self) -> bool:
        return self.judge == "host"

    @property
    def mode_id(self) -> str:
        return "buzzer.teams" if self.teams else "buzzer"

    def check(self) -> None:
        self.check_sides(in_teams=bool(self.variant == "teams" or self.teams or self.team_names))
