"""A class as the teacher's page shows it: with its teams as they would play, or as they are playing."""

from collections.abc import Sequence

from appliance.classroom.classes import screen_names_by_id, teams_of
from appliance.classroom.lesson_teams import wired_button
from appliance.storage.classes import Class, LastLesson
from appliance.storage.games import Listed
from engine.game.teams import TeamSetup
from engine.values import Button, Value


class TeamView(Value, frozen=True):
    """A team and its members who are here. It has no `button` if the box has too few, or if the lesson uses none."""

    name: str
    button: Button | None
    members: list[str]


class RunningLesson(Value, frozen=True):
    """How a class is playing its lesson. It has no `teams` if each pupil plays alone."""

    on_buttons: bool
    teams: list[TeamView]


class ClassView(Class, frozen=True):
    """A class with all that the teacher's page shows of it."""

    screen_names: list[str]
    """What the screen calls each of `pupils`."""
    version: int
    teams: list[TeamView]
    """The teams of a lesson that began now."""
    spare_team: str | None
    """A name for one more team."""
    on_table: RunningLesson | None
    last_lesson: LastLesson | None
    untried: tuple[Button, ...]
    """The buttons that a team may be given, though their pins may have nothing on them."""
    unfinished: tuple[Listed, ...]
    """The class's lessons that have been put aside, newest first."""


def planned_teams(whole: Class, buttons: Sequence[Button]) -> list[TeamView]:
    names, here = screen_names_by_id(whole), whole.present
    return [
        TeamView(team, buttons[side] if side < len(buttons) else None, [names[here[seat].id] for seat in seats])
        for side, (team, seats) in enumerate(teams_of(whole).items())
    ]


def running_lesson(whole: Class, setup: TeamSetup) -> RunningLesson:
    here, on_buttons = {pupil.id for pupil in whole.present}, setup.inputs == "buttons"
    teams = [
        TeamView(name, wired_button(setup, seats) if on_buttons else None, members)
        for name, seats in zip(setup.side_names, setup.teams, strict=False)
        if (members := [setup.players[seat] for seat in seats if setup.pupils[seat] in here])
    ]
    return RunningLesson(on_buttons, sorted(teams, key=lambda team: team.button or 0))
