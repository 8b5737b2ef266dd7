"""The settings of a race to the buttons, which people play alone, in teams or as a class."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from engine.game.setup import Equipment, Lesson, Setup
from engine.timing.race import RaceClocks
from engine.values import WIRED_BUTTONS, Button, Index, Name, Refused, Seat, StoredId, check_name
from engine.wording import say

MOST_TEAM_PLAYERS = 400
Handicap: TypeAlias = Annotated[int, Meta(ge=0, le=5000)]


class TeamSetup(Setup, frozen=True, kw_only=True, omit_defaults=True):
    """The settings of any race game, which docs/reference/rules.md describes. With no `teams`, each plays alone."""

    teams: tuple[tuple[Index, ...], ...] = ()
    team_names: tuple[Name, ...] = ()
    shared_buttons: bool = False
    handicap_ms: tuple[Handicap, ...] = ()
    dead_heat_us: Annotated[int, Meta(ge=1, le=50_000)] = 100
    clocks: RaceClocks = RaceClocks()
    class_id: StoredId | None = None
    seating: ClassVar[tuple[str, ...]] = (*Setup.seating, "teams", "team_names", "shared_buttons", "handicap_ms")
    allows_empty_teams: ClassVar[bool] = False
    """Whether a team may be empty, as in a scenario where everyone has since moved out of it."""

    @property
    def most_players(self) -> int:
        return MOST_TEAM_PLAYERS if self.teams or self.team_names else WIRED_BUTTONS

    @property
    def has_room(self) -> bool:
        return len(self.players) < self.most_players and not self.class_id

    @property
    def sides(self) -> tuple[tuple[Seat, ...], ...]:
        return self.teams or super().sides

    @property
    def side_names(self) -> tuple[str, ...]:
        if self.team_names or not self.teams:
            return self.team_names or self.players
        return tuple(say("name.team", number=side + 1) for side in range(len(self.teams)))

    @property
    def lesson(self) -> Lesson | None:
        return Lesson(self.class_id, self.pupils) if self.class_id else None

    def side_of(self, seat: Seat) -> int:
        return next(side for side, team in enumerate(self.teams) if seat in team) if self.teams else seat

    def seat_buttons(self) -> tuple[Button | None, ...]:
        seats = range(len(self.players))
        shared = self.shared_buttons or len(seats) > WIRED_BUTTONS
        return self.buttons or tuple(self.side_of(seat) if shared else seat for seat in seats)

    def with_player(self, name: str, button: Button) -> Self:
        """Returns the setup with one seat more, in the smallest team if there are teams."""
        seat, smallest = len(self.players), min(self.teams, key=len, default=None)
        return replace(
            self,
            players=(*self.players, name),
            buttons=(*self.seat_buttons(), button),
            teams=tuple((*team, seat) if team == smallest else team for team in self.teams),
            handicap_ms=self.handicap_ms and (*self.handicap_ms, 0),
            pupils=self.pupils and (*self.pupils, None),
        )

    def fitted(self, equipment: Equipment, given: Collection[str]) -> Self:
        return self if "dead_heat_us" in given else replace(self, dead_heat_us=equipment.dead_heat_us)

    def check(self) -> None:
        self.check_sides(in_teams=bool(self.teams or self.team_names))

    def check_sides(self, in_teams: bool, fewest: int = 2) -> None:
        self.check_players(MOST_TEAM_PLAYERS if in_teams else self.most_players, fewest)
        if in_teams:
            self._check_teams()
        self.check_one_each("handicap_ms", self.handicap_ms)
        self.check_buttons_differ()
        self.clocks.check()

    def _check_teams(self) -> None:
        if not 2 <= len(self.teams) <= WIRED_BUTTONS:
            raise Refused(f"teams: there must be 2 to {WIRED_BUTTONS} teams, not {len(self.teams)}")
        placed: set[Seat] = set()
        for side, team in enumerate(self.teams):
            if not team and not self.allows_empty_teams:
                raise Refused(f"teams[{side}]: a team cannot be empty")
            for seat in team:
                self.check_seat(f"teams[{side}]", seat)
                if seat in placed:
                    raise Refused(f"teams[{side}]: seat {seat} is listed twice")
                placed.add(seat)
        if missing := set(range(len(self.players))) - placed:
            raise Refused(f"teams: seat {min(missing)} is in no team")
        if self.team_names and len(self.team_names) != len(self.teams):
            raise Refused(f"team_names: expected one for each of the {len(self.teams)} teams")
        for side, name in enumerate(self.team_names):
            check_name(name, f"team_names[{side}]")


def teams_for(players: int) -> list[list[Seat]]:
    """Deals those in the lobby out into teams of about five."""
    count = min(WIRED_BUTTONS, max(2, players // 5))
    return [list(range(side, players, count)) for side in range(count)]


def handicaps_by_seat(house: Mapping[str, Any], buttons: Sequence[Button | None]) -> list[int]:
    """Returns each seat's handicap. The box's settings give them by button: as a list, or by number."""
    given = house.get("handicap_ms", ())
    by_button = given if isinstance(given, Mapping) else {str(button): ms for button, ms in enumerate(given)}
    handicaps = [by_button.get(str(button), 0) for button in buttons]
    return handicaps if any(handicaps) else []
