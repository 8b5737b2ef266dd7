"""Tells teams apart by who was in them, since a class that is split again gets the same team names."""

from collections.abc import Sequence

from appliance.classroom.progress import Who
from engine.game.outcomes import Outcome


class LineUps:
    """It is shown each card in turn. When a pupil changes team, the old team and the new one both start afresh.

    An absence or a latecomer changes no team. `members` has everyone who shared a slate of each team, and
    `current` has the team that each name now means.
    """

    def __init__(self) -> None:
        self.members: dict[Who, set[Who]] = {}
        self.current: dict[str, Who] = {}
        self._team_of: dict[Who, str] = {}

    def by_seat(self, outcome: Outcome, pupils: Sequence[Who | None]) -> list[Who | None]:
        """Gives the team whose slate stands for each seat. A deleted pupil is None in `pupils`."""
        now = {pupil: name for name, seats in outcome.teams for seat in seats if (pupil := pupils[seat])}
        moves = ((self._team_of.get(pupil, name), name) for pupil, name in now.items())
        changed = {name for old, new in moves if old != new for name in (old, new)}
        self.current = {name: team for name, team in self.current.items() if name not in changed}
        self._team_of = {pupil: name for pupil, name in self._team_of.items() if name not in changed} | now
        teams: list[Who | None] = [None] * len(pupils)
        for name, seats in outcome.teams:
            for seat in seats:
                teams[seat] = team = self.current.setdefault(name, Who(name, is_team=True))
                self.members.setdefault(team, set()).update(filter(None, [pupils[seat]]))
        return teams
